// The board: turns clicks and keys into moves. It knows no rule, only the list of legal moves.

import { byId, make, picture } from "./dom.js";

/** @import { Move, View } from "./api.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #frame = byId("board");
  #choices = byId("choices");
  /** @type {Map<string, SVGElement>} The squares by name, and the hand of the side to move by `@P`. */
  #spots = new Map();
  /** @type {string[]} The clicks of the move so far. */
  #picked = [];
  /** The spot that the keyboard is on. */
  #cursor = "";
  /** @type {View | undefined} */
  #view;
  #onTry;

  /** @param {(move: string) => void} onTry Gets each move that is tried, legal or not. */
  constructor(onTry) {
    this.#onTry = onTry;
    this.#frame.addEventListener("keydown", (event) => this.#press(event));
    // The keyboard's place is drawn only for those who use the keyboard.
    this.#frame.addEventListener("pointerdown", () => this.#frame.classList.add("pointed"));
    addEventListener("keydown", () => this.#frame.classList.remove("pointed"));
    this.#choices.addEventListener("click", (event) => event.target === this.#choices && this.#cancel());
    this.#choices.addEventListener("keydown", (event) => event.key === "Escape" && this.#cancel());
    byId("pass").onclick = () => this.#decide(this.#view?.moves.filter((move) => !move.clicks.length) ?? []);
  }

  /** @param {View} view */
  show(view) {
    const hadFocus = byId("table").contains(document.activeElement);
    const svg = picture(view.svg);
    this.#view = view;
    this.#spots.clear();
    for (const spot of svg.querySelectorAll(`[data-square], [data-hand][data-side="${view.turn}"]`)) {
      if (!(spot instanceof SVGElement)) continue;
      const name = spot.dataset.square ?? `@${spot.dataset.hand}`;
      this.#spots.set(name, spot);
      spot.setAttribute("role", "button");
      spot.onclick = () => this.#pick(name);
    }
    this.#frame.replaceChildren(svg);
    for (const name of view.played.at(-1)?.squares ?? []) this.#spots.get(name)?.classList.add("last");
    for (const name of view.check ? view.royals : []) this.#spots.get(name)?.classList.add("checked");
    byId("pass").hidden = view.moves.every((move) => move.clicks.length);
    this.#rest(this.#spots.has(this.#cursor) ? this.#cursor : ([...this.#spots.keys()][0] ?? ""), hadFocus);
    this.#select([]);
  }

  /**
   * @param {string[]} clicks
   * @returns {Move[]} The legal moves that begin so.
   */
  #beginning(clicks) {
    return (
      this.#view?.moves.filter((move) => clicks.every((click, index) => move.clicks[index] === click)) ?? []
    );
  }

  /**
   * @param {string} name
   * @returns {string | undefined} The side of the piece there, which the picture's title gives.
   */
  #owner(name) {
    return this.#spots
      .get(name)
      ?.querySelector("title")
      ?.textContent?.match(/: (White|Black) /)?.[1]
      .toLowerCase();
  }

  /** @param {string} name */
  #pick(name) {
    this.#rest(name, true);
    const clicks = [...this.#picked, name];
    const moves = this.#beginning(clicks);
    const [from] = this.#picked;
    // A move that could go on is ended by a second click on its last square.
    const ended = this.#beginning(this.#picked).filter((move) => move.clicks.length === this.#picked.length);
    if (from && name === this.#picked.at(-1) && ended.length) {
      this.#decide([...ended, ...moves.filter((move) => move.clicks.length === clicks.length)]);
    } else if (moves.length) {
      if (moves.every((move) => move.clicks.length === clicks.length) && !(!from && this.#owner(name)))
        this.#decide(moves);
      else this.#select(clicks);
    } else if (!from || name === this.#picked.at(-1)) {
      this.#select(!from && this.#owner(name) ? [name] : []);
    } else if (this.#owner(name) === this.#view?.turn) {
      this.#select([name]);
    } else {
      this.#select([]);
      for (const click of clicks) this.#spots.get(click)?.classList.add("refused");
      // Squares with names of the author's own are written with a hyphen between them.
      const joint = this.#view?.moves.some((move) => move.id.startsWith(`${move.clicks[0]}-`)) ? "-" : "";
      this.#onTry(from.startsWith("@") ? `${from.slice(1)}@${name}` : clicks.join(joint));
    }
  }

  /** @param {string[]} clicks */
  #select(clicks) {
    this.#picked = clicks;
    this.#choices.hidden = true;
    for (const mark of this.#frame.querySelectorAll(".target")) mark.remove();
    const moves = clicks.length ? this.#beginning(clicks) : [];
    const targets = new Set(moves.map((move) => move.clicks[clicks.length] ?? clicks.at(-1)));
    for (const [name, spot] of this.#spots) {
      spot.classList.remove("refused");
      spot.classList.toggle("picked", clicks.includes(name));
      const title = spot.querySelector("title")?.textContent ?? name;
      spot.setAttribute("aria-label", targets.has(name) ? `${title}, a legal target` : title);
      spot.setAttribute("aria-pressed", String(clicks.includes(name)));
      if (!targets.has(name)) continue;
      const mark = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      mark.setAttribute("class", this.#owner(name) ? "target taken" : "target");
      mark.setAttribute("r", this.#owner(name) ? "44" : "15");
      spot.append(mark);
    }
  }

  /** @param {Move[]} moves The clicks are complete, and these are left. */
  #decide(moves) {
    if (moves.length === 1) {
      this.#select([]);
      this.#onTry(moves[0].id);
      return;
    }
    const buttons = moves.map((move) => {
      const icon = this.#view?.icons[move.kind ?? ""];
      const onclick = () => {
        this.#cancel();
        this.#onTry(move.id);
      };
      return make("button", { onclick }, icon ? picture(icon) : "", move.san ?? move.id);
    });
    this.#choices.replaceChildren(...buttons);
    this.#choices.hidden = false;
    buttons[0]?.focus();
  }

  #cancel() {
    this.#select([]);
    this.#rest(this.#cursor, true);
  }

  /**
   * Makes one spot the board's stop for the Tab key.
   * @param {string} name
   * @param {boolean} focus
   */
  #rest(name, focus) {
    this.#spots.get(this.#cursor)?.removeAttribute("tabindex");
    this.#cursor = name;
    this.#spots.get(name)?.setAttribute("tabindex", "0");
    if (focus) this.#spots.get(name)?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const arrow = ARROWS[event.key];
    if (arrow) this.#rest(this.#towards(arrow), true);
    else if (event.key === "Enter" || event.key === " ") this.#pick(this.#cursor);
    else if (event.key === "Escape") this.#select([]);
    else return;
    event.preventDefault();
  }

  /**
   * Goes by the picture, and so also across holes, among hexagons and into the hand.
   * @param {[number, number]} direction
   * @returns {string} The nearest spot that way.
   */
  #towards([right, down]) {
    const [here, best] = [this.#centre(this.#cursor), { name: this.#cursor, cost: Infinity }];
    for (const name of this.#spots.keys()) {
      const [x, y] = this.#centre(name).map((value, axis) => value - here[axis]);
      const [along, aside] = [x * right + y * down, x * down - y * right];
      // Of two hexagons that are as near, the opposite key takes the one that leads back.
      const cost = along + 1.5 * Math.abs(aside) + 0.01 * aside;
      if (along > 2 && cost < best.cost) Object.assign(best, { name, cost });
    }
    return best.name;
  }

  /**
   * @param {string} name
   * @returns {number[]}
   */
  #centre(name) {
    const box = this.#spots.get(name)?.querySelector("path")?.getBoundingClientRect();
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
  }
}
