// Calls JavaScript functions for knightcheck. See src/run/records.rs.
// It defines no global of its own, because golfed code takes every short name.
"use strict";
const fs = require("fs");
const process = require("process");
const vm = require("vm");
const Module = require("module");
const { dirname, resolve } = require("path");
const { pathToFileURL } = require("url");

const [code, givenPath, variables, expression] = process.argv.splice(2);
const path = resolve(givenPath);
const url = pathToFileURL(path).href;
const source = fs.readFileSync(code, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
const exit = process.exit.bind(process);
const HUGE = 1n << 1024n;
// An answer may hold this many items or characters, and more if the requests are long.
const SHORTEST_LIMIT = 1 << 16;

// The solver's scope hands over its bare lambda, and a way to evaluate in it, through this object.
const bridge = (globalThis[Symbol.for("knightcheck")] = {});
const BRIDGE = 'globalThis[Symbol.for("knightcheck")]';
const SHARE_SCOPE = `;${BRIDGE}.evaluate = function () { return eval(arguments[0]) };`;

function writeAll(data) {
  for (let bytes = Buffer.from(data); bytes.length; ) {
    try {
      bytes = bytes.subarray(fs.writeSync(1, bytes));
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

function record(...fields) {
  return `\x1e${fields.map((field) => String(field).replace(/[\x1d\x1e]/g, " ").replace(/\n/g, "\x1f")).join("\x1d")}\n`;
}

function explain(error) {
  const stack = String(error?.stack);
  const lines = [path, url].flatMap((file) => /^\d+/.exec(stack.split(`${file}:`)[1] ?? "") ?? []);
  const line = error?.sourceLine ?? lines[0];
  const message = error instanceof Object && !(error instanceof Error) ? require("util").inspect(error) : String(error);
  return message.slice(0, 500) + (line ? ` (line ${line})` : "");
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// The source with its last statement kept, if that is a bare lambda. The parser judges each place it could start.
function keepingBareLambda() {
  const starts = /(?<=^|[;}\n])[ \t]*(?=(async\s*)?(function[\s*]*\(|[\p{L}_$][\p{L}\d_$]*\s*=>|\(.*\)\s*=>))/gu;
  for (const { index } of [...source.matchAll(starts)].reverse()) {
    const [head, tail] = [source.slice(0, index), source.slice(index)];
    const continuesHead = /([=,(?:&|]|=>|\bdefault)$/.test(head.replace(/^\s*\/\/.*/gm, "").trimEnd());
    if (!continuesHead && attempt(() => new vm.Script(`0,${tail}`))) return `${head};${BRIDGE}.bare=${tail}`;
  }
  return source;
}

// Runs in Node's loader: serves `text` as the module at `url`, whatever the file's name and contents.
function loaderHooks(url, text) {
  return {
    resolve: (name, context, next) => (name === url ? { url, shortCircuit: true } : next(name, context)),
    load: (name, context, next) => (name === url ? { format: "module", source: text, shortCircuit: true } : next(name, context)),
  };
}

function prepareModule() {
  const text = `${keepingBareLambda()}\n${SHARE_SCOPE}`;
  if (Module.registerHooks) {
    Module.registerHooks(loaderHooks(url, text));
  } else if (Module.register) {
    const hooks = `export const { resolve, load } = (${loaderHooks})(...${JSON.stringify([url, text])})`;
    Module.register(`data:text/javascript,${encodeURIComponent(hooks)}`);
  }
  return async () => {
    try {
      return await import(url);
    } catch (error) {
      // Node tells where a module's syntax is wrong only when it reports the error itself.
      if (error instanceof SyntaxError) {
        const check = require("child_process").spawnSync(process.execPath, ["--input-type=module", "--check"], { input: text });
        error.sourceLine = /\[stdin\]:(\d+)/.exec(check.stderr)?.[1];
      }
      throw error;
    }
  };
}

// Compiles the source, and returns a function that runs it and gives its exports.
function prepare() {
  const module = Object.assign(new Module(path), { filename: path, parent: require.main });
  const commonJs = { require: Module.createRequire(path), module, exports: module.exports };
  Object.assign(globalThis, commonJs, { __filename: path, __dirname: dirname(path) });
  if ("KNIGHTCHECK_JUDGE" in process.env) require("./knightcheck_judge.cjs")(source, commonJs.require);
  const options = { filename: path, importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  bridge.evaluate = (text) => vm.runInThisContext(text);
  const asScript = (text) => {
    const script = new vm.Script(text, options);
    return () => {
      const value = script.runInThisContext({ displayErrors: false });
      bridge.bare ??= value;
      return module.exports;
    };
  };
  // Only a function's body may hold a top-level `return`.
  const asBody = () => {
    const body = vm.compileFunction(SHARE_SCOPE + source, [], options);
    return () => {
      body.call(module.exports);
      return module.exports;
    };
  };
  const mayBeModule = /\b(import|export|await)\b/.test(source);
  if (mayBeModule && path.endsWith(".mjs")) return prepareModule();
  try {
    return asScript(source);
  } catch (error) {
    const run = attempt(() => asScript(keepingBareLambda())) ?? attempt(asBody);
    if (run) return run;
    return mayBeModule ? prepareModule() : () => Promise.reject(error);
  }
}

const textOf = (f) => Function.prototype.toString.call(f);

// The parameter list, without whatever is nested or quoted in it.
function outerParameters(text) {
  if (/^[^(]*=>/.test(text)) return text.split("=>")[0].replace("async", "");
  let depth = 0;
  let outer = "";
  for (const [token] of text.slice(text.indexOf("(")).matchAll(/(["'`])(?:\\.|(?!\1).)*\1|[^]/g)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    else if (depth === 1 && token.length === 1) outer += token;
    if (depth === 0) break;
  }
  return outer;
}

function describe(name, f, call = f, needsInstance = false) {
  const text = textOf(f);
  const parameters = outerParameters(text);
  const takesAny = parameters.includes("...") || /\barguments\b/.test(text);
  const names = parameters.trim() ? parameters.split(",").map((it) => it.split("=")[0].trim()) : [];
  // A default beside a required parameter is the author's own: to fill it in could hide a bug in it.
  const most = takesAny ? -1 : f.length || names.length;
  // The function's own name, in its heading, is not one that it uses.
  const body = /^[^(]*=>/.test(text) ? text : text.slice(text.indexOf("("));
  const used = new Set(body.match(/[\p{L}_$][\p{L}\d_$]*/gu));
  // Golfed code declares its variables as parameters that no caller gives. Their names are single letters.
  const least = Math.max(Math.min(1, f.length), names.slice(0, f.length).findLastIndex((it) => it.length !== 1) + 1);
  return { name, f, call, needsInstance, fields: [least, most, [...used].join(" "), names] };
}

// The arguments with which the file itself makes an object, as in `new Board(8)`, if they are plain numbers.
function numbersGivenTo(name) {
  const made = [...source.matchAll(/\bnew\s+([\w$]+)\(([\d\s,]*)\)/g)].find((match) => match[1] === name);
  return made && (made[2].match(/\d+/g) ?? []).map(Number);
}

function ownFunctions(exported) {
  const found = new Map();
  const isOwn = (f) => typeof f === "function" && (source.includes(textOf(f)) || /^bound ./.test(f.name));
  const add = (name, f, ...more) => {
    found.set(f, describe(name, f, ...more));
  };
  const members = (holder) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder))
      .filter(([key, { value }]) => isOwn(value) && !/^(_|constructor$)/.test(key))
      .map(([key, { value }]) => [key, value]);
  const addMembers = (title, holder, self) => {
    for (const [key, f] of members(holder)) {
      if (!found.has(f) && !isClass(f)) add(title ? `${title}.${key}` : key, f, (...parts) => f.apply(self(), parts), holder.constructor?.prototype === holder);
    }
  };
  const isClass = (f) => /^class\b/.test(textOf(f)) || members(f.prototype ?? {}).length > 0;
  const isPlainObject = (value) => value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

  // A scope cannot be listed, so every word of the source is looked up in it.
  const words = new Set(source.match(/[\p{L}_$][\p{L}\d_$]*/gu));
  const named = Array.from(words, (word) => [word, attempt(() => bridge.evaluate(word))]);
  const exports = [["default", exported], ...Object.entries(exported ?? {})];
  for (const [key, value] of [...named, ...exports, ["", bridge.bare]]) {
    if (!isOwn(value)) continue;
    const name = key && key !== "default" ? key : value.name.replace(/^(default|bare)$/, "");
    if (isClass(value)) {
      addMembers(name, value, () => value);
      const numbers = name === "Solution" || value.length === 0 ? [] : numbersGivenTo(name);
      if (numbers) addMembers(name, value.prototype, () => new value(...numbers));
    } else if (!found.has(value) || (key && key === value.name) || (key !== "default" && exported?.[key] === value)) {
      // The exported name is the best. A method of module.exports may reach its fellows through `this`.
      add(name, value, exported?.[key] === value ? value.bind(exported) : value);
    }
  }
  for (const [key, value] of [...named, ...exports]) {
    if (isPlainObject(value)) addMembers(key === "default" ? "" : key, value, () => value);
  }
  // What a helper made, as in `f = memoize(...)`, stands where it is assigned.
  const place = ({ name, f }) => {
    const assignment = new RegExp(`(?<![\\w$.])${name.replace(/\W/g, "\\$&")}\\s*=(?![=>])`);
    const start = name ? source.indexOf(textOf(f)) : source.lastIndexOf(textOf(f));
    return name && !name.includes(".") && f.name !== name ? Math.max(start, source.search(assignment)) : start;
  };
  return [...found.values()].sort((a, b) => place(a) - place(b));
}

function callExpression(exported) {
  const hasName = (f) => Boolean(f.name) && attempt(() => bridge.evaluate(f.name)) === f;
  const bare = [bridge.bare, exported, exported?.default].find((f) => typeof f === "function" && !hasName(f));
  const given = { ...(exported instanceof Object && exported), ...(bare && { f: bare }) };
  const names = Object.keys(given).filter((name) => attempt(() => new vm.Script(`(${name}) => 0`)));
  const maker = bridge.evaluate(`(${names}) => (${variables}) => (${expression}\n)`);
  const described = describe("", maker(...names.map((name) => given[name])));
  described.fields[0] = described.f.length;
  return described;
}

// A function of the indices of the table that `expression` gives. It is evaluated when it is first needed.
function tableOf(expression) {
  let table;
  const item = (part, index) => (part instanceof Map ? part.get(index) : part[index]);
  return (...indices) => indices.reduce(item, (table ??= bridge.evaluate(expression)));
}

function revive(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(revive);
  if (value.record) return Object.fromEntries(revive(value.record));
  if (value.set) return new Set(revive(value.set));
  if (value.bytes) return Buffer.from(value.bytes);
  return value.big ? BigInt(value.big) : revive(Object.values(value)[0]);
}

// Whether a field of a record is a number, a string, or a few of those. A link to another node is not.
function isFlat(field, owner) {
  const isSimple = (value) => typeof value === "number" || typeof value === "string";
  if (typeof field !== "object" || field === null) return isSimple(field);
  return String(Object.keys(field)) !== String(Object.keys(owner)) && Object.values(field).every(isSimple);
}

function show(answer, limit) {
  let room = limit;
  const text = (value) => {
    if (--room < 0) throw new RangeError("the answer is too long, or endless");
    if (value === undefined || value === null) return "";
    if (typeof value === "number") return String(Number.isInteger(value) ? BigInt(value) : value);
    if (typeof value === "bigint") return -HUGE < value && value < HUGE ? String(value) : "<a huge integer>";
    if (typeof value === "function") return "<function>";
    if (typeof value === "object" && !(value instanceof String) && value[Symbol.iterator]) return `[${Array.from(value, text)}]`;
    if (typeof value === "object" && [undefined, Object.prototype.toString].includes(value.toString)) {
      const fields = Object.entries(value).filter(([, field]) => value === answer || isFlat(field, value));
      return `{${fields.map(([key, field]) => `${key}:${text(field)}`)}}`;
    }
    const whole = String(value);
    const shown = whole.length <= room ? whole : `${whole.slice(0, 100)}...`;
    room -= shown.length;
    return shown;
  };
  return text(answer);
}

async function serve(functions, requests) {
  const [first, ...lines] = requests.trimEnd().split("\n");
  const flushEvery = Number(first) || 1;
  const limit = SHORTEST_LIMIT + 16 * lines.reduce((longest, line) => Math.max(longest, line.length), 0);
  const isTagged = requests.includes('{"');
  const [isTimed, now, times] = ["KNIGHTCHECK_TIME" in process.env, process.hrtime.bigint, []];
  for (let start = 0; start < lines.length; start += flushEvery) {
    let records = "";
    for (const call of JSON.parse(`[${lines.slice(start, start + flushEvery)}]`)) {
      try {
        const parts = isTagged ? revive(call.slice(2)) : call.slice(2);
        const solve = functions[call[0]];
        const began = isTimed && now();
        let answer = call[1] ? parts.reduce((f, part) => f(part), solve) : solve(...parts);
        if (answer instanceof Promise) answer = await answer;
        if (isTimed) times.push(now() - began);
        records += Number.isSafeInteger(answer) ? `\x1e=${answer}\n` : record(`=${show(answer, limit)}`);
      } catch (error) {
        records += record(`!${explain(error)}`);
      }
    }
    writeAll(records);
  }
  if (isTimed) writeAll(record(`#${times.slice(1).reduce((sum, time) => sum + time, 0n)}`));
}

async function main() {
  // Unbuffered, so that nothing is lost before a hang and endless printing cannot fill the memory.
  process.stdout.write = (data, ...rest) => {
    writeAll(data);
    if (typeof rest.at(-1) === "function") process.nextTick(rest.at(-1));
    return true;
  };
  process.exit = (status) => {
    throw new Error(`process.exit(${status ?? ""}) was called`);
  };
  // An error in a timer or a stream that the source started belongs to no call.
  process.on("uncaughtException", (error) => console.error(explain(error)));
  // Node's warnings about the means of loading are not the solver's.
  process.removeAllListeners("warning");
  const run = prepare();
  const requests = fs.readFileSync(0, "utf8");
  fs.closeSync(0);
  fs.openSync(require("os").devNull, "r");
  let found;
  let listed = [];
  const linesOf = (variable) => process.env[variable]?.split("\n").filter(Boolean) ?? [];
  try {
    const exported = await run();
    linesOf("KNIGHTCHECK_SETUP").forEach((line) => bridge.evaluate(line));
    found = ownFunctions(exported);
    // A language of the user's may have this driver alone.
    const outline = "KNIGHTCHECK_OUTLINE" in process.env && attempt(() => require("./knightcheck_engine.cjs"));
    if (outline) listed = outline(source, bridge.evaluate, found);
    if (expression !== undefined) found = [callExpression(exported)];
  } catch (error) {
    return writeAll(record(`-${explain(error)}`));
  }
  listed.push(...found.map(({ name, fields }) => [`@${name}`, ...fields]), [`+${process.execPath}`]);
  writeAll(listed.map((fields) => record(...fields)).join(""));
  await serve([...found.map(({ call }) => call), ...linesOf("KNIGHTCHECK_TABLES").map(tableOf)], requests);
}

main().then(
  () => exit(0),
  (error) => {
    console.error(error);
    exit(1);
  },
);
