// Makes build/ a project that has installed the packed package, with the tests and the example as its code.
// It finds three.js and the tools in the node_modules above it.

import { execSync } from 'node:child_process';
import fs from 'node:fs';

fs.rmSync('build', { recursive: true, force: true });
fs.cpSync('example', 'build/example', { recursive: true });
fs.writeFileSync('build/package.json', '{"private": true, "type": "module"}\n');
execSync('tsc -p tsconfig.test.json', { stdio: 'inherit' });
execSync('npm install --prefix build --offline --legacy-peer-deps --no-audit --no-fund ../../dist/flaybench-three.tgz', {
  stdio: 'inherit',
});
