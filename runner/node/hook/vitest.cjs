// Vitest. A reporter on the command line would replace the configured ones, so the results are taken from its state.
'use strict';
const fs = require('fs');
const path = require('path');
const { pathToFileURL } = require('url');
const { request, begin, describe, JestReport, seed, wanted } = require('./shared.cjs');

// Vitest's entry points export its class only as a type, so it is taken from the file that holds it.
// Vitest loads that file too, and starts only after it has read its configuration.
exports.install = (root) => {
  for (const folder of ['chunks', 'vendor'].map((name) => path.join(root, 'dist', name)).filter(fs.existsSync)) {
    for (const name of fs.readdirSync(folder).filter((name) => /^cli-api\..*\.js$/.test(name))) {
      import(pathToFileURL(path.join(folder, name))).then(
        (exported) => wrap(prototypeIn(exported)),
        () => {}, // Vitest meets the same error, and shows it
      );
    }
  }
};

// prototypeIn returns the prototype of the class Vitest, if a module has it.
function prototypeIn(exported) {
  const named = (name) => Object.values(exported).find((value) => value && value.name === name);
  if (named('Vitest')) return named('Vitest').prototype;
  if (!named('VitestPlugin')) return undefined;
  // Before Vitest 3 the class is not exported, but this function starts by making one. That is stopped at its first assignment.
  let prototype;
  const set = function () {
    prototype = Object.getPrototypeOf(this);
    throw new Error('stopped');
  };
  Object.defineProperty(Object.prototype, 'mode', { configurable: true, set });
  named('VitestPlugin')().catch(() => {});
  delete Object.prototype.mode;
  return prototype;
}

function wrap(prototype) {
  if (!prototype) return;
  const { start, runFiles } = prototype;
  let finished = false;
  prototype.start = async function (...args) {
    begin('Vitest', () => ({ finished, ...collect(this) }));
    if (request.rerun) forRerun(this);
    try {
      const result = await start.apply(this, args);
      finished = true;
      return result;
    } finally {
      finished = finished || this.state.getFiles().length === 0; // it throws if there is no file, which the user may allow
    }
  };
  prototype.runFiles = async function (specs, ...rest) {
    const chosen = specs.filter((spec) => wanted(spec.moduleId || spec[1]));
    return chosen.length > 0 ? runFiles.call(this, chosen, ...rest) : { testModules: [], unhandledErrors: [] };
  };
}

const configsOf = (vitest) => [vitest.config, ...vitest.projects.map((project) => project.config)];

function forRerun(vitest) {
  vitest.reporters = []; // they write the user's reports
  for (const config of configsOf(vitest)) {
    config.bail = 0;
    config.snapshotOptions.updateSnapshot = 'none';
    if (!request.coverage) config.coverage.enabled = false;
    if (seed) config.sequence.seed = Number(seed);
    if (request.narrow) Object.assign(config, { shard: undefined, changed: undefined, related: undefined });
    if (request.patterns.vitest) config.testNamePattern = new RegExp(request.patterns.vitest);
  }
}

function collect(vitest) {
  const report = new JestReport();
  const configs = configsOf(vitest);
  const run = { report, seed: vitest.config.sequence.seed, isolated: configs.every((config) => config.isolate !== false) };
  const files = vitest.state.getFiles();
  run.stopsEarly = configs.some((config) => config.bail > 0) && vitest.state.getCountOfFailedTests() > 0;
  for (const file of files) addTask(run, file.filepath, file, []);
  for (const error of vitest.config.dangerouslyIgnoreUnhandledErrors ? [] : vitest.state.getUnhandledErrors()) {
    // An error that comes from no file, such as a dead worker's, says the same whatever caused it.
    if (error && error.VITEST_TEST_PATH) report.addError(error.VITEST_TEST_PATH, textOf(error));
    else run.problem = `Vitest met an error outside the tests: ${textOf(error)}`;
  }
  return { ...run, red: report.red, files: files.map((file) => file.filepath) };
}

const statuses = { pass: 'passed', fail: 'failed', skip: 'skipped', todo: 'todo' };

function addTask(run, file, task, titles) {
  const { state, duration, retryCount = 0, errors = [] } = task.result || {};
  const texts = errors.map(textOf);
  if (task.tasks) {
    for (const text of texts) run.report.addError(file, [...titles, text].join('\n'));
    for (const child of task.tasks) addTask(run, file, child, [...titles, child.name]);
    return;
  }
  const status = statuses[state || task.mode];
  if (!status && run.stopsEarly) return; // the rerun gets to it
  // The errors are those of all attempts. Most have one each.
  const retried = status === 'passed' ? texts.length : Math.min(retryCount, texts.length - 1);
  run.report.addTest(file, {
    fullName: titles.join(' '),
    status: status || 'unfinished',
    duration,
    location: task.location,
    invocations: retryCount + 1,
    retryReasons: texts.slice(0, retried),
    failureMessages: texts.slice(retried),
  });
}

// textOf returns an error with its difference and its causes, which the message leaves out.
function textOf(error) {
  const parts = [describe(error)];
  if (error && typeof error.diff === 'string') parts.push(error.diff);
  for (let cause = error && error.cause; cause && parts.length < 10; cause = cause.cause) parts.push(`Caused by: ${describe(cause)}`);
  return parts.join('\n');
}
