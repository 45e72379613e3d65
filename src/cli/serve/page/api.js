// The server's questions and answers. All rules run there.

/**
 * @typedef {[line: number, column: number]} Point
 * @typedef {{ file: string | null, from: Point, to: Point, label: string | null, excerpt: string }} Place
 * @typedef {{ severity: string, message: string, help: string | null, places: Place[] }} Note
 * @typedef {{ id: string, clicks: string[], kind: string | null, san?: string }} Move
 * @typedef {{ text: string, fen: string, move: string }} Step
 * @typedef {{ text: string, with: string[] }} Rules
 * @typedef {{ fen: string | null, moves: string[] }} Line
 * @typedef {{ file: string, saved: string, backup: boolean }} Revision
 * @typedef {Partial<Rules & Line & Revision & { flipped: boolean, word: string }>} Question
 */

/**
 * @typedef {object} Opening What the server was started on.
 * @property {string} subject Tells one file or game from another.
 * @property {string} name
 * @property {boolean} isFile
 * @property {string} text
 * @property {string[]} with
 * @property {string | null} fen
 * @property {{ name: string, category: string, summary: string }[]} library
 */

/**
 * @typedef {object} View A position.
 * @property {string} title
 * @property {string} svg
 * @property {string} fen
 * @property {string} turn
 * @property {string} status
 * @property {string} result
 * @property {boolean} check
 * @property {string[]} royals The squares of the royal pieces of the side to move.
 * @property {Move[]} moves
 * @property {Record<string, string>} icons By kind.
 * @property {{ number: string, san: string, squares: string[] }[]} played
 * @property {string | null} remark
 */

/**
 * @typedef {{
 *   opening: Opening,
 *   "built-in": { text: string },
 *   file: { subject: string, text: string | null, stamp: string },
 *   save: { file: string, name: string, remark: string | null },
 *   check: { ok: boolean, notes: Note[] },
 *   expand: { text: string },
 *   board: View,
 *   why: { move: string | null, verdict: string, notes: Note[] },
 *   piece: { kind: string, svg: string, kinds: { kind: string, svg: string }[] },
 *   solve: { summary: string, rows: { depth: number, role: string, steps: Step[] }[] },
 * }} Answers
 */

/** The server understood the question, and says why it has no answer. */
export class Refusal extends Error {}

/**
 * @template {keyof Answers} T
 * @param {T} topic
 * @param {Question} [question]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[T]>}
 */
export async function ask(topic, question = {}, signal) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal,
  };
  const response = await fetch(`api/${topic}`, request).catch(() => {
    throw new Error(
      "The server does not answer. Your text is kept here; start `heterodox serve` again to go on.",
    );
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}
