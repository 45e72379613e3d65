// The page in headless Chromium, against the real server.

import assert from "node:assert/strict";
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launch, serve } from "./support.js";

const MINE = "variant mine extends chess {\n  piece knight N moves N\n}\n";

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/**
 * Opens the page on a server of its own. The test fails if the page throws, breaks its own security
 * policy or asks anything of another host.
 * @param {import("node:test").TestContext} context
 * @param {string[]} words
 * @param {Record<string, string>} [files]
 */
async function open(context, words, files) {
  const server = await serve(words, files);
  const profile = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const problems = [];
  profile.setDefaultTimeout(30_000);
  profile.on("weberror", (error) => problems.push(error.error().stack));
  profile.on(
    "console",
    (message) => message.text().includes("Content Security") && problems.push(message.text()),
  );
  profile.on("request", (request) => request.url().startsWith(server.url) || problems.push(request.url()));
  context.after(async () => {
    await profile.close();
    await server.stop();
    assert.deepEqual(problems, []);
  });
  const page = await profile.newPage();
  await page.goto(server.url);
  return {
    page,
    server,
    file: join(server.folder, "mine.variant"),
    /**
     * @param {string} name
     * @returns {string} What that file holds.
     */
    read: (name) => readFileSync(join(server.folder, name), "utf8"),
    /**
     * Waits for an element to have a text.
     * @param {string} selector
     * @param {string | RegExp} hasText
     */
    sees: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ state: "attached" }),
    /** @param {string} squares */
    async click(squares) {
      for (const square of squares.split(" ")) await page.click(`#board [data-square="${square}"]`);
    },
    /** @param {string} moves In SAN. */
    async play(moves) {
      for (const move of moves.split(" ")) {
        await page.fill("#move", move);
        await page.press("#move", "Enter");
        await page.locator("#played [aria-current=true]", { hasText: move }).waitFor();
      }
    },
  };
}

test("Bull's eye: play into the eye, and read why a move is illegal", async (context) => {
  const { page, sees, click } = await open(context, []);
  await sees("#title", "chess");
  await page.selectOption("#games", "game:bulls-eye");
  await sees("#title", "bulls-eye");
  await click("d2 d4");
  await sees("#status", "Black to move");
  await click("e7 e5");
  await sees("#status", "White to move, 48 legal moves");
  await click("d4");
  assert.equal(await page.locator("#board .target").count(), 21);
  await click("e5");
  await sees("#verdict.illegal", "d4e5");
  await sees("#reasons .place", "forbid reach when from in eye and to in eye");
  assert.match(
    (await page.locator("#painted .reason").allTextContents()).join(""),
    /from in eye and to in eye/,
  );

  await click("d4 a7");
  await sees("#played", "2.dxa7");
  await page.click("#undo");
  await sees("#status", "White to move, 48");
  assert.equal(await page.inputValue("#fen"), "rnbqkbnr/pppp1ppp/8/4p3/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2");
  await page.click("#redo");
  await sees("#played", "2.dxa7");
});

test("break the definition, play on, and mend it", async (context) => {
  const { page, sees, click, play } = await open(context, ["bulls-eye"]);
  await sees("#health", "No errors");
  await play("d4");
  const text = await page.inputValue("#text");
  await page.fill("#text", text.replace("any piece in eye", "any piece in eey"));
  await sees("#health", "1 error");
  await sees("#findings", "Did you mean eye?");
  assert.deepEqual(await page.locator("#painted .error").allTextContents(), ["eey"]);
  await sees("#remark", "the last board that loaded");
  await click("a7 a6");
  await sees("#status", "White to move, 50 legal moves");

  await page.reload();
  await sees("#health", "1 error");
  await sees("#status", "White to move, 50 legal moves");
  await page.click("#findings .place");
  await page.keyboard.type("eye");
  await sees("#health", "No errors");
  assert.equal(await page.inputValue("#text"), text);

  await page.fill("#text", text.replace("moves QN", "moves N"));
  await sees("#status", "White to move, 33 legal moves");
  await page.fill("#text", text.replace("zone eye", "zone moat = a1\n  zone eye"));
  await sees("#findings .warning", "No rule uses the zone moat");
});

test("solve Macleod's problem under Circe, and step through it", async (context) => {
  const { page, sees, click, play } = await open(context, []);
  await page.selectOption("#additions", "circe");
  await sees("#title", "chess with circe");
  await page.fill("#fen", "k7/3R4/8/4B3/3p4/K2P1N2/bP1pQ3/3NR2B");
  await page.press("#fen", "Enter");
  await sees("#board title", "d7: White rook");
  await page.click("role=tab[name='Solve']");
  await page.fill("#stipulation", "#2");
  await page.click("#solve");
  await sees("#summary", "1 solution.");
  await page.click("#forward");
  await sees("#solution [aria-current=true]", "1.Ka3-b4! zugzwang");
  await sees("#board title", "b4: White king");
  await page.click("#solution >> text=1...d2*e1=N[+wRa1]");
  await sees("#board title", "a1: White rook");
  await page.keyboard.press("ArrowRight");
  await sees("#solution [aria-current=true]", "2.Qe2-e4#");
  await sees("#status", "White wins by checkmate");

  await page.click("#solution >> text=Diagram");
  await sees("#board title", "a3: White king");
  await page.click("role=tab[name='Play']");
  await play("Kb4 Bb3 Ra7");
  await click("a8 a7");
  await sees("#reasons", "a1");
});

test("the keyboard plays, and chooses a promotion", async (context) => {
  const { page, sees } = await open(context, ["--fen", "7k/P7/8/8/8/8/8/K7"]);
  await page.focus("#board [tabindex]");
  for (const key of [...Array(6).fill("ArrowUp"), "Enter", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  assert.deepEqual(await page.locator("#choices button > svg > title").allTextContents(), [
    "White knight",
    "White bishop",
    "White rook",
    "White queen",
  ]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees("#board title", "a8: White bishop");
  assert.equal(await page.getAttribute("#board :focus", "data-square"), "a8");
});

test("shogi: an optional promotion, and drops from the hand", async (context) => {
  const { page, sees, click, play } = await open(context, ["shogi"]);
  await play("c4 g6");
  await click("b2 h8");
  await page.click("#choices >> text=Bxh8=+B");
  await play("Sxh8");
  await page.click("[data-hand=B][data-side=white]");
  await click("h8");
  await sees("#verdict.illegal", "B@h8");
  await page.click("[data-hand=B][data-side=white]");
  await click("e5");
  await sees("#board title", "e5: White bishop");
});

test("a move of several clicks, a pass, and a move diagram", async (context) => {
  const { page, sees, click } = await open(context, ["duck"]);
  await click("e2 e4 e5");
  await sees("#board title", "e5: wall");
  await page.fill("#text", "variant mine extends chess { pass }");
  await sees("#remark", "stop the game before e2e4");
  await page.click("#pass");
  await sees("#status", "Black to move");
  await page.click("role=tab[name='Pieces']");
  await page.click("#kinds [aria-label=knight]");
  await sees("#kind", "knight");
  await page.click("#diagram [data-square=a1]");
  await sees("#diagram title", "c2: move or capture");
});

test("the page follows the file, and keeps what was typed", async (context) => {
  const { page, sees, file } = await open(context, ["mine.variant"], { "mine.variant": MINE });
  await sees("#status", "20 legal moves");
  writeFileSync(file, MINE.replace("moves N", "moves NN"));
  await sees("#status", "24 legal moves");

  await page.fill("#text", `${MINE}# typed`);
  writeFileSync(file, MINE.replace("moves N", "moves W"));
  await page.waitForSelector("#conflict");
  await page.click("#save");
  await sees("#trouble", "has changed on disk");
  await page.reload();
  await page.click("#take-file");
  await sees("#status", "16 legal moves");

  await page.selectOption("#games", await page.getAttribute("optgroup[label='Your drafts'] option", "value"));
  await page.click("#keep-mine");
  await page.keyboard.press("Control+s");
  await sees("#name", /^mine.variant$/);
  assert.equal(readFileSync(file, "utf8"), `${MINE}# typed`);
  assert.equal(await page.locator("optgroup[label='Your drafts']").count(), 0);
  await sees("#saved", "mine.variant.bak");
  assert.equal(readFileSync(`${file}.bak`, "utf8"), MINE.replace("moves N", "moves W"));
});

test("an expanded Zillions file is saved as a new file, and later saves go there", async (context) => {
  const zillions = readFileSync(new URL("../../examples/chess.zrf", import.meta.url), "utf8");
  const { page, sees, read } = await open(context, ["mine.zrf"], { "mine.zrf": zillions });
  await sees("#status", "20 legal moves");
  await page.click("#expand");
  await sees("#name", "mine.zrf (edited)");
  await page.keyboard.press("Control+s");
  await sees("#saved", "Saved as mine.variant. mine.zrf is unchanged");
  const text = await page.inputValue("#text");
  assert.match(text, /^variant /m);
  assert.equal(read("mine.variant"), text);

  await page.fill("#text", `${text}# typed`);
  await sees("#name", "mine.variant (edited)");
  await page.click("#save");
  await sees("#name", /^mine.variant$/);
  assert.deepEqual([read("mine.zrf"), read("mine.variant")], [zillions, `${text}# typed`]);
});

test("a draft is not saved to the file of a later server", async (context) => {
  const other = MINE.replace("moves N", "moves W");
  const files = { "a.variant": MINE, "b.variant": other };
  const { page, sees, server, read } = await open(context, ["a.variant"], files);
  await sees("#status", "20 legal moves");
  await page.fill("#text", `${MINE}# typed`);
  await server.restart(["b.variant"]);
  await sees("#trouble", /now has .*b.variant open/);
  assert.ok(await page.isHidden("#conflict"));
  const [response] = await Promise.all([page.waitForResponse("**/api/save"), page.click("#save")]);
  assert.match((await response.json()).error, /a.variant`, which is not open/);
  assert.deepEqual([read("a.variant"), read("b.variant")], [MINE, other]);

  await server.restart(["a.variant"]);
  await page.click("#save");
  await sees("#name", /^a.variant$/);
  assert.deepEqual([read("a.variant"), read("b.variant")], [`${MINE}# typed`, other]);
});

test("a draft with only the fields of version 0.1.0 opens and is saved", async (context) => {
  const { page, sees, file, read } = await open(context, ["mine.variant"], { "mine.variant": MINE });
  const draft = { name: "mine.variant", file: realpathSync(file), base: MINE, text: `${MINE}# old`, time: 1 };
  await page.evaluate((text) => globalThis.localStorage.setItem("draft:old", text), JSON.stringify(draft));
  await page.reload();
  await page.selectOption("#games", "draft:old");
  await sees("#name", "mine.variant (edited)");
  await page.click("#save");
  await sees("#name", /^mine.variant$/);
  assert.equal(read("mine.variant"), draft.text);
});

test("text outlives another game, a second tab and the server", async (context) => {
  const { page, sees, server } = await open(context, []);
  await sees("#title", "chess");
  await page.fill("#text", "# first");
  const second = await page.context().newPage();
  await second.goto(server.url);
  await second.locator("#name", { hasText: "edited" }).waitFor();
  await second.fill("#text", "# second");
  await second.close();
  await page.selectOption("#games", "game:xiangqi");
  await sees("#title", "xiangqi");

  await server.stop();
  await sees("#trouble", "The server does not answer");
  const texts = [];
  for (const id of await page
    .locator("optgroup[label='Your drafts'] option")
    .evaluateAll((all) => all.map((it) => it.value))) {
    await page.selectOption("#games", id);
    await page
      .locator("#painted", { hasText: /^# (first|second)$/, hasNotText: texts[0] ?? "none" })
      .waitFor();
    texts.push(await page.inputValue("#text"));
  }
  assert.deepEqual(texts.sort(), ["# first", "# second"]);
});

test("markup in a definition stays text", async (context) => {
  const markup = "<img src=x id=planted>";
  const { page, sees } = await open(context, ["mine.variant"], {
    "mine.variant": `# ${markup}\nvariant mine extends chess { start "${markup}" }`,
  });
  await sees("#findings", markup);
  await page.fill("#text", `maxPromote=0\n<b>planted:X:W::a1\nking::K::e1`);
  await sees("#board title", "planted");
  assert.equal(await page.locator("#planted, main img, #board b, #painted b").count(), 0);
});

test("every board fits a wide and a narrow window", async (context) => {
  const { page, sees } = await open(context, []);
  for (const game of ["shogi", "xiangqi", "glinski"]) {
    await page.selectOption("#games", `game:${game}`);
    await sees("#title", game);
    for (const [width, height] of [
      [360, 740],
      [1024, 700],
      [1920, 1080],
    ]) {
      await page.setViewportSize({ width, height });
      const box = await page.locator("#board svg").boundingBox();
      assert.ok(box.width > 300 && box.x + box.width <= width && box.height <= height, `${game} at ${width}`);
      assert.equal(await page.locator("html").evaluate((it) => it.scrollWidth), width);
    }
  }
});
