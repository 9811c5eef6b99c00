// Turns TypeScript into JavaScript with every line at its own number. Types are dropped, and never checked.
"use strict";
const fs = require("fs");
const Module = require("module");
const path = require("path");
const { importedBy } = require("./knightcheck_modules.cjs");

const [from, to, home] = process.argv.slice(2);

function fail(message) {
  console.error(message);
  process.exit(1);
}

// The compiler of the solver's project, or else the one behind `tsc` on the PATH.
function findCompiler() {
  const commands = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "tsc"));
  const beside = commands.filter(fs.existsSync).map((it) => path.join(fs.realpathSync(it), "../../lib/typescript.js"));
  for (const name of ["typescript", ...beside]) {
    try {
      const compiler = Module.createRequire(path.join(home, "solver"))(name);
      if (compiler.transpileModule) return compiler;
    } catch {
      // The next place may have it.
    }
  }
  return null;
}

// Moves each line of `code` to the line of the source that it came from.
function realigned(ts, code, sourceMap) {
  // A line break inside a template string is part of its value.
  const [tree, inTemplates] = [ts.createSourceFile("code.js", code, ts.ScriptTarget.Latest), new Set()];
  const lineAt = (place) => tree.getLineAndCharacterOfPosition(place).line;
  (function visit(node) {
    if (ts.isTemplateLiteral(node)) for (let line = lineAt(node.getStart(tree)); line < lineAt(node.end); ) inTemplates.add(++line);
    ts.forEachChild(node, visit);
  })(tree);
  const map = new Module.SourceMap(sourceMap);
  const lines = [""];
  code.split("\n").forEach((line, number) => {
    if (inTemplates.has(number)) return lines.push(line);
    const wanted = map.findEntry(number, line.search(/\S|$/)).originalLine ?? 0;
    while (lines.length <= wanted) lines.push("");
    lines[lines.length - 1] += line;
  });
  return lines.join("\n");
}

function byCompiler(ts, from, source) {
  const compilerOptions = { target: "es2020", module: "commonjs", esModuleInterop: true, sourceMap: true, removeComments: true, newLine: "lf" };
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(source, { compilerOptions, reportDiagnostics: true });
  for (const { file, start, messageText } of diagnostics.filter((it) => it.file)) {
    fail(`${from}:${file.getLineAndCharacterOfPosition(start).line + 1}: error: ${ts.flattenDiagnosticMessageText(messageText, " ")}`);
  }
  return realigned(ts, outputText.replace(/\/\/# sourceMappingURL=.*$/, ""), JSON.parse(sourceMapText));
}

function byNode(from, source) {
  if (!Module.stripTypeScriptTypes) fail("TypeScript needs Node 22.13 or later, or its compiler: npm install -g typescript@5");
  process.removeAllListeners("warning");
  try {
    return Module.stripTypeScriptTypes(source);
  } catch (error) {
    return fail(`${from}: error: ${error.message}`);
  }
}

const compiler = findCompiler();
function converted(file) {
  const source = fs.readFileSync(file, "utf8").replace(/^\ufeff?#!.*/, "");
  if (compiler) return byCompiler(compiler, file, source);
  return /\.[cm]?ts$/.test(file) ? byNode(file, source) : source;
}

// The files that it imports are converted now, since the compiler is too slow to start for each run.
const code = converted(from);
const siblings = new Map();
(function visit(file, text) {
  for (const sibling of importedBy(file, text)) {
    const name = path.relative(home, sibling);
    if (!siblings.has(name)) visit(sibling, siblings.set(name, converted(sibling)).get(name));
  }
})(path.join(home, "solver"), code);
fs.writeFileSync(to, code);
fs.writeFileSync("knightcheck_siblings.json", JSON.stringify({ home, siblings: [...siblings] }));
