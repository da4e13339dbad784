// Debian's Firefox and WebKit, each behind the same few calls: `goto`, `run`, `click` and `close`.
// Both send all but loopback to a proxy that is not there, so they can reach nothing else.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { findProgram } from "./browser.js";
import { until } from "./harness.js";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Playwright sends commands that an unpatched Firefox lacks. */
export async function startFirefox() {
  const [host, port] = ["127.0.0.1", await freePort()];
  const switchedOff = [
    ...["app.update.enabled", "app.normandy.enabled", "extensions.update.enabled"],
    ...["toolkit.telemetry.enabled", "datareporting.policy.dataSubmissionEnabled"],
    ...["network.captive-portal-service.enabled", "network.connectivity-service.enabled"],
    ...["browser.safebrowsing.malware.enabled", "browser.safebrowsing.phishing.enabled"],
    ...[
      "network.proxy.failover_direct",
      "network.proxy.allow_bypass",
      "dom.push.connection.enabled",
    ],
  ];
  const browser = await puppeteer.launch({
    browser: "firefox",
    defaultViewport: { width: 1200, height: 700 },
    executablePath: findProgram("firefox-esr", "firefox"),
    timeout: 180_000,
    extraPrefsFirefox: {
      ...Object.fromEntries(switchedOff.map((name) => [name, false])),
      ...{ "network.proxy.type": 1, "network.proxy.http": host, "network.proxy.http_port": port },
      ...{ "network.proxy.ssl": host, "network.proxy.ssl_port": port, "network.trr.mode": 5 },
      "network.dns.disabled": true,
    },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  return {
    goto: (url) => page.goto(url),
    run: (script, argument) => page.evaluate(script, argument),
    click: (selector) => page.click(selector),
    close: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, and Playwright drives only its own build of it. */
export async function startWebKit() {
  const [port, nowhere] = [await freePort(), await freePort()];
  const home = mkdtempSync(join(tmpdir(), "moulin-"));
  const driver = spawn("xvfb-run", ["-a", findProgram("WebKitWebDriver"), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: {
      PATH: process.env.PATH,
      HOME: home,
      LANG: "C.UTF-8",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    },
  });
  const call = async (path, body, method = "POST") => {
    const request = { method, body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    assert(!value?.error, `${path}: ${value?.error}: ${value?.message}`);
    return value;
  };
  const stop = () => {
    process.kill(-driver.pid);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    await until(() => call("status", undefined, "GET").catch(() => false));
    const [httpProxy, sslProxy] = Array(2).fill(`127.0.0.1:${nowhere}`);
    const proxy = { proxyType: "manual", httpProxy, sslProxy, noProxy: ["127.0.0.1"] };
    const { sessionId } = await call("session", { capabilities: { alwaysMatch: { proxy } } });
    const inSession = (path, body) => call(`session/${sessionId}/${path}`, body);
    return {
      goto: (url) => inSession("url", { url }),
      run: (script, argument = null) =>
        inSession("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] }),
      async click(value) {
        const [element] = Object.values(
          await inSession("element", { using: "css selector", value }),
        );
        await inSession(`element/${element}/click`, {});
      },
      close: () => call(`session/${sessionId}`, undefined, "DELETE").finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
