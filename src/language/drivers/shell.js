// A `node --require` preload: the input and output functions of the JavaScript shells that golfers use.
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
