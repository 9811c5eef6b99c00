// A `node --require` preload for a program. It supplies the input and output functions of the JavaScript shells
// that golfers use, a judge's system, and the imports that bundlers allow.
"use strict";
const fs = require("fs");

let unread = Buffer.alloc(0);
let ended = false;

// Reads no further than it must, so that a program can answer one line before the next is sent.
function readMore() {
  const chunk = Buffer.allocUnsafe(1 << 16);
  try {
    const length = fs.readSync(0, chunk);
    ended = length === 0;
    unread = Buffer.concat([unread, chunk.subarray(0, length)]);
  } catch (error) {
    if (error.code === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    else if (error.code === "EOF") ended = true;
    else throw error;
  }
}

// The next line without its ending, or null at the end of the input.
function readline() {
  while (!ended && !unread.includes("\n")) readMore();
  if (unread.length === 0) return null;
  const end = unread.includes("\n") ? unread.indexOf("\n") : unread.length;
  const line = unread.toString("utf8", 0, end);
  unread = unread.subarray(end + 1);
  return line.replace(/\r$/, "");
}

function print(...values) {
  process.stdout.write(`${values.map(String).join(" ")}\n`);
}

Object.assign(globalThis, { readline, prompt: readline, print, alert: (value = "") => print(value) });

// Node's loader thread runs this file too, and has no program.
const main = process.argv[1];
const source = main && fs.existsSync(main) ? fs.readFileSync(main, "utf8") : "";

// Programs for Baekjoon read /dev/stdin only on Linux, and otherwise a file of their author's.
if (process.platform !== "linux" && source.includes("/dev/stdin")) {
  const { readFileSync, readFile, createReadStream } = fs;
  const orStdin = (file) => (file === "/dev/stdin" ? 0 : file);
  fs.readFileSync = (file, ...rest) => readFileSync(orStdin(file), ...rest);
  fs.readFile = (file, ...rest) => readFile(orStdin(file), ...rest);
  fs.createReadStream = (file, ...rest) => (orStdin(file) === 0 ? process.stdin : createReadStream(file, ...rest));
  require("module").syncBuiltinESMExports();
  Object.defineProperty(process, "platform", { value: "linux" });
}

// A Node that cannot require an ES module does not know one by its syntax either.
const needsHelp = /\b(from|import|require)[\s(]*["'`](\.|.*\.\w+["'`])/.test(source) || (!process.features.require_module && /^(import|export)\b/m.test(source));
if (needsHelp && fs.existsSync(`${__dirname}/knightcheck_modules.cjs`)) require("./knightcheck_modules.cjs").prepareProgram(fs.realpathSync(main), source);
