// Jest. Its configuration is changed after Jest has read it, so that it does not matter where a setting came from.
'use strict';
const Module = require('module');
const { request, begin, describe, JestReport, seed, wanted } = require('./shared.cjs');

const report = new JestReport();
const run = { report, isolated: true };
let bail = 0;
let failed = 0;

// The functions to wrap, by the package that exports them.
const wrappers = {
  'jest-config': {
    readConfigs: (original) => async (...args) => {
      const read = await original(...args);
      const config = read.globalConfig;
      begin('Jest', () => ({ ...run, red: report.red, files: report.files() }));
      run.seed = config.seed;
      if (request.rerun) return { ...read, globalConfig: Object.freeze(forRerun(config)) };
      bail = Number(config.bail);
      return read;
    },
  },
  '@jest/test-result': {
    addResult: (original) => (all, file) => {
      add(file);
      return original(all, file);
    },
  },
  '@jest/core': {
    runCLI: (original) => async (...args) => {
      const ended = await original(...args);
      if (ended.results.runExecError) report.addError('', describe(ended.results.runExecError));
      run.finished = !ended.results.wasInterrupted;
      return ended;
    },
  },
};

function forRerun(user) {
  const config = {
    ...user,
    bail: 0,
    updateSnapshot: 'none',
    collectCoverage: user.collectCoverage && request.coverage,
    onlyFailures: false, // each run changes what that means
    // These write the user's reports.
    reporters: [['default', {}]],
    json: false,
    outputFile: undefined,
    testResultsProcessor: undefined,
    notify: false,
  };
  if (seed) config.seed = Number(seed);
  if (request.narrow) {
    Object.assign(config, { testSequencer: __filename, passWithNoTests: true, shard: undefined });
    Object.assign(config, { onlyChanged: false, lastCommit: false, changedSince: undefined }); // at the base, nothing has changed
  }
  if (request.patterns.jest) config.testNamePattern = request.patterns.jest;
  return config;
}

function add(file) {
  for (const { fullName, status, duration, location, invocations, failureMessages, retryReasons } of file.testResults) {
    report.addTest(file.testFilePath, { fullName, status, duration, location, invocations, failureMessages, retryReasons });
  }
  if (file.testExecError) {
    const text = String(file.failureMessage || describe(file.testExecError));
    const own = text.split('Test suite failed to run').slice(-1)[0].replace(/^(?:\x1b\[\d+m)+/, '');
    // A dead worker says the same whichever test killed it. With no text, it matches no other failure.
    const died = /Jest worker encountered|jest worker process|Call retries were exceeded/i.test(own);
    report.addError(file.testFilePath, died ? '' : own);
  }
  failed += file.numFailingTests;
  if (bail > 0 && failed >= bail) run.finished = run.stopsEarly = true; // Jest exits at once
}

function install() {
  const load = Module._load;
  Module._load = function (name, ...rest) {
    const loaded = load.call(this, name, ...rest);
    if (!Object.keys(wrappers).includes(name)) return loaded;
    const [[key, wrap]] = Object.entries(wrappers[name]);
    return Object.create(loaded, { [key]: { enumerable: true, get: () => wrap(loaded[key]) } });
  };
}

// The module is also the test sequencer of a rerun. It only leaves files out, so the user's projects and filters still hold.
module.exports = class {
  static install = install;

  sort(tests) {
    return tests.filter((test) => wanted(test.path));
  }

  cacheResults() {}
};
