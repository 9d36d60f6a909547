// Playwright. Its own JSON reporter takes its path from the environment, where it would move the user's report too.
'use strict';
const path = require('path');
const { request, begin, takeFlag, seed, scratch } = require('./shared.cjs');

const run = {};
const errors = [];
let config = {};
let root;

function install(folder) {
  if (process.argv[2] !== 'test') return;
  if (process.env.PW_TEST_REPORTER) process.argv.push(`--add-reporter=${process.env.PW_TEST_REPORTER}`);
  process.env.PW_TEST_REPORTER = __filename;
  begin('Playwright', collect);
  if (request.rerun) forRerun(require(path.join(folder, 'package.json')).version);
}

function setFlag(names, value) {
  takeFlag(names);
  process.argv.push(`${names[0]}=${value}`);
}

function forRerun(version) {
  process.argv = process.argv.filter((arg) => !['-x', '--last-failed'].includes(arg));
  setFlag(['--max-failures'], 0);
  takeFlag(['--add-reporter']);
  setFlag(['--reporter'], 'dot'); // the user's write reports
  setFlag(['--output'], scratch('playwright')); // Playwright empties that folder
  takeFlag(['--update-snapshots', '-u']);
  if (Number(version.split('.')[1]) >= 50) setFlag(['--update-snapshots'], 'none'); // the flag took no value before
  if (seed) setFlag(['--shuffle'], seed);
  if (!request.narrow) return;
  takeFlag(['--shard', '--only-changed']);
  const user = takeFlag(['--grep', '-g']) || '';
  const [, source = user, flags = 'i'] = /^\/(.*)\/([gi]*)$/.exec(user) || [];
  process.argv.push('--pass-with-no-tests', `--grep=/^(?=[^]*(?:${source}))(?=[^]*(?:${request.patterns.playwright}))/${flags}`);
}

// collect returns a report in Playwright's JSON.
function collect() {
  const fileSuites = root ? root.suites.flatMap((project) => project.suites) : [];
  const tests = root ? root.allTests() : [];
  const failed = tests.some((test) => test.outcome() === 'unexpected');
  run.stopsEarly = failed && !request.rerun && tests.some(isLeftOut);
  const own = errors.filter((error) => !/Testing stopped early after/.test(error.message));
  return {
    ...run,
    report: { config: { rootDir: config.rootDir || '' }, suites: fileSuites.map(groupOf), errors: own.map(errorOf) },
    red: failed || own.length > 0,
    files: fileSuites.map((suite) => suite.location.file),
    seed: config.metadata && config.metadata.shuffleSeed,
  };
}

// A failure keeps from running the rest of its serial group, the projects that depend on its own and, with -x, all others.
const isLeftOut = (test) => test.outcome() === 'skipped' && test.expectedStatus !== 'skipped';

const errorOf = ({ message, stack, value, location }) => ({ message, stack, value, location });

const placeOf = ({ title, location = {} }) => ({ title, file: path.relative(config.rootDir, location.file || ''), line: location.line });

function groupOf(suite) {
  const tests = suite.tests.filter((test) => !run.stopsEarly || !isLeftOut(test)); // a rerun gets to those
  return { ...placeOf(suite), specs: tests.map(specOf), suites: suite.suites.map(groupOf) };
}

function specOf(test) {
  const { expectedStatus, annotations, tags = [] } = test;
  const results = test.results.map(({ status, duration, errors }) => ({ status, duration, errors: errors.map(errorOf) }));
  const tests = [{ projectName: test.parent.project().name, status: test.outcome(), expectedStatus, annotations, results }];
  return { ...placeOf(test), tags: tags.map((tag) => tag.slice(1)), tests };
}

// The module is also the reporter.
module.exports = class {
  static install = install;

  constructor() {
    delete process.env.PW_TEST_REPORTER;
  }

  printsToStdio() {
    return false;
  }

  onBegin(fullConfig, suite) {
    [config, root] = [fullConfig, suite];
  }

  onError(error) {
    errors.push(error);
  }

  onEnd({ status }) {
    run.finished = status === 'passed' || status === 'failed';
  }
};
