// Joins the parts: the text gives the rules, and the rules and the moves give the board.

import { ask, Refusal } from "./api.js";
import { Board } from "./board.js";
import { Definition } from "./definition.js";
import { announce, byId, listNotes, make, messageOf, sentence } from "./dom.js";
import { openTab, showAdditions, showPiece } from "./panels.js";
import { Solution } from "./solution.js";
import { recall, remember } from "./storage.js";

/** @import { Line, Note, Rules, View } from "./api.js" */

const PAUSE_AFTER_TYPING = 250;
const PAUSE_BETWEEN_LOOKS = 700;
const HINT = "Click a piece and then a square. If the move is not allowed, the reason appears here.";

/**
 * @typedef {object} Game
 * @property {string[]} added The conditions and pieces that are asked for.
 * @property {Rules | null} rules The last that loaded, by which the board plays.
 * @property {string | null} fen
 * @property {string[]} moves With those that were undone, or that an edit has made illegal.
 * @property {number} ply How many of them to play.
 * @property {boolean} flipped
 */

const opening = await ask("opening").catch((error) => {
  announce("trouble", messageOf(error));
  throw error;
});
const key = `game:${JSON.stringify([opening.subject, opening.with, opening.fen])}`;
const game = /** @type {Game | null} */ (recall(key)) ?? {
  added: opening.with,
  rules: null,
  fen: opening.fen,
  moves: [],
  ply: 0,
  flipped: false,
};

/** @type {View | undefined} */
let view;
let isBroken = false;
let piece = "";
let typing = 0;
let stamp = "";
let isOffline = false;
let queue = Promise.resolve();

const board = new Board((move) => run(() => tryMove(move)));
const solution = new Solution(shown, ({ fen, moves }) => run(() => go({ fen, moves, ply: moves.length })));
const definition = new Definition(opening, {
  edited() {
    clearTimeout(typing);
    typing = setTimeout(() => run(load), PAUSE_AFTER_TYPING);
  },
  replaced() {
    clearTimeout(typing);
    Object.assign(game, { fen: null, moves: [], ply: 0 });
    run(load);
  },
  run,
});

/**
 * Tasks run one at a time, so that no answer is overtaken by an older one.
 * @param {() => Promise<unknown>} task
 * @returns {Promise<void>}
 */
function run(task) {
  const fail = (/** @type {unknown} */ error) => announce("trouble", messageOf(error));
  queue = queue.then(task).then(() => remember(key, game), fail);
  return queue;
}

/** @returns {Rules & Line} What the board shows. */
function shown() {
  return {
    text: "",
    with: [],
    ...game.rules,
    fen: game.fen,
    moves: game.moves.slice(0, view?.played.length ?? 0),
  };
}

/** Checks the text, and plays by it if it loads. */
async function load() {
  const rules = { text: definition.editor.text, with: game.added };
  showAdditions(opening, game.added, (added) => {
    game.added = added;
    run(load);
  });
  const { ok, notes } = await ask("check", rules);
  if (rules.text !== definition.editor.text) return;
  definition.editor.mark("findings", notes);
  listNotes(byId("findings"), notes, (place) => definition.editor.visit(place));
  const severity = ok ? "warning" : "error";
  const count = notes.filter((note) => note.severity === severity).length;
  byId("health").className = count ? severity : "";
  byId("health").textContent = count ? `${count} ${severity}${count > 1 ? "s" : ""}` : "No errors";
  isBroken = !ok;
  if (ok && JSON.stringify(rules) !== JSON.stringify(game.rules)) solution.clear();
  if (ok) game.rules = rules;
  if (game.rules) await go({}).catch(withoutFen);
  if (!byId("pieces-panel").hidden) await drawPiece(piece);
}

/**
 * Shows the start if edited rules no longer take the FEN, or says why there is no new board.
 * @param {unknown} error
 */
async function withoutFen(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!isBroken && game.fen) await go({ fen: null, moves: [], ply: 0 });
  announce(
    "remark",
    isBroken ? "The text has errors, so this is the last board that loaded." : error.message,
  );
}

/**
 * Changes the game, if the server can show it so.
 * @param {Partial<Game>} changes
 */
async function go(changes) {
  const { rules, fen, moves, ply, flipped } = { ...game, ...changes };
  view = await ask("board", { ...rules, fen, moves: moves.slice(0, ply), flipped });
  Object.assign(game, changes);
  const played = view.played;
  board.show(view);
  document.title = `${view.title} · heterodox`;
  byId("title").textContent = view.title;
  byId("status").textContent = view.status;
  byId("status").className = view.result === "*" ? "" : "over";
  if (changes.fen !== undefined || changes.ply !== undefined || document.activeElement !== byId("fen")) {
    byId("fen", HTMLInputElement).value = view.fen;
  }
  byId("undo", HTMLButtonElement).disabled = !played.length;
  byId("redo", HTMLButtonElement).disabled = ply >= moves.length || played.length < ply;
  announce("remark", isBroken ? "The text has errors, so this is the last board that loaded." : view.remark);
  announce("trouble", null);
  const buttons = played.map(({ number, san }, index) => {
    const onclick = () => run(() => goBack(index + 1));
    const isNumbered = index === 0 || !number.endsWith("...");
    return make(
      "button",
      { onclick, ariaCurrent: String(index + 1 === played.length) },
      isNumbered ? number + san : san,
    );
  });
  byId("played").replaceChildren(...buttons);
  explain(HINT, "", []);
}

/**
 * Goes to the position after some of the moves, and explains the last.
 * @param {number} ply
 */
async function goBack(ply) {
  await go({ ply });
  if (!ply || view?.played.length !== ply) return;
  const { verdict, notes } = await ask("why", {
    ...shown(),
    moves: game.moves.slice(0, ply - 1),
    word: game.moves[ply - 1],
  });
  explain(verdict, "legal", notes);
}

/**
 * @param {string} verdict
 * @param {"legal" | "illegal" | ""} className
 * @param {Note[]} notes
 */
function explain(verdict, className, notes) {
  byId("verdict").className = className;
  byId("verdict").replaceChildren(...sentence(verdict));
  // While the text is broken, the reasons are about lines that it may no longer have.
  const isCurrent = game.rules?.text === definition.editor.text;
  listNotes(byId("reasons"), notes, (place) => isCurrent && definition.editor.visit(place));
  definition.editor.mark("reasons", isCurrent ? notes : []);
  if (className === "illegal") openTab("play-panel");
}

/**
 * @param {string} word
 * @returns {Promise<boolean>} Whether it was played.
 */
async function tryMove(word) {
  try {
    const { move, verdict, notes } = await ask("why", { ...shown(), word });
    const moves = shown().moves;
    if (move) await go({ moves: [...moves, move], ply: moves.length + 1 });
    explain(verdict, move ? "legal" : "illegal", notes);
    return move !== null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    explain(error.message, "illegal", []);
    return false;
  }
}

/** @param {string} word */
async function drawPiece(word) {
  piece = word;
  if (game.rules) await showPiece(game.rules, word, (picked) => run(() => drawPiece(picked)));
}

/** Follows the files on disk, and notices when the server goes and comes back. */
async function look() {
  try {
    const now = await ask("file");
    // A server that was started again on the same port may have another file, which is no news of this one.
    if (now.subject !== opening.subject)
      throw new Error(
        `The server now has \`${now.subject}\` open. Reload the page; your edits are kept as a draft.`,
      );
    if (now.text !== null) definition.sawOnDisk(now.text);
    if (isOffline || (stamp && stamp !== now.stamp)) run(load);
    if (isOffline) announce("trouble", null);
    [stamp, isOffline] = [now.stamp, false];
  } catch (error) {
    isOffline = true;
    announce("trouble", messageOf(error));
  }
  setTimeout(() => run(look), PAUSE_BETWEEN_LOOKS);
}

byId("undo").onclick = () => run(() => goBack(Math.max(shown().moves.length - 1, 0)));
byId("redo").onclick = () => run(() => goBack(Math.min(game.ply + 1, game.moves.length)));
byId("restart").onclick = () => run(() => go(game.fen ? { fen: null, moves: [], ply: 0 } : { ply: 0 }));
byId("flip").onclick = () => run(() => go({ flipped: !game.flipped }));
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  const input = byId("move", HTMLInputElement);
  const word = input.value.trim();
  input.value = "";
  // A move that is refused comes back, to be corrected.
  if (word) run(async () => (await tryMove(word)) || (input.value ||= word));
};
byId("setting").onsubmit = (event) => {
  event.preventDefault();
  const fen = byId("fen", HTMLInputElement).value.trim() || null;
  run(() => go({ fen, moves: [], ply: 0 }).catch((error) => announce("remark", messageOf(error))));
};
for (const tab of document.querySelectorAll("[role=tab]")) {
  tab.addEventListener("click", () => {
    openTab(tab.getAttribute("aria-controls") ?? "");
    if (!byId("pieces-panel").hidden) run(() => drawPiece(piece));
  });
}
run(load);
run(look);
