// The parts round the board that only show things: the tabs, the additions and the move diagrams.

import { ask } from "./api.js";
import { byId, make, picture } from "./dom.js";

/** @import { Opening, Rules } from "./api.js" */

/** @param {string} panel The id of the one to show. */
export function openTab(panel) {
  for (const tab of document.querySelectorAll("[role=tab]")) {
    const own = tab.getAttribute("aria-controls") ?? "";
    tab.setAttribute("aria-selected", String(own === panel));
    byId(own).hidden = own !== panel;
  }
}

/**
 * Shows the conditions and pieces that are added, and offers the others.
 * @param {Opening} opening
 * @param {string[]} added
 * @param {(added: string[]) => void} onChange
 */
export function showAdditions({ library, with: given }, added, onChange) {
  const remove = (/** @type {string} */ name) => () => onChange(added.filter((it) => it !== name));
  byId("added").replaceChildren(
    ...added.map((name) => make("button", { onclick: remove(name), ariaLabel: `Remove ${name}` }, name)),
  );

  const files = given.filter((name) => library.every((it) => it.name !== name));
  const offers = [...files.map((name) => ({ name, category: "file", summary: "" })), ...library].filter(
    (it) => !added.includes(it.name),
  );
  const groups = Object.entries({
    file: "From the command line",
    condition: "Conditions",
    piece: "Pieces",
  }).map(([category, label]) => {
    const options = offers
      .filter((it) => it.category === category)
      .map((it) => make("option", { value: it.name, title: it.summary }, it.name));
    return make("optgroup", { label }, ...options);
  });
  const select = byId("additions", HTMLSelectElement);
  select.replaceChildren(new Option("Add rules…", ""), ...groups.filter((group) => group.children.length));
  select.onchange = () => onChange([...added, select.value]);
}

/**
 * Shows how a piece moves.
 * @param {Rules} rules
 * @param {string} word A piece, and perhaps after a space its square.
 * @param {(word: string) => void} onPick
 */
export async function showPiece(rules, word, onPick) {
  const { kind, svg, kinds } = await ask("piece", { ...rules, word });
  const hadFocus = byId("kinds").contains(document.activeElement);
  const buttons = kinds.map((it) => {
    const properties = {
      ariaLabel: it.kind,
      ariaPressed: String(it.kind === kind),
      onclick: () => onPick(it.kind),
    };
    return make("button", properties, picture(it.svg));
  });
  byId("kinds").replaceChildren(...buttons);
  if (hadFocus) buttons.find((button) => button.ariaPressed === "true")?.focus();
  byId("kind").textContent = kind;
  byId("diagram").replaceChildren(picture(svg));
  byId("diagram").onclick = ({ target }) => {
    const square = target instanceof Element && target.closest("[data-square]")?.getAttribute("data-square");
    if (square) onPick(`${kind} ${square}`);
  };
}
