// The text in the editor and where it comes from: a file, a built-in game or a draft.
//
// An edited text is a draft from the first key until it is saved, so replacing it loses nothing.

import { ask } from "./api.js";
import { announce, byId, make } from "./dom.js";
import { Editor } from "./editor.js";
import { drafts, readDraft, recall, remember, writeDraft } from "./storage.js";

/** @import { Opening } from "./api.js" */
/** @import { Source } from "./storage.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} edited The text has changed.
 * @property {() => void} replaced It is now another game.
 * @property {(task: () => Promise<unknown>) => Promise<void>} run Runs a task in its turn.
 */

export class Definition {
  editor = new Editor(() => this.#edited());
  #opening;
  #listener;
  /** @type {Source} */
  #source;
  /** @type {string} */
  #draft = crypto.randomUUID();
  #isKept = true;
  /** What the file held when it was last looked at. */
  #onDisk;

  /**
   * @param {Opening} opening
   * @param {Listener} listener
   */
  constructor(opening, listener) {
    this.#opening = opening;
    this.#listener = listener;
    this.#onDisk = opening.text;
    const last = /** @type {{ source: Source, draft: string } | null} */ (recall(`text:${opening.subject}`));
    this.#source = last?.source ?? this.#original();
    this.#draft = last?.draft ?? this.#draft;
    this.editor.text = this.#source.text;
    this.#follow();
    this.#show();

    const { run } = listener;
    const games = byId("games", HTMLSelectElement);
    games.onfocus = () => this.#listGames();
    games.onchange = () => {
      const choice = games.value;
      run(() => this.#pick(choice));
    };
    byId("save").onclick = () => run(() => this.#save());
    byId("download").onclick = () => this.#download();
    byId("expand").onclick = () => run(() => this.#expand());
    byId("take-file").onclick = () => run(async () => this.#open(this.#original()));
    byId("keep-mine").onclick = () => this.#change({ base: this.#onDisk, backup: true });
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      byId(byId("save").hidden ? "download" : "save").click();
    });
    addEventListener("beforeunload", (event) => this.#isKept || event.preventDefault());
  }

  /** @param {string} text What the file holds now. */
  sawOnDisk(text) {
    if (text === this.#onDisk) return;
    this.#onDisk = text;
    this.#follow();
    this.#show();
  }

  /** @returns {Source} */
  #original() {
    const { name, isFile, subject } = this.#opening;
    return { name, file: isFile ? subject : null, base: this.#onDisk, text: this.#onDisk };
  }

  /** @returns {boolean} */
  #isFile() {
    return this.#source.file === this.#opening.subject;
  }

  /** Takes over the file's text, unless that would replace something that was typed. */
  #follow() {
    const { base, text } = this.#source;
    if (!this.#isFile() || base === this.#onDisk) return;
    if (text === base) this.#open(this.#original());
    else if (text === this.#onDisk) this.#change({ base: text, backup: false });
  }

  #edited() {
    this.#change({ text: this.editor.text });
    this.#listener.edited();
  }

  /** @param {Partial<Source>} changes */
  #change(changes) {
    // If another tab has gone on with the same draft, each keeps its own.
    const kept = readDraft(this.#draft);
    if (kept && kept.text !== this.#source.text) this.#draft = crypto.randomUUID();
    this.#source = { ...this.#source, ...changes };
    const isEdited = this.#source.text !== this.#source.base;
    this.#isKept = writeDraft(this.#draft, isEdited ? this.#source : null) || !isEdited;
    if (!this.#isKept)
      announce("trouble", "This browser cannot keep your text. Save or download it before you leave.");
    this.#show();
  }

  /**
   * @param {Source} source
   * @param {string} draft
   * @returns {boolean} Whether it was opened.
   */
  #open(source, draft = crypto.randomUUID()) {
    // Writing the draft once more also restores it if another tab has replaced it.
    this.#change({});
    if (!this.#isKept && !confirm("Your text could not be kept. Replace it all the same?")) return false;
    announce("saved", null);
    this.#source = source;
    this.#draft = draft;
    this.editor.text = source.text;
    this.#change({});
    this.#listener.edited();
    return true;
  }

  /** @param {string} choice */
  async #pick(choice) {
    const [sort, name] = choice.split(":");
    const draft = sort === "draft" ? readDraft(name) : null;
    const text = sort === "game" ? (await ask("built-in", { word: name })).text : null;
    const source = draft ?? (text === null ? this.#original() : { name, file: null, base: text, text });
    if (this.#open(source, draft ? name : undefined)) this.#listener.replaced();
    this.#listGames();
  }

  /** The server decides which file the text may go to, and from then on it belongs to that one. */
  async #save() {
    const { file, text, base, backup } = this.#source;
    if (file === null) return;
    const saved = await ask("save", { file, text, saved: base, backup });
    if (saved.file === this.#opening.subject) this.#onDisk = text;
    this.#change({ file: saved.file, name: saved.name, base: text, backup: false });
    announce("saved", saved.remark);
  }

  async #expand() {
    const { text } = await ask("expand", { text: this.#source.text });
    this.#open({ ...this.#source, text });
  }

  #download() {
    const name = this.#source.name.replace(/#.*/, "");
    const href = URL.createObjectURL(new Blob([this.#source.text], { type: "application/octet-stream" }));
    make("a", { href, download: name.includes(".") ? name : `${name}.variant` }).click();
    URL.revokeObjectURL(href);
  }

  #show() {
    const { name, base, text } = this.#source;
    byId("name").textContent = text === base ? name : `${name} (edited)`;
    byId("conflict").hidden = !this.#isFile() || base === this.#onDisk;
    byId("save").hidden = this.#source.file === null;
    byId("save", HTMLButtonElement).disabled = text === base;
    remember(`text:${this.#opening.subject}`, { source: this.#source, draft: this.#draft });
    this.#listGames();
  }

  #listGames() {
    const { library, isFile, name } = this.#opening;
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "medium" });
    const isOtherFile = this.#source.file !== null && !this.#isFile();
    const groups = {
      File: [
        ...(isFile ? [new Option(name, "file:")] : []),
        ...(isOtherFile ? [make("option", { value: "other:", disabled: true }, this.#source.name)] : []),
      ],
      "Your drafts": drafts().map(
        (draft) => new Option(`${draft.name}, ${when.format(draft.time)}`, `draft:${draft.id}`),
      ),
      Games: library
        .filter((it) => it.category === "game")
        .map((it) => make("option", { value: `game:${it.name}`, title: it.summary }, it.name)),
    };
    const games = byId("games", HTMLSelectElement);
    const filled = Object.entries(groups).filter(([, options]) => options.length);
    games.replaceChildren(...filled.map(([label, options]) => make("optgroup", { label }, ...options)));
    const file = isOtherFile ? "other:" : "file:";
    const unedited = this.#source.file === null ? `game:${this.#source.name.toLowerCase()}` : file;
    games.value = this.#source.text === this.#source.base ? unedited : `draft:${this.#draft}`;
  }
}
