// Builds the page's elements. Text always goes in as text, so a definition can never add markup.

/**
 * The element with an id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type] What it must be.
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A picture that the library drew.
 * @param {string} text
 * @returns {Element}
 */
export function picture(text) {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/**
 * A sentence, with what it has in backticks set as code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function sentence(text) {
  const capitalised = /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return capitalised.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/**
 * Shows a sentence in an element, or hides the element if there is none.
 * @param {string} id
 * @param {string | null} text
 */
export function announce(id, text) {
  byId(id).hidden = !text;
  byId(id).replaceChildren(...sentence(text ?? ""));
}

/**
 * Lists errors, warnings or reasons, each with the lines that it is about.
 * @param {HTMLElement} list
 * @param {import("./api.js").Note[]} notes
 * @param {(place: import("./api.js").Place) => void} visit Goes to a place in the editor.
 */
export function listNotes(list, notes, visit) {
  const items = notes.map(({ severity, message, help, places }) => {
    const item = make("li", { className: severity }, make("p", {}, ...sentence(message)));
    for (const place of places) {
      const where = `${place.file ? `${place.file}, ` : ""}line ${place.from[0] + 1}`;
      const parts = [
        make("span", {}, place.label ? `${where}, ${place.label}` : where),
        make("code", {}, place.excerpt),
      ];
      const properties = { className: "place" };
      item.append(
        place.file
          ? make("div", properties, ...parts)
          : make("button", { ...properties, onclick: () => visit(place) }, ...parts),
      );
    }
    if (help) item.append(make("p", { className: "help" }, ...sentence(help)));
    return item;
  });
  list.replaceChildren(...items);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
