// Lists the functions and variables of an engine's file for driver.js. See src/run/records.rs.
"use strict";

const WORD = /[\p{L}\d_$]+/gu;
const ASSIGNED = /(?<![\w$.])([\w$]+)(?=(\[[^\n=]*\])*\s*([|&^+]?=(?![=>])|\.(push|add|set)\())/g;
const MOST_LEVELS = 4;
const MOST_ITEMS = 1 << 14;

// TypeScript's exported variables become properties of `exports`.
const wordsIn = (text, pattern = WORD) => [...new Set(text.replace(/\bexports\./g, "").match(pattern))];

function itemsOf(value) {
  if (typeof value !== "object" || value === null) return undefined;
  if (value instanceof Map) return [...value.values()];
  if (Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set) return Array.from(value);
  return Object.getPrototypeOf(value) === Object.prototype ? Object.values(value) : undefined;
}

// The length of its lists at each level, and its largest number.
function shapeOf(value) {
  let [lengths, level] = ["", [value]];
  for (let depth = 0, lists; depth < MOST_LEVELS && (lists = level.slice(0, MOST_ITEMS).map(itemsOf).filter(Boolean)).length; depth++) {
    lengths += `[${lists.every((it) => it.length === lists[0].length) ? lists[0].length || "" : ""}]`;
    level = lists.flat();
  }
  const size = (item) => (["number", "bigint"].includes(typeof item) ? Math.abs(Number(item)) || 0 : item ? 1 : 0);
  return [lengths, level.reduce((largest, item) => Math.max(largest, size(item)), 0)];
}

// The fields of each record. `valueOf` gives a variable of the source, and `functions` are as the driver has them.
// A table that is `lost` is listed as unknown, or else the function that makes it could pass for it.
module.exports = function outline(source, valueOf, functions, lost) {
  const outside = functions.reduce((rest, { f }) => rest.replace(String(f), ""), source);
  const ofFunction = ({ name, f, fields: [, most], needsInstance }) => {
    const body = String(f).replace(/^[^(]*\(/, "(");
    const result = /\breturn\s+[^\s;[]|^\(\)\s*=>\s*[^\s{[]/.test(body) ? "auto" : "";
    return [`%${name}`, needsInstance ? 1 : most, result, wordsIn(body, ASSIGNED).join(" "), wordsIn(body).join(" ")];
  };
  const ofVariable = (name) => {
    const statements = outside.split(/;\s*\n/).filter((statement) => wordsIn(statement, ASSIGNED).includes(name));
    return [`$${name}`, ...(exists(name) ? shapeOf(valueOf(name)) : ["", ""]), wordsIn(statements.join(" ")).join(" ")];
  };
  const declared = Array.from(source.matchAll(/\b(?:(?:const|let|var)\s+|exports\.)([\w$]+)|,\s*([\w$]+)\s*=/g), (it) => it[1] ?? it[2]);
  const exists = (name) => {
    try {
      return typeof valueOf(name) !== "function";
    } catch {
      return false;
    }
  };
  const calls = wordsIn(outside.replace(/\b(const|let|var)\s+[\w$]+/g, ""), /[\w$]+(?=\()/g).join(" ");
  const named = functions.filter(({ name }) => name).map(ofFunction);
  return [...named, ["%", 0, "", "", calls], ...[...new Set(declared)].filter((name) => exists(name) || Object.hasOwn(lost, name)).map(ofVariable)];
};
