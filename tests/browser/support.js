// Starts the command and a browser for a test.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const COMMAND =
  process.env.HETERODOX ?? fileURLToPath(new URL("../../target/debug/heterodox", import.meta.url));
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** @returns {Promise<import("playwright-core").Browser>} The Chromium that `CHROMIUM` names, or else the one on PATH. */
export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: QUIET });
}

/**
 * Runs `heterodox serve` in a folder of its own.
 * @param {string[]} words
 * @param {Record<string, string>} files
 * @returns {Promise<{ url: string, folder: string, stop: () => Promise<void> }>}
 */
export async function serve(words, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "heterodox-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const server = spawn(COMMAND, ["serve", ...words, "--port", "0", "--json"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  const stop = async () => {
    server.kill();
    await closed;
    rmSync(folder, { recursive: true, force: true });
  };
  for await (const line of createInterface(server.stdout)) return { url: JSON.parse(line).url, folder, stop };
  throw new Error("the server did not start");
}
