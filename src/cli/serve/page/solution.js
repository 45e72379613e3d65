// Solves the position on the board, and steps through the play.

import { ask } from "./api.js";
import { byId, make, messageOf, sentence } from "./dom.js";

/** @import { Line, Rules } from "./api.js" */

export class Solution {
  /** @type {{ button: HTMLElement, line: Line }[]} The diagram, and then each move. */
  #steps = [];
  #current = 0;
  /** @type {AbortController | undefined} */
  #search;
  #onStep;

  /**
   * @param {() => Rules & Line} shown What is on the board.
   * @param {(line: Line) => void} onStep
   */
  constructor(shown, onStep) {
    this.#onStep = onStep;
    byId("problem").onsubmit = (event) => {
      event.preventDefault();
      if (this.#search) this.clear("Stopped.");
      else void this.#solve(shown());
    };
    byId("back").onclick = () => this.#go(this.#current - 1);
    byId("forward").onclick = () => this.#go(this.#current + 1);
    byId("solution").onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!way) return;
      event.preventDefault();
      this.#go(this.#current + way);
      this.#steps[this.#current].button.focus();
    };
  }

  /** @param {string} [summary] What to say in place of the solution, if there is one. */
  clear(summary = "The rules have changed. Solve it again.") {
    if (!this.#search && !this.#steps.length) return;
    this.#search?.abort();
    this.#end(summary, []);
  }

  /** @param {Rules & Line} problem */
  async #solve(problem) {
    this.#end("Solving…", []);
    const { signal } = (this.#search = new AbortController());
    byId("solve").textContent = "Stop";
    try {
      const word = byId("stipulation", HTMLInputElement).value;
      const { summary, rows } = await ask("solve", { ...problem, word }, signal);
      const diagram = rows.length
        ? [make("div", {}, this.#step("Diagram", { fen: problem.fen, moves: problem.moves }))]
        : [];
      const lines = rows.map(({ depth, role, steps }) => {
        const buttons = steps.map(({ text, fen, move }) => this.#step(text, { fen, moves: [move] }));
        const line = make("div", {}, make("span", {}, role && `${role}:`), ...buttons);
        line.style.setProperty("--depth", String(depth));
        return line;
      });
      this.#end(summary, [...diagram, ...lines]);
    } catch (error) {
      if (!signal.aborted) this.#end(messageOf(error), []);
    }
  }

  /**
   * @param {string} summary
   * @param {HTMLElement[]} rows
   */
  #end(summary, rows) {
    this.#search = undefined;
    if (!rows.length) this.#steps = [];
    byId("solve").textContent = "Solve";
    byId("summary").replaceChildren(...sentence(summary));
    byId("solution").replaceChildren(...rows);
    this.#mark(0);
  }

  /**
   * @param {string} text
   * @param {Line} line
   * @returns {HTMLElement}
   */
  #step(text, line) {
    const index = this.#steps.length;
    const button = make("button", { onclick: () => this.#go(index) }, text);
    this.#steps.push({ button, line });
    return button;
  }

  /** @param {number} index */
  #go(index) {
    if (!this.#steps[index]) return;
    this.#mark(index);
    this.#onStep(this.#steps[index].line);
  }

  /** @param {number} index */
  #mark(index) {
    this.#current = index;
    this.#steps.forEach(({ button }, at) => button.setAttribute("aria-current", String(at === index)));
    byId("back", HTMLButtonElement).disabled = index === 0;
    byId("forward", HTMLButtonElement).disabled = index + 1 >= this.#steps.length;
  }
}
