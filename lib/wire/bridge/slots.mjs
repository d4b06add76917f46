// A slot is a place in a client's data that holds text for the model.

import { isRecord } from "./filters.mjs";

/**
 * "user" is what the user typed. "data" goes to a program, so it takes no note.
 * @typedef {"" | "user" | "data"} Role
 */

/** @typedef {{holder: Record<string, any>, key: string, role: Role}} Slot */

/**
 * Returns the slot at holder[key], if there is a string.
 * @param {any} holder
 * @param {string} key
 * @param {Role} [role]
 * @returns {Slot[]}
 */
export function textAt(holder, key, role = "") {
  return typeof holder?.[key] === "string" ? [{ holder, key, role }] : [];
}

/**
 * Returns the texts of holder[key]: a string, or a list of parts as MCP and the
 * clients have them. Images and other media have no text, and pass.
 * @param {any} holder
 * @param {string} key
 * @param {Role} [role]
 * @returns {Slot[]}
 */
export function contentAt(holder, key, role = "") {
  const content = holder?.[key];
  if (!Array.isArray(content)) return textAt(holder, key, role);
  return content
    .map((part) => ({ holder: part?.type === "resource" ? part.resource : part, key: "text", role }))
    .filter(({ holder }) => typeof holder?.text === "string");
}

/**
 * Returns every string in a value of no fixed shape, but for those of attached files.
 * @param {any} value
 * @param {Role} [role]
 * @returns {Slot[]}
 */
export function stringsIn(value, role = "") {
  if (!(Array.isArray(value) || isRecord(value)) || /** @type {any} */ (value).type === "file") return [];
  return Object.entries(value).flatMap(([key, item]) =>
    key === "type" ? [] : [...textAt(value, key, role), ...stringsIn(item, role)],
  );
}

/** @param {Slot} slot @returns {string} */
export const textOf = (slot) => slot.holder[slot.key];
