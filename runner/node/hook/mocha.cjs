// Mocha. It has room for one reporter, which stays the user's, so the results are taken from its runner's events.
'use strict';
const fs = require('fs');
const path = require('path');
const { request, begin, describe, JestReport, wanted } = require('./shared.cjs');

const run = {};
const tests = new Map(); // by id, since a test can fail after it has passed
const errors = [];
let begun = false;

// The run begins when files are loaded. Before that, the process may only start another with Node's flags.
exports.install = (root) => {
  const Mocha = require(['mocha.cjs', 'mocha.js'].map((name) => path.join(root, 'lib', name)).find(fs.existsSync));
  const { loadFilesAsync, run: start } = Mocha.prototype;
  Mocha.prototype.loadFilesAsync = function (...args) {
    beginOnce();
    return loadFilesAsync.apply(this, args);
  };
  Mocha.prototype.run = function (done) {
    beginOnce();
    if (request.rerun) forRerun(this);
    const bails = this.options.bail || suitesOf(this.suite).some((suite) => suite.bail());
    let failures = 0;
    const runner = start.call(this, (count) => {
      run.finished = true;
      run.stopsEarly = Boolean(bails) && failures > 0;
      if (count > failures) run.problem = 'Mocha counts a failure outside the tests, such as of a global fixture';
      if (runner._abort) run.problem = 'Mocha stopped the run, as it does when a test throws after its end';
      if (done) done(count);
    });
    listen(runner.on('fail', () => failures++), Mocha.utils.stringify);
    return runner;
  };
};

function beginOnce() {
  if (begun) return;
  begun = true;
  begin('Mocha', () => {
    const report = new JestReport();
    for (const { file, ...test } of tests.values()) report.addTest(file, test);
    for (const [file, text] of errors) report.addError(file, text);
    return { ...run, report, red: report.red, files: report.files() };
  });
}

const suitesOf = (suite) => [suite, ...suite.suites.flatMap(suitesOf)];

// forRerun leaves tests out after all files were loaded, since any file may hold a hook that the others need.
function forRerun(mocha) {
  mocha.reporter('dot'); // the user's may write a report
  Object.assign(mocha.options, { bail: false, failZero: false });
  for (const suite of suitesOf(mocha.suite)) {
    suite.bail(false);
    suite.tests = suite.tests.filter((test) => wanted(test.file));
  }
  if (mocha.options.parallel) mocha.files = mocha.files.filter(wanted);
  if (request.patterns.mocha) Object.assign(mocha.options, { grep: new RegExp(request.patterns.mocha), invert: false });
}

function listen(runner, stringify) {
  const retried = new Map(); // by file and name, since each attempt is a new test
  const keyOf = (test) => `${test.file}\n${test.fullTitle()}`;
  const record = (test, status) => {
    const id = test.id || test;
    if (!tests.has(id)) {
      const retryReasons = retried.get(keyOf(test)) || [];
      retried.delete(keyOf(test));
      tests.set(id, { file: test.file || '', fullName: test.fullTitle(), retryReasons, failureMessages: [] });
    }
    return Object.assign(tests.get(id), { duration: test.duration, status: tests.get(id).status === 'failed' ? 'failed' : status });
  };
  const textOf = (error) => {
    const values = ['actual', 'expected'].map((name) => [name, error && error[name]]); // a message may shorten them
    const lines = values.map(([name, value]) => `${name}: ${typeof value === 'string' ? value : stringify(value)}`);
    return [describe(error), ...lines.filter((line) => line.includes('\n'))].join('\n');
  };
  runner.on('pass', (test) => record(test, 'passed'));
  runner.on('pending', (test) => record(test, 'skipped'));
  runner.on('retry', (test, error) => retried.set(keyOf(test), [...(retried.get(keyOf(test)) || []), textOf(error)]));
  runner.on('fail', (test, error) => {
    if (test.type === 'test') {
      record(test, 'failed').failureMessages.push(textOf(error));
    } else if (test.type === 'hook') {
      // The title of a group's hook ends in that of the next test, which changes when one is added.
      const title = test.fullTitle().replace(/("(?:before|after) all" hook.*?) (?:for|in) ".*"$/, '$1');
      errors.push([test.parent.fullTitle() ? test.file : '', `${title}\n${textOf(error)}`]);
    } else {
      run.problem = `Mocha met an error outside the tests: ${textOf(error)}`;
    }
  });
}
