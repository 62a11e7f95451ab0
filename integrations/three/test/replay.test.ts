import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { test } from 'node:test';
import { loadPreset, replay } from 'flaybench-three';
import { digestOf, Folder, lastWord, repository, workbench } from './workbench.js';

const folder = new Folder();

function flaybenchReplay(...args: string[]) {
  return spawnSync(resolve('build/node_modules/.bin/flaybench-replay'), args, { cwd: folder.path, encoding: 'utf8' });
}

test("every built-in script gives the workbench's digest", async () => {
  const scripts = fs.readdirSync(join(repository, 'sim/script/builtin')).map((file) => basename(file, '.json'));
  assert.ok(scripts.length > 10);
  for (const script of scripts) assert.equal((await replay('realistic', script)).digest, digestOf('realistic', script), script);
  assert.equal((await replay('reference', 'peel')).digest, digestOf('reference', 'peel'));
});

test('flaybench-replay reads a preset and a script with all the files that they name', () => {
  const model = JSON.parse(fs.readFileSync(join(repository, 'sim/model/testdata/cases/whole.gltf'), 'utf8')) as {
    buffers: [{ uri: string }];
  };
  folder.write('my models/data/körper #1.bin', Buffer.from(model.buffers[0].uri.split(',')[1] ?? '', 'base64'));
  model.buffers[0].uri = `data/${encodeURIComponent('körper #1.bin')}`;
  folder.write('my models/body.gltf', model);
  workbench('render', '--script', 'bullet', '--size', '32x32', '--out', folder.write('presets/muscle.png', ''));
  folder.write('presets/base.json', { format: 2, extends: 'realistic', textures: { muscle: { color: 'muscle.png' } } });
  const preset = folder.write('thin.json', { format: 2, extends: 'presets/base.json', layers: { torso: { skin_mm: 1 } } });
  const shot = { tick: 1, type: 'shot', from: [0.005, 1.21, 2], direction: [0, 0, -1], weapon: 'rifle' };
  const script = folder.write('scripts/shot.json', { format: 1, target: { model: '../my models/body.gltf' }, ticks: 5, events: [shot] });

  const { status, stdout, stderr } = flaybenchReplay('thin.json', 'scripts/shot.json');
  assert.equal(status, 0, stderr);
  assert.equal(lastWord(stdout), digestOf(preset, script));
});

test('flaybench-replay says what is wrong', () => {
  const unfinished = flaybenchReplay('realistic');
  assert.equal(unfinished.status, 2);
  assert.match(unfinished.stderr, /Usage/);

  folder.write('typo.json', '{"format": 1,\n "layers": {"torso": {"fat_m": 3}}}');
  const mistyped = flaybenchReplay('typo.json', 'bullet');
  assert.equal(mistyped.status, 1);
  assert.match(mistyped.stderr, /typo\.json:2:.*fat_mm/);
});

test('a file that is missing is named', async () => {
  await assert.rejects(loadPreset('realistik'), /no built-in.*realistic/);
  await assert.rejects(loadPreset(join(folder.path, 'absent.json')), /absent\.json/);
  await assert.rejects(loadPreset(folder.write('orphan.json', { format: 2, extends: 'lost.json' })), /lost\.json/);
  await assert.rejects(replay('realistic', folder.path), /not an ordinary file/);
});
