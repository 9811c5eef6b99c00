// Loads a file whose top level fails, for driver.js: it lacks a package or a browser, or its demo crashes.
// Each statement that fails is cut out, with every variable that it might have set, and the file is run again. Nothing
// stands in for those, so no answer can rest on a made-up value: to use one throws an error that excuses the solver.
"use strict";
const { realpathSync } = require("fs");
const { pathToFileURL } = require("url");
const vm = require("vm");
const modules = require("./knightcheck_modules.cjs");

const WORD = /[\p{L}_$][\p{L}\d_$]*/gu;
const CHANGED =
  /(?<![\w$.])[\w$]+(?=(\[[^\n=]*\]|\.[\w$]+)*\s*(([-+*/%|&^]|<<|>>>?|\|\||\?\?)?=(?![=>])|\+\+|--|\.(push|unshift|add|set|splice|fill|pop|shift|sort|reverse|delete|clear)\())/g;
// A variable that waits to be filled may be changed under any name.
const BLANK = /^(export\s+)?(const|let|var)\s+[\w$]+\s*=\s*(\[\s*\]|\{\s*\}|new\s|(\[\.\.\.)?Array\b)/;
const HAS_FUNCTION = /=>|\b(function|class)\b/;
const NO_PACKAGE = /Cannot find (?:module|package) '([^'./][^']*)'(?: imported from (.*))?/;

// It has a getter that throws for each variable that was cut out.
const lost = Object.create(null);
// The errors thrown for those, which count even if the solver catches them.
const thrown = [];
const statements = [];

const wordsIn = (text, pattern = WORD) => new Set(text.match(pattern));
const withoutComments = (text) => text.replace(/^\s*\/\/.*|^\s*\/\*[^]*?\*\//gm, "").trim();

function refuse(message) {
  thrown.push(Object.assign(new Error(message), { isForLost: true }));
  throw thrown.at(-1);
}

function compiles(text) {
  const plain = text.replace(/^export\s+default\s/, "void ").replace(/^export\s+(?![{*])/, "").replaceAll("import.meta", "0..a");
  try {
    return Boolean(new vm.Script(`async () => {${plain}\n}`));
  } catch {
    return /^(import|export)\b[^"']*(["'].*["']|^export\s*\{[^}]*\})[^\n]*$/.test(text) || /^export\s*\{[^}]*\}[^\n]*$/.test(text);
  }
}

// Adds the top-level statements of `file`. One ends where it is whole, and the next line does not carry it on.
function split(file, source) {
  const lines = source.split("\n");
  const margin = (line = "") => line.search(/\S/);
  for (let start = 0, end = 1; start < lines.length; end++) {
    const first = lines.slice(start, end).find((line) => line.trim()) ?? "";
    const mayEnd = /^\s*(?!(else|catch|finally)\b)[\p{L}_$]/u.test(lines[end]) && margin(lines[end]) <= margin(first);
    const followsEnd = /[;}]\s*$/.test(lines[end - 1]) && /^[([]/.test(lines[end]) && lines[end - 1].includes(";");
    if (end < lines.length && !mayEnd && !followsEnd) continue;
    const text = lines.slice(start, end).join("\n");
    const code = withoutComments(text);
    if (end < lines.length && !compiles(code)) continue;
    statements.push({ file, line: start + 1, text, code, words: wordsIn(code) });
    start = end;
  }
  for (const sibling of modules.importedBy(file, source)) {
    if (!statements.some((it) => it.file === sibling)) split(sibling, modules.textOf(sibling));
  }
}

// The parser knows which names a statement declares: those that cannot be declared again.
function declaredBy(statement) {
  const { code, words } = statement;
  if (/^import\b(?![.(])/.test(code)) return [...wordsIn(code.replace(/[\w$*]+\s+as\s|^import|(from\s*)?["'][^]*/g, " "))];
  const named = /^(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function|class)[\s*]+([\w$]+)/.exec(code);
  const isOwn = (word) => !compiles(`${code}\n;let ${word}`) && compiles(`let ${word}`);
  const declares = /^(export\s+)?(const|let|var)\b/.test(code) && compiles(code);
  return (statement.names ??= named ? [named[1]] : declares ? [...words].filter(isOwn) : []);
}

// Whether `code` uses `name`, and has no variable or parameter of its own by that name.
function usesOuter(code, name) {
  const word = `(?<![\\w$.])${name.replaceAll("$", "\\$")}(?![\\w$])`;
  const own = `\\b(const|let|var)\\s[^=;]*${word}|${word}([^()]*\\))?\\s*=>|(?<!\\b(if|for|while|switch)\\s*)\\([^()]*${word}[^()]*\\)\\s*\\{`;
  return new RegExp(word).test(code) && !new RegExp(own).test(code);
}

// Cuts out `failed`, and the declarations of what it might have set, itself or through the functions that it uses.
function cut(failed, cause, main) {
  const reached = new Set([failed]);
  const changed = new Set(failed.code.match(/(?<=(?<!console\.\w+)\((?:[^()]*,)?\s*)[\w$]+(?=\s*[,)])/g));
  const isData = (it) => /^[^=]*=\s*[[{]/.test(it.code) && !HAS_FUNCTION.test(it.code);
  const doomed = new Set([failed, ...statements.filter((it) => isData(it) && declaredBy(it).some((name) => changed.has(name)))]);
  changed.clear();
  for (const user of reached) {
    const isUsed = (name) => user.words.has(name);
    const body = user === failed ? user.code : user.code.replace(/^[^=({]*=/, "");
    for (const name of wordsIn(body, CHANGED)) if (usesOuter(body, name)) changed.add(name);
    for (const it of statements) {
      // A method may be added to a class after it is declared.
      const isNamed = declaredBy(it).some(isUsed) || isUsed(/^[\w$.]+\.([\w$]+)\s*=/.exec(it.code)?.[1]);
      if (isNamed && HAS_FUNCTION.test(it.code)) reached.add(it);
      if (BLANK.test(it.code) && declaredBy(it).some((name) => isUsed(name) && usesOuter(body, name))) doomed.add(it);
    }
  }
  statements.filter((it) => declaredBy(it).some((name) => changed.has(name))).forEach((it) => doomed.add(it));
  // An export that is gone would be quietly undefined.
  const exports = (it) => it.words.has("exports") || (it.file !== main && /^export\b/.test(it.code));
  if (changed.has("exports") || [...doomed].some(exports)) throw cause.error;
  for (const statement of doomed) {
    statement.cause ??= cause;
    for (const name of declaredBy(statement)) {
      const use = () => refuse(cause.missing ?? `LoadError: ${name} depends on top-level code that failed with ${cause.error}`);
      for (const holder of [lost, globalThis]) Reflect.defineProperty(holder, name, { get: use, set: use, configurable: true });
    }
  }
}

// The top-level statement, of the innermost file that was loading, in which `error` arose.
function statementOf(error) {
  const names = (file) => [file, pathToFileURL(file).href, realpathSync(file)];
  const [, name, importer] = NO_PACKAGE.exec(error.message) ?? [];
  const isImport = (it) => /^(import|export)\b/.test(it.code) && new RegExp(`["']${name}["'/]`).test(it.code);
  if (importer && !error.isForLost) return statements.find((it) => !it.cause && isImport(it) && names(it.file).includes(importer));
  const files = [...new Set(statements.map((it) => it.file))].flatMap((file) => names(file).map((name) => [name, file]));
  let found;
  for (const frame of String(error.stack).replace(/\?try=\d+/g, "").split("\n").filter((it) => /^\s+at /.test(it))) {
    const [name, file] = files.find(([name]) => frame.includes(`${name}:`)) ?? [];
    if (file) found = [file, parseInt(frame.split(`${name}:`)[1])];
    else if (found && frame.includes("node:internal/modules")) break;
  }
  return found && statements.findLast((it) => it.file === found[0] && it.line <= found[1]);
}

// Runs the file until it loads, and returns its exports.
async function load(main, source, prepare, needsBrowser) {
  const textOf = (file) => statements.filter((it) => it.file === file).map((it) => (it.cause ? `;${it.text.replace(/.+/g, "")}` : it.text)).join("\n");
  const [limit, causes] = [Error.stackTraceLimit, []];
  let exported;
  modules.extendRequire(require("path").dirname(main));
  split(main, source);
  for (Error.stackTraceLimit = Infinity; ; thrown.length = 0) {
    for (const file of new Set(statements.map((it) => it.file))) {
      for (const name of [file, realpathSync(file)]) {
        if (file !== main) modules.texts.set(name, textOf(file));
        delete require.cache[name];
      }
    }
    try {
      exported = await prepare(textOf(main), lost)();
      if (thrown.length) throw thrown[0];
      break;
    } catch (caught) {
      const error = thrown[0] ?? caught;
      const [text, failed] = [String(error), error instanceof Error && statementOf(error)];
      const lacks = NO_PACKAGE.exec(text)?.[1] ?? needsBrowser.exec(text)?.[1];
      const isDerived = error.isForLost && causes.find((it) => it.missing === error.message || (!it.missing && text.includes(it.error)));
      // A file that lacks a name which judges supply is loaded again with that. One that lacks a file is no demo.
      const isFatal = error?.code || error instanceof SyntaxError || (error instanceof ReferenceError && !("KNIGHTCHECK_JUDGE" in process.env));
      // What a cut has broken is not the solver's fault, so the first error is the one to report.
      if (!failed || failed.cause || (!lacks && isFatal) || /^process\.exit/.test(failed.code)) throw error?.code ? error : (causes[0]?.error ?? error);
      const missing = lacks && (needsBrowser.test(text) ? `Cannot find module for \`${lacks}\`, which only a browser has` : `Cannot find module '${lacks}'`);
      causes.push(isDerived || { error, missing });
      cut(failed, causes.at(-1), main);
    }
  }
  Error.stackTraceLimit = limit;
  const functions = statements.filter((it) => !it.cause && HAS_FUNCTION.test(it.code));
  for (const it of statements.filter(({ cause }) => cause && !cause.missing)) {
    const isNeeded = declaredBy(it).some((name) => functions.some(({ code }) => usesOuter(code, name)));
    if (isNeeded || !functions.length) throw it.cause.error;
  }
  if (!functions.length && causes.length) throw causes[0].error;
  return exported;
}

function guarded(f) {
  const checked = (error) => {
    // What was cut out may have set a global, or added a method.
    const cause = statements.find((it) => it.cause?.missing)?.cause;
    const isUndefined = error instanceof ReferenceError || /is not a (function|constructor)/.test(error?.message);
    if (isUndefined && statements.some((it) => it.cause && (it.words.has(/[\w$]+(?= is not)/.exec(error.message)?.[0]) || /^(import|require)[\s(]*["']/.test(it.code)))) {
      error.message += `, perhaps because of this: ${cause?.missing ?? "LoadError: top-level code failed"}`;
    }
    throw thrown[0] ?? error;
  };
  const settled = (answer) => (thrown.length ? checked() : answer);
  return (...parts) => {
    thrown.length = 0;
    try {
      const answer = f(...parts);
      return answer instanceof Promise ? answer.then(settled, checked) : settled(answer);
    } catch (error) {
      return checked(error);
    }
  };
}

// The functions that were cut out. They are listed too, or else a helper could pass for the solver.
function lostFunctions(main) {
  return statements.filter((it) => it.file === main && it.cause && HAS_FUNCTION.test(it.code)).flatMap((it) => {
    const names = [...declaredBy(it), ...(/^window\.(?!on)([\w$]+)\s*=/.exec(it.code)?.slice(1) ?? [])];
    const call = () => refuse(it.cause.missing ?? `LoadError: it depends on top-level code that failed with ${it.cause.error}`);
    return names.map((name) => ({ name, call, fields: [1, -1, [...it.words].join(" "), []] }));
  });
}

// Calls the `method` of a class whose constructor wants values, such as a colour. To use one throws an error.
function withoutArguments(owner, method) {
  const use = () => refuse(`LoadError: it depends on what new ${owner.name}() is given. Write the call with --call`);
  const unknown = new Proxy(() => {}, new Proxy({}, { get: () => use }));
  // A comparison cannot be caught as it happens, so a constructor that tests a parameter is not run.
  let isTested = false;
  for (let it = owner; it?.prototype; it = Object.getPrototypeOf(it)) {
    const [, parameters = "", body = ""] = /(?:constructor|^function[\s\w$]*)\s*\(([^)]*)\)([^]*?)(\n {0,4}\t?\}|$)/.exec(String(it)) ?? [];
    const tests = body.split(/[;\n]/).filter((line) => /[=!]=|[?!]|&&|\|\||\b(if|switch|while|typeof)\b/.test(line));
    isTested ||= tests.some((line) => [...wordsIn(parameters)].some((name) => wordsIn(line).has(name)));
  }
  const make = () => {
    try {
      if (!isTested) return guarded(() => new owner(...Array(owner.length).fill(unknown)))();
    } catch {
      // Any field may then depend on them, so it gets none.
    }
    return new Proxy(Object.create(owner.prototype), { get: (it, key, self) => (key in it ? Reflect.get(it, key, self) : use()) });
  };
  return (...parts) => {
    const instance = make();
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(instance))) {
      const set = (value) => Object.defineProperty(instance, key, { value, writable: true });
      if (value === unknown) Object.defineProperty(instance, key, { get: use, set });
    }
    return guarded(method.bind(instance))(...parts);
  };
}

module.exports = { lost, load, guarded, lostFunctions, withoutArguments };
