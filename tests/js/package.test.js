// The package as its users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer, preview } from "vite";
import { startBrowser } from "../web/browser.js";
import { FileHost } from "./file_host.js";
import { installPackage, moulin, root, solve, writeSite } from "./support.js";

const { app, run } = await installPackage();
const manual = readFileSync(join(root, "docs/javascript.md"), "utf8");
const [, example] = /```js\n(.*?)```/s.exec(manual);
const five = solve("five", "--variant", "five");
const site = writeSite("site", five);

test("the manual's example answers from a folder and from a URL", async (t) => {
  const host = await new FileHost(site).start();
  t.after(() => host.stop());
  const native = JSON.parse(moulin("query", "--db", five, "--moves", "a5 b4", "--line", "--json"));
  for (const place of [five, `${host.url}databases/five/`]) {
    const script = example
      .replace(/open\(".*?"\)/, `open("${place}")`)
      .replaceAll("d6 f4", "a5 b4");
    writeFileSync(join(app, "example.js"), script);
    const [value, best, line, review] = (await run(process.execPath, "example.js")).split("\n");
    assert.equal(value, "draw");
    assert.equal(best, native.moves[0].move);
    assert.equal(line, native.line.join(" "));
    assert.equal(review, "false");
  }
});

test("it answers in a page and in a worker, under Vite's dev server and from its build", async (t) => {
  cpSync(site, join(app, "public/mill"), { recursive: true });
  const files = {
    "index.html": '<!doctype html><script type="module" src="main.js"></script><body></body>',
    "worker.js": `import { answerMessages, siteSources } from "moulin";
      answerMessages(self, () => siteSources("/mill/"));`,
    "main.js": `import { connect, open } from "moulin";
      const send = connect(() => new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
      const here = open("/mill/databases/five/").then((db) => db.value());
      Promise.all([here, send("position", null, { moves: "a5 b4", horizon: 0 })]).then(
        ([{ value }, { reply }]) => document.body.append(\`done: \${value} \${reply.value}\`),
        (error) => document.body.append(\`done: \${error}\`),
      );`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(app, name), text);
  const browser = await startBrowser();
  t.after(() => browser.close());
  const address = { host: "127.0.0.1", port: 0 };
  const settings = { root: app, logLevel: "error", server: address, preview: address };
  for (const start of [
    async () => (await createServer(settings)).listen(),
    () => build(settings).then(() => preview(settings)),
  ]) {
    const server = await start();
    t.after(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0], { timeout: 0 });
    assert.equal(await page.getByText("done:").textContent({ timeout: 90_000 }), "done: draw win");
  }
});

test("its types accept the example, and refuse a wrong use", async () => {
  const wrong = "// @ts-expect-error\nconst wrong: number = (await db.value()).value;\n";
  writeFileSync(join(app, "example.ts"), example + wrong);
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--skipDefaultLibCheck"];
  await run(process.execPath, tsc, ...options, "example.ts").catch(({ stdout }) =>
    assert.fail(stdout),
  );
});

test("its version is the program's", () => {
  const { version } = JSON.parse(readFileSync(join(app, "node_modules/moulin/package.json")));
  assert.equal(moulin("--version").trim().split(" ").at(-1), version);
});
