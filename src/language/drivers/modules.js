// Finds and loads a project's modules as a bundler would: without an extension, by a folder's index, as TypeScript,
// or as an ES module that no package.json declares. A style sheet or an image is only its name.
"use strict";
const fs = require("fs");
const Module = require("module");
const { dirname, join, resolve } = require("path");
const { fileURLToPath, pathToFileURL } = require("url");
const vm = require("vm");

const ASSET = /\.(css|s[ac]ss|less|png|jpe?g|gif|svg|webp|avif|ico|mp3|wav|ogg|woff2?|[ot]tf)(\?\w+)?$/i;
const EXTENSIONS = [".js", ".ts", ".mjs", ".cjs", ".json"];
// An import of this, with JSON after it, tells the loader's thread what to serve.
const ORDER = "knightcheck:";

// What to run in place of a file's own text, by its path.
const texts = new Map();
// Node keeps an ES module for ever, so each further try at loading gets addresses of its own.
let tries = 0;
// Node knows a converted TypeScript program by its place in the build folder.
let home;

const textOf = (file) => texts.get(file) ?? fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
const isFile = (file) => fs.existsSync(file) && fs.statSync(file).isFile();

// The project's file that `name` stands for in the file `importer`.
function find(name, importer) {
  if (!/^\.\.?(\/|$)/.test(name) || importer.includes("node_modules")) return undefined;
  const base = resolve(home && importer.endsWith("knightcheck_source.js") ? home : dirname(importer), name);
  // TypeScript names a sibling by the JavaScript that it will become.
  const typed = base.replace(/\.([cm]?)js$/, ".$1ts");
  const files = [base, typed, ...[base, join(base, "index")].flatMap((stem) => EXTENSIONS.map((it) => stem + it))];
  // JavaScript beside TypeScript of the same name is an old build of it.
  const source = /\.[cm]?ts$|solver$/.test(importer) || home ? [typed, `${base}.ts`] : [];
  return [...source, ...files].find(isFile);
}

// The project's scripts that `text` imports.
function importedBy(file, text) {
  const names = Array.from(text.matchAll(/\b(?:from|import|require)[\s(]*["'`](\.[^"'`\n]*)/g), (it) => it[1]);
  return names.map((name) => find(name, file)).filter((it) => /\.[cm]?[jt]s$/.test(it));
}

function isModule(text) {
  if (!/\b(import|export)\b/.test(text)) return false;
  try {
    return !vm.compileFunction(text.replace(/^#!/, "//"));
  } catch {
    return true;
  }
}

// Reads what typescript.js has converted. Its paths start from the solver's `folder`.
function readSiblings(folder) {
  const list = join(__dirname, "knightcheck_siblings.json");
  if (home || !isFile(list)) return;
  const built = JSON.parse(fs.readFileSync(list, "utf8"));
  home = folder ?? built.home;
  for (const [name, text] of built.siblings) texts.set(resolve(home, name), text);
}

let isExtended = false;
function extendRequire(folder) {
  readSiblings(folder);
  if (isExtended) return;
  isExtended = true;
  const [load, plain] = [Module._load, Module._extensions[".js"]];
  Module._load = (name, parent, ...rest) => (ASSET.test(name) ? name : load(find(name, parent?.filename ?? "") ?? name, parent, ...rest));
  // Node takes any extension that it does not know for this one.
  Module._extensions[".js"] = Module._extensions[".ts"] = (module, file) => (texts.has(file) ? module._compile(texts.get(file), file) : plain(module, file));
  // Node would follow a link, to a path under which no text is known.
  for (const [file, text] of [...texts]) if (isFile(file)) texts.set(fs.realpathSync(file), text);
}

const served = (text) => ({ url: `data:text/javascript,${encodeURIComponent(text)}`, shortCircuit: true });
const addressOf = (file) => ({ url: pathToFileURL(file).href + (tries ? `?try=${tries}` : ""), shortCircuit: true });
let entry;

// They may run in a thread of their own, where `next` gives a promise.
const hooks = {
  resolve(name, context, next) {
    if (name.startsWith(ORDER)) {
      let given;
      [entry, tries, home, given] = JSON.parse(name.slice(ORDER.length));
      given.forEach(([file, text]) => texts.set(file, text));
      return addressOf(entry);
    }
    if (!context.parentURL?.startsWith("file:") || ![...context.conditions].includes("import")) return next(name, context);
    if (ASSET.test(name)) return served(`export default ${JSON.stringify(name)}`);
    const file = find(name, fileURLToPath(context.parentURL));
    return file ? addressOf(file) : next(name, context);
  },
  load(url, context, next) {
    const file = url.startsWith("file:") && fileURLToPath(url);
    const isImported = [...(context.conditions ?? ["import"])].includes("import");
    if (!file || !isImported || (file !== entry && file.includes("node_modules"))) return next(url, context);
    const source = file.endsWith(".json") ? `export default JSON.parse(${JSON.stringify(textOf(file))})` : textOf(file);
    return file === entry || isModule(source) ? { format: "module", source, shortCircuit: true } : next(url, context);
  },
};

let isRegistered = false;
// A function that imports `text` as the ES module at `file`, whatever the file's name and contents.
function importer(file, text, folder = dirname(file)) {
  extendRequire(folder);
  if (!isRegistered && Module.registerHooks) {
    Module.registerHooks(hooks);
  } else if (!isRegistered && Module.register) {
    const own = JSON.stringify(pathToFileURL(__filename).href);
    Module.register(served(`import own from ${own}; export const { resolve, load } = own.hooks`).url);
  }
  const order = JSON.stringify([file, isRegistered ? ++tries : 0, home, [...texts, [file, text]]]);
  isRegistered = true;
  return () => import(Module.register || Module.registerHooks ? ORDER + order : pathToFileURL(file).href);
}

function prepareProgram(file, text) {
  extendRequire();
  if (isModule(text)) Module.runMain = importer(file, text);
}

module.exports = { texts, textOf, importedBy, extendRequire, hooks, importer, prepareProgram };
