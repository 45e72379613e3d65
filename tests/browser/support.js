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
 * @param {string} folder
 * @param {string[]} words
 * @param {string} port
 * @returns {Promise<{ url: string, stop: () => Promise<void> }>}
 */
async function start(folder, words, port) {
  const server = spawn(COMMAND, ["serve", ...words, "--port", port, "--json"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  const stop = async () => {
    server.kill();
    await closed;
  };
  for await (const line of createInterface(server.stdout)) return { url: JSON.parse(line).url, stop };
  throw new Error("the server did not start");
}

/**
 * Runs `heterodox serve` in a folder of its own. `restart` keeps the folder and the port.
 * @param {string[]} words
 * @param {Record<string, string>} files
 * @returns {Promise<{ url: string, folder: string, restart: (words: string[]) => Promise<void>, stop: () => Promise<void> }>}
 */
export async function serve(words, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "heterodox-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  let server = await start(folder, words, "0");
  return {
    url: server.url,
    folder,
    async restart(words) {
      await server.stop();
      server = await start(folder, words, new URL(server.url).port);
    },
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
