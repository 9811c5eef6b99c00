// Runs a JavaScript program once for each case in one process. See src/run/records.rs.
// Node cannot fork, so each case gets a fresh context, with its own globals and its own stand-in for stdin.
"use strict";
const fs = require("fs");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");

// A program that uses one of these could notice the stand-ins, so it gets a real process for each case.
const OBSTACLES = [
  /require(?!\s*[(`]\s*['"`]?(node:)?(fs|readline)['"`]|\.main)/,
  /process(?!\.(argv|stdin|stdout|exit\(|platform))/,
  /console(?!\.(log|error))/,
  /\b(import|set(Timeout|Interval|Immediate)|queueMicrotask|performance|structuredClone|Text[DE]\w+|atob|btoa)\b/,
  /\b(read|readFile|(read|write|open|fstat|stat|writeFile|appendFile)Sync|promises|create\w+Stream|fd)\b/,
];

// A context's globals are slow to look up, so the commonest are made local.
const LOCALS = "Math,Array,Number,String,Object,Set,Map,BigInt,parseInt,Infinity,undefined";

// It ends a program at once, as process.exit does.
const STOP = Symbol("stop");

function send(...fields) {
  const escaped = fields.map((field) => field.replace(/[\x1d\x1e]/g, " ").replaceAll("\n", "\x1f"));
  process.stdout.write(`\x1e${escaped.join("\x1d")}\n`);
}

// One run of the program, and what it has printed.
class Run {
  status = null;
  printed = { stdout: "", stderr: "" };

  constructor(limit) {
    this.limit = limit;
  }

  stop(status) {
    this.status ??= status;
    throw STOP;
  }

  fail(error) {
    if (this.status !== null) return;
    const frames = String(error?.stack ?? error).split("\n");
    this.printed.stderr += frames.filter((frame) => !/node:|knightcheck_fork/.test(frame)).join("\n");
    this.status = 1;
  }

  write(stream, text) {
    if (this.status !== null) throw STOP;
    this.printed[stream] += text;
    if (this.printed[stream].length > this.limit) this.stop(-9);
  }

  globals(path, [input, ...words]) {
    const lines = input === "" ? [] : input.replace(/\n$/, "").split(/\r?\n/);
    const readline = () => lines.shift() ?? null;
    const print = (...values) => this.write("stdout", `${values.map(String).join(" ")}\n`);
    const log = (stream) => (...values) => this.write(stream, `${util.format(...values)}\n`);
    const write = (chunk, _, done) => done(this.write("stdout", chunk.toString()));
    let stdin;
    const readFileSync = (file, options) => {
      if (file !== 0 && file !== "/dev/stdin") return fs.readFileSync(file, options);
      const bytes = Buffer.from(input);
      const encoding = options?.encoding ?? options;
      input = "";
      return typeof encoding === "string" ? bytes.toString(encoding) : bytes;
    };
    const module = { exports: {} };
    const load = (name) => (name.endsWith("fs") ? { __proto__: fs, readFileSync } : require(name));
    return {
      Buffer, readline, print, module,
      prompt: readline,
      alert: (value = "") => print(value),
      console: { log: log("stdout"), error: log("stderr") },
      exports: module.exports,
      require: Object.assign(load, { main: module }),
      __filename: path,
      __dirname: require("path").dirname(path),
      process: {
        argv: [process.execPath, path, ...words],
        // Programs for Baekjoon read /dev/stdin only on the system that judges run.
        platform: "linux",
        stdout: new Writable({ write }),
        exit: (status) => this.stop((status ?? 0) & 255),
        get stdin() {
          return (stdin ??= Readable.from(input === "" ? [] : [Buffer.from(input)], { objectMode: false }));
        },
      },
    };
  }
}

async function main() {
  const [code, path] = process.argv.slice(2);
  const [limit, ...cases] = fs.readFileSync(0, "utf8").trim().split("\n");
  const source = fs.readFileSync(code, "utf8").replace(/^\ufeff/, "").replace(/^#!/, "//");
  if (/\.mjs$/.test(path) || OBSTACLES.some((obstacle) => obstacle.test(source))) {
    return send("-the program needs a process of its own");
  }
  const wrapped = `(({${LOCALS}}) => function () {${source}\n})(globalThis).call(exports)`;
  const script = new vm.Script(wrapped, { filename: path });
  let run;
  process.on("uncaughtException", (error) => run.fail(error));
  send("+");
  for (const line of cases) {
    run = new Run(Number(limit));
    const globals = run.globals(path, JSON.parse(line));
    try {
      script.runInNewContext(Object.assign(globals, { global: globals }), { displayErrors: false });
    } catch (error) {
      run.fail(error);
    }
    // Without timers, all that a program has begun is done by the next turn of the event loop.
    await new Promise(setImmediate);
    send(`=${run.status ?? 0}`, run.printed.stdout, run.printed.stderr);
  }
}

main();
