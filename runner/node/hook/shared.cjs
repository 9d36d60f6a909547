// What the runners share: the request, and the files in which a run leaves its report and its state.
'use strict';
// Tests may replace these functions, and leave them so.
const { existsSync, readFileSync, readdirSync, renameSync, writeFileSync } = require('fs');
const { stringify } = JSON;
const path = require('path');

const request = require('./request.json'); // type request in request.go
const states = path.join(__dirname, 'states');
const id = `${Date.now()}-${process.pid}.json`;
const files = new Set(request.files.map((file) => path.resolve(file)));

// A script may start several runners, which their arguments tell apart.
const seedKey = process.argv.slice(2).join(' ');

function write(folder, value) {
  const partial = path.join(__dirname, id);
  writeFileSync(partial, stringify(value));
  renameSync(partial, path.join(folder, id));
}

// begin starts a run. As the process exits, it calls collect, which returns the report and these:
//   finished    the runner got to its end
//   red         the report has a failure
//   files       the test files that ran
//   problem, stopsEarly, isolated and seed, as in type state in read.go
function begin(name, collect) {
  restoreEnvironment();
  write(states, { problem: `${name} was killed, or crashed, before it could report`, status: 1 });
  let uncaught;
  process.on('uncaughtExceptionMonitor', (error) => {
    uncaught = { error, fatal: process.listenerCount('uncaughtException') === 0 };
  });
  atExit((status) => {
    const run = collect();
    if (!run.finished) run.problem = `${name} exited with status ${status} before it finished`;
    if (uncaught && uncaught.fatal) run.problem = `${name} crashed: ${describe(uncaught.error)}`;
    if (status !== 0 && !run.red && !run.problem) run.problem = `${name} exited with status ${status}, but no test failed`;
    const { problem, stopsEarly, isolated, seed } = run;
    const ran = request.narrow || request.continues ? run.files.map((file) => path.resolve(file)) : [];
    status = problem ? status || 1 : steer(status, ran);
    write(path.join(__dirname, 'reports'), run.report);
    write(states, { problem, stopsEarly, isolated, status, ran, seedKey, seed: seed === undefined ? '' : String(seed) });
    return status;
  });
}

// restoreEnvironment keeps the hook from the tests, and from any runner that they start.
function restoreEnvironment() {
  const env = process.env;
  env.NODE_OPTIONS = (env.NODE_OPTIONS || '').split(request.option).join('');
  if (!env.NODE_OPTIONS) delete env.NODE_OPTIONS;
  if (env.PATH) env.PATH = env.PATH.replace(request.shims + path.delimiter, '');
}

// steer returns the exit status that takes the rest of a script as far as a rerun needs it.
function steer(status, ran) {
  if (!request.rerun || !request.continues) return status;
  const others = readdirSync(states).flatMap((name) => JSON.parse(readFileSync(path.join(states, name), 'utf8')).ran || []);
  const done = new Set([...ran, ...others]);
  if (request.toEnd || [...files].some((file) => !done.has(file) && existsSync(file))) return 0;
  return request.narrow ? 1 : status;
}

// atExit calls end once, after every other listener, some of which set the status. It returns the status to exit with.
function atExit(end) {
  let status;
  const settle = (code) => (status = status === undefined ? end(Number(code || 0)) : status);
  // A test may emit the event itself, so each listener checks that the process is ending.
  const first = () => {
    const { reallyExit } = process; // a listener may call process.exit, which skips the others
    if (process._exiting) process.reallyExit = (code) => reallyExit.call(process, settle(code));
  };
  const last = (code) => {
    if (process._exiting) process.exitCode = settle(process.exitCode === undefined ? code : process.exitCode);
  };
  const listen = () => process.off('exit', first).prependListener('exit', first).off('exit', last).on('exit', last);
  listen();
  process.on('newListener', (event, listener) => {
    if (event === 'exit' && listener !== first && listener !== last) Promise.resolve().then(listen);
  });
}

// describe returns an error's message and stack.
function describe(error) {
  if (!error || typeof error !== 'object') return String(error);
  const message = String(error.message || '');
  const stack = String(error.stack || '');
  return stack.includes(message.trim()) ? stack || message : `${message}\n${stack}`;
}

// JestReport builds a report in Jest's JSON.
class JestReport {
  constructor() {
    this.tests = new Map();
    this.errors = new Map();
    this.red = false;
  }

  addTest(file, test) {
    if (!this.tests.has(file)) this.tests.set(file, []);
    this.tests.get(file).push(test);
    this.red = this.red || test.status === 'failed';
  }

  // addError adds a failure that no test owns. With no file, it is the whole run's.
  addError(file, text) {
    this.errors.set(file || '', [...(this.errors.get(file || '') || []), text]);
    this.red = true;
  }

  files() {
    return [...this.tests.keys(), ...this.errors.keys()].filter(Boolean);
  }

  toJSON() {
    const tests = [...this.tests].map(([name, assertionResults]) => ({ name, assertionResults }));
    const errors = [...this.errors].map(([name, texts]) => ({ name, status: 'failed', message: texts.join('\n'), assertionResults: [] }));
    return { numTotalTests: [...this.tests.values()].flat().length, testResults: [...tests, ...errors] };
  }
}

// takeFlag removes a flag from the arguments before end, and returns its last value. Only a value may follow it.
function takeFlag(names, end = process.argv.length) {
  let found;
  for (let i = end - 1; i >= 2; i--) {
    const [name, ...value] = process.argv[i].split('=');
    if (!names.includes(name)) continue;
    const apart = value.length === 0 && i + 1 < end && !process.argv[i + 1].startsWith('-');
    const taken = process.argv.splice(i, apart ? 2 : 1);
    end -= taken.length;
    if (found === undefined) found = apart ? taken[1] : value.join('=');
  }
  return found;
}

module.exports = {
  request,
  begin,
  describe,
  takeFlag,
  JestReport,
  seed: request.seeds[seedKey],
  wanted: (file) => !request.narrow || files.has(path.resolve(file || '.')),
  scratch: (name) => path.join(__dirname, name),
};
