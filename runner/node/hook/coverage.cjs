// c8 and nyc, which run a test runner. In a rerun they check no threshold, and leave the user's report alone.
'use strict';
const path = require('path');
const { request, takeFlag, scratch } = require('./shared.cjs');

exports.install = (root) => {
  if (!request.rerun || request.coverage) return;
  if (['report', 'check-coverage'].includes(process.argv[2])) process.exit(0);
  // Their own flags end at the program that they run.
  const end = () => process.argv.findIndex((arg, i) => i >= 2 && request.programs.includes(path.parse(arg).name));
  if (end() < 0) return;
  takeFlag(['--temp-dir', '--temp-directory', '--report-dir', '--reports-dir', '-o', '--check-coverage', '--100'], end());
  const folders = path.basename(root) === 'nyc' ? ['--temp-dir', '--report-dir'] : ['--temp-directory', '--reports-dir'];
  process.argv.splice(2, 0, '--check-coverage=false', ...folders.map((flag) => `${flag}=${scratch(flag.slice(2))}`));
};
