/** In characters. A cache holds up to twice this. */
const maxGeneration = 32 << 20;

/** @typedef {{text: string, masked: string}} Entry */

/** Remembers what each text became, and forgets those that no request has carried for long. */
export class Cache {
  /** @type {Map<string, Entry>} */
  #young = new Map();
  /** @type {Map<string, Entry>} */
  #old = new Map();
  #size = 0;

  /**
   * A client hands over new strings for each request, and comparing them is far faster than hashing them.
   * @type {Map<number, Entry>}
   */
  #bySample = new Map();

  /** @param {string} text */
  get(text) {
    const likely = this.#bySample.get(sample(text));
    const entry = likely?.text === text ? likely : this.#young.get(text);
    if (entry) return entry.masked === entry.text ? text : entry.masked;
    const masked = this.#old.get(text)?.masked;
    if (masked !== undefined) this.set(text, masked);
    return masked;
  }

  /** @param {string} text @param {string} masked */
  set(text, masked) {
    if (this.#size > maxGeneration) {
      [this.#old, this.#young, this.#size] = [this.#young, new Map(), 0];
      this.#bySample.clear();
    }
    const entry = { text, masked: masked === text ? text : masked };
    this.#young.set(text, entry);
    this.#bySample.set(sample(text), entry);
    this.#size += text.length;
  }
}

/** Hashes a text's length and a few of its characters. @param {string} text */
function sample(text) {
  let hash = text.length;
  for (let i = 0; i < text.length; i += 1 + (text.length >> 4)) hash = (hash * 31 + text.charCodeAt(i)) & 0x3fffffff;
  return hash;
}
