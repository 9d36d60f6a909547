// Node loads this file into each process of the test command. It does nothing unless the process is a test runner.
'use strict';
const fs = require('fs');

// Each runner's program. The first group is its package's folder.
const programs = {
  jest: /^(.*\/jest(?:-cli)?)\/bin\/jest\.js$/,
  vitest: /^(.*\/vitest)\/vitest\.mjs$/,
  mocha: /^(.*\/mocha)\/(?:bin\/_?mocha(?:\.js)?|lib\/cli\/cli\.js)$/,
  playwright: /^(.*\/(?:@playwright\/test|playwright))\/cli\.js$/,
  coverage: /^(.*\/(?:c8|nyc))\/bin\/(?:c8|nyc)\.js$/,
};

function mainFile() {
  try {
    return fs.realpathSync(require.resolve(process.argv[1])).replace(/\\/g, '/');
  } catch {
    return ''; // as for node -e
  }
}

if (require('worker_threads').isMainThread) {
  const main = mainFile();
  for (const [name, program] of Object.entries(programs)) {
    const match = program.exec(main);
    if (match) require(`./${name}.cjs`).install(match[1]);
  }
}
