// Builds dist/ here, and packs it as dist/flaybench-three.tgz in the repository.

import { execFileSync, execSync } from 'node:child_process';
import fs from 'node:fs';

const repository = '../..';

fs.rmSync('dist', { recursive: true, force: true });
execFileSync('go', ['run', './tools/dist', '-wasm', '-out', 'integrations/three/dist/runtime'], { cwd: repository, stdio: 'inherit' });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });

const glsl = fs.readFileSync(`${repository}/shaders/flaybench.glsl`, 'utf8');
fs.writeFileSync('dist/draw/glsl.js', `export default ${JSON.stringify(glsl)};\n`);
fs.copyFileSync(`${repository}/LICENSE`, 'dist/LICENSE');

fs.mkdirSync(`${repository}/dist`, { recursive: true });
const packed = execSync(`npm pack --loglevel=error --pack-destination ${repository}/dist`, { encoding: 'utf8' }).trim();
fs.renameSync(`${repository}/dist/${packed}`, `${repository}/dist/flaybench-three.tgz`);
