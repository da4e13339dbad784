import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The first of these programs that is on the PATH. */
export function findProgram(...names) {
  const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  return names.flatMap(onPath).find(existsSync) ?? assert.fail(`install ${names[0]}`);
}

/** Starts a headless Chromium, within so many milliseconds. */
export function startBrowser(patience = 180_000) {
  // The shell opens a page in about half the time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const executablePath = process.env.MOULIN_CHROMIUM ?? findProgram(...names);
  // Playwright itself turns off background networking, updates and reports.
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath, args, timeout: patience });
}
