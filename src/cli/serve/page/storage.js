// What outlives a reload: the drafts, which all tabs share, and where this tab was.

/**
 * @typedef {object} Source A text, and what it was made from.
 * @property {string} name
 * @property {string | null} file The subject of the file that it belongs to.
 * @property {string} base The text before it was edited.
 * @property {string} text
 * @property {boolean} [backup] Whether `base` is another editor's version, which saving must keep.
 * @typedef {Source & { time: number }} Draft
 */

const DRAFT = "draft:";

/**
 * @param {() => Storage} storage Even naming it fails in a browser that forbids it.
 * @param {string} key
 * @returns {unknown}
 */
function read(storage, key) {
  try {
    return JSON.parse(storage().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {() => Storage} storage
 * @param {string} key
 * @param {unknown} value `null` removes it.
 * @returns {boolean} Whether it is kept.
 */
function write(storage, key, value) {
  try {
    if (value === null) storage().removeItem(key);
    else storage().setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} id
 * @returns {Draft | null}
 */
export function readDraft(id) {
  return /** @type {Draft | null} */ (read(() => localStorage, DRAFT + id));
}

/**
 * @param {string} id
 * @param {Source | null} source
 * @returns {boolean} Whether it is kept.
 */
export function writeDraft(id, source) {
  return write(() => localStorage, DRAFT + id, source && { ...source, time: Date.now() });
}

/** @returns {(Draft & { id: string })[]} The newest first. */
export function drafts() {
  try {
    const ids = Object.keys(localStorage)
      .filter((key) => key.startsWith(DRAFT))
      .map((key) => key.slice(DRAFT.length));
    const found = ids.flatMap((id) =>
      [readDraft(id)].filter((draft) => draft !== null).map((draft) => ({ ...draft, id })),
    );
    return found.sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/**
 * What this tab last remembered under a key, or else what any tab did.
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  return read(() => sessionStorage, key) ?? read(() => localStorage, key);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  for (const storage of [() => sessionStorage, () => localStorage]) write(storage, key, value);
}
