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
const NEEDS_A_BROWSER =
  /^ReferenceError: (document|window|(local|session)Storage|alert|prompt|confirm|Audio|Image|HTML\w*Element|customElements|requestAnimationFrame|jQuery|\$) is not defined/;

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
  const stack = String(error?.stack).replace(/\?try=\d+/g, "");
  const lines = [path, url].flatMap((file) => stack.split(`${file}:`).slice(1).flatMap((rest) => /^\d+/.exec(rest) ?? []));
  const count = (line) => lines.filter((other) => other === line).length;
  // The stack may run out in any helper, but the recursive call fills the trace.
  if (stack.includes("Maximum call stack")) lines.sort((a, b) => count(b) - count(a));
  const line = error?.sourceLine ?? lines[0];
  const text = error instanceof Object && !(error instanceof Error) ? require("util").inspect(error) : String(error);
  const message = text.replace(NEEDS_A_BROWSER, "Error: Cannot find module for `$1`, which only a browser has");
  const [, file, number] = /^ +at .*knightcheck_mirror.*[\\/]([^\\/:]+):(\d+)/m.exec(stack) ?? [];
  const place = file && !path.endsWith(file) ? `, in ${file}:${number}` : "";
  return message.slice(0, 500) + place + (line ? ` (line ${line})` : "");
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// Another driver file. A language of the user's may have this driver alone.
const part = (name) => attempt(() => require(`./knightcheck_${name}.cjs`));

// The source with its last bare lambda kept. The parser judges each place it could start.
function keepingBareLambda(source) {
  const starts = /(?<=^|[;}\n])[ \t]*(?=(async\s*)?(function[\s*]*\(|[\p{L}_$][\p{L}\d_$]*\s*=>|\(.*\)\s*=>))/gu;
  for (const { index } of [...source.matchAll(starts)].reverse()) {
    const [head, tail] = [source.slice(0, index), source.slice(index)];
    const continuesHead = /([=,(?:&|]|=>|\bdefault)$/.test(head.replace(/^\s*\/\/.*/gm, "").trimEnd());
    // A lambda in a block or a string leaves a head that is not whole. A module's head cannot be tried so.
    const isOutermost = () => /\b(import|export)\b/.test(head) || attempt(() => vm.compileFunction(head));
    if (!continuesHead && attempt(() => new vm.Script(`0,${tail}`)) && isOutermost()) return `${head};${BRIDGE}.bare=${tail}`;
  }
  return source;
}

function prepareModule(source) {
  const text = `${keepingBareLambda(source)}\n${SHARE_SCOPE}`;
  const load = part("modules")?.importer(path, text) ?? (() => import(`data:text/javascript,${encodeURIComponent(text)}`));
  return async () => {
    try {
      return await load();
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

// Compiles the source, and returns a function that runs it and gives its exports. `lost` is given for a second try,
// and hides the variables that the first one left behind.
function prepare(source, lost) {
  const module = Object.assign(new Module(path), { filename: path, parent: require.main });
  const commonJs = { require: Module.createRequire(path), module, exports: module.exports };
  Object.assign(globalThis, commonJs, { __filename: path, __dirname: dirname(path) });
  if ("KNIGHTCHECK_JUDGE" in process.env) require("./knightcheck_judge.cjs")(source, commonJs.require);
  if (/\brequire\s*\(\s*["'`](\.|.*\.\w+["'`])/.test(source)) part("modules")?.extendRequire(dirname(path));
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
  const asBody = (text) => {
    const body = vm.compileFunction((/^\s*["']use strict/.test(source) ? '"use strict"' : "") + SHARE_SCOPE + text, [], { ...options, contextExtensions: lost ? [lost] : [] });
    return () => {
      body.call(module.exports);
      return module.exports;
    };
  };
  const mayBeModule = /\b(import|export|await)\b/.test(source);
  if (mayBeModule && path.endsWith(".mjs")) return prepareModule(source);
  try {
    if (lost) return asBody(keepingBareLambda(source));
    // Golfed code may set its helpers after its lambda, which is then not the script's last value.
    const startsBare = /^(\s*\/\/.*\n)*\s*([\p{L}_$]+|\([^()]*\))\s*=>/u.test(source);
    return asScript(startsBare ? keepingBareLambda(source) : source);
  } catch (error) {
    const run = attempt(() => !lost && asScript(keepingBareLambda(source))) || attempt(() => asBody(source));
    if (run) return run;
    return mayBeModule ? prepareModule(source) : () => Promise.reject(error);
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
  const [found, wantArguments] = [new Map(), new Map()];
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
      else wantArguments.set(value, name);
    } else if (!found.has(value) || (key && key === value.name) || (key !== "default" && exported?.[key] === value)) {
      // The exported name is the best. A method of module.exports may reach its fellows through `this`.
      add(name, value, exported?.[key] === value ? value.bind(exported) : value);
    }
  }
  for (const [key, value] of [...named, ...exports]) {
    if (isPlainObject(value)) addMembers(key === "default" ? "" : key, value, () => value);
  }
  // A class that wants arguments is mostly a node or a queue, whose methods would only crowd out the solver.
  const hasOthers = [...found.values()].some(({ fields: [, most] }) => most);
  for (const [owner, title] of wantArguments) {
    for (const [key, f] of members(owner.prototype)) {
      const salvage = /knight/i.test(hasOthers ? key : `${title}.${key}`) && part("salvage");
      if (salvage) add(`${title}.${key}`, f, salvage.withoutArguments(owner, f), true);
    }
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

// The value of `expression`. It may begin with a name that is only exported, as in what TypeScript becomes.
function valueOf(expression) {
  const [name] = /^[\w$]*/.exec(expression);
  const isOnlyExported = source.includes(`exports.${name} =`) && attempt(() => bridge.evaluate(`typeof ${name}`)) === "undefined";
  return bridge.evaluate(isOnlyExported ? `module.exports.${expression}` : expression);
}

// A function of the indices of the table that `expression` gives. It is evaluated when it is first needed.
function tableOf(expression) {
  let table;
  const item = (part, index) => (part instanceof Map ? part.get(index) : part[index]);
  return (...indices) => indices.reduce(item, (table ??= valueOf(expression)));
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
        const out = isTagged ? call.findIndex((it) => it?.out) : -1;
        if (out >= 0 && !Array.isArray(answer)) answer = parts[out - 2];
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
  const run = prepare(source);
  const requests = fs.readFileSync(0, "utf8");
  fs.closeSync(0);
  fs.openSync(require("os").devNull, "r");
  let found, salvage;
  let listed = [];
  const linesOf = (variable) => process.env[variable]?.split("\n").filter(Boolean) ?? [];
  try {
    let exported;
    try {
      exported = await run();
    } catch (error) {
      if (!(salvage = part("salvage"))) throw error;
      exported = await salvage.load(path, source, prepare, NEEDS_A_BROWSER);
    }
    linesOf("KNIGHTCHECK_SETUP").forEach(valueOf);
    found = ownFunctions(exported);
    const outline = "KNIGHTCHECK_OUTLINE" in process.env && part("engine");
    if (outline) listed = outline(source, valueOf, found, salvage?.lost ?? {});
    found.push(...(salvage?.lostFunctions(path) ?? []));
    if (expression !== undefined) found = [callExpression(exported)];
  } catch (error) {
    return writeAll(record(`-${explain(error)}`));
  }
  listed.push(...found.map(({ name, fields }) => [`@${name}`, ...fields]), [`+${process.execPath}`]);
  writeAll(listed.map((fields) => record(...fields)).join(""));
  const functions = [...found.map(({ call }) => call), ...linesOf("KNIGHTCHECK_TABLES").map(tableOf)];
  await serve(salvage ? functions.map(salvage.guarded) : functions, requests);
}

main().then(
  () => exit(0),
  (error) => {
    console.error(error);
    exit(1);
  },
);
