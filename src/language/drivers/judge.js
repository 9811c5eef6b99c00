// What online judges give a JavaScript function without being asked. driver.js loads it.
"use strict";

// The methods are those of the package @datastructures-js/queue, which LeetCode supplies.
class Queue {
  #items;
  #head = 0;

  constructor(items = []) { this.#items = items; }
  static fromArray(items) { return new Queue(items); }
  enqueue(item) { this.#items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.#items[this.#head++]; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#items[this.#head]; }
  back() { return this.isEmpty() ? null : this.#items.at(-1); }
  size() { return this.#items.length - this.#head; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.#items.slice(this.#head); }
  clone() { return new Queue(this.toArray()); }
  clear() { this.#head = this.#items.length; }
}

// Each is loaded only if the solver names it and it is installed.
const LIBRARIES = [
  [/\b_[.(]/, (load) => ({ _: load("lodash") })],
  [/\bDeque\b/, (load) => load("@datastructures-js/deque")],
  [/PriorityQueue\b/, (load) => load("@datastructures-js/priority-queue")],
];

// `load` is the solver's own `require`.
module.exports = (source, load) => {
  globalThis.Queue = Queue;
  for (const [use, globals] of LIBRARIES) {
    try {
      if (use.test(source)) Object.assign(globalThis, globals(load));
    } catch {
      // The solver then fails on the name, and the report says what to install.
    }
  }
};
