// The packed package in Chromium.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, afterEach, test } from 'node:test';
import { visit } from './browser.js';
import type { Shot, View } from './page.js';
import { digestOf, Folder, hitsOf, workbench } from './workbench.js';

const folder = new Folder();
folder.copy('guard.glb', 'sim/model/guard.glb');

function photograph(preset: string, script: string, view: View, name: string): void {
  const camera = [`--eye=${view.eye.join()}`, `--look-at=${view.lookAt.join()}`, `--fov=${view.fov}`, '--size=240x240'];
  workbench('render', `--preset=${preset}`, `--script=${script}`, '--pass=layers', ...camera, `--out=${folder.path}/${name}`);
}

const TICKS = 45;
const target = { model: 'guard.glb', clip: 'walk' };
const script = folder.write('fight.json', {
  format: 2,
  target,
  ticks: TICKS,
  events: [
    { tick: 2, type: 'shot', aim: 'chest', around_degrees: 35, weapon: 'shotgun' },
    { tick: 12, type: 'shot', aim: 'chest', around_degrees: -30, slash_degrees: 50, weapon: 'axe' },
    { tick: 14, type: 'shot', aim: 'belly', along: 1, weapon: 'knife' },
    { tick: 15, type: 'spill', at_wound: true, count: 2 },
    { tick: 24, type: 'shot', aim: 'chest', around_degrees: 35, weapon: 'shotgun' },
    { tick: 40, type: 'shot', aim: 'neck', weapon: 'rifle' },
  ],
});
const view: View = { eye: [0.08, 1.4, 0.62], lookAt: [0, 1.36, 0.1], fov: 38 };
photograph('realistic', script, view, 'layers.png');
workbench('export', '--preset=realistic', `--script=${script}`, '--tick=0', `--out=${folder.path}/export`);
folder.write('parent.json', { format: 2, extends: 'realistic' });
folder.write('live.json', { format: 2, extends: 'parent.json' });

// The server lists its files as it starts, and hears of later ones only after a while.
const severings = [
  { tick: 2, type: 'sever', aim: 'upper_arm_l', along: 0.7 },
  { tick: 4, type: 'sever', aim: 'belly', torn: true },
];
folder.write('dry.json', { format: 2, extends: 'realistic', blood: { flow: false }, sever: { spill_count: 0 } });
const cuts = folder.write('cuts.json', { format: 2, target, ticks: 60, events: severings });
const above: View = { eye: [1.2, 1.9, 1], lookAt: [0, 0.5, -0.4], fov: 40 };
photograph(`${folder.path}/dry.json`, cuts, above, 'cuts.png');

fs.writeFileSync('build/index.html', '<link rel="icon" href="data:,"><script type="module" src="test/page.js"></script>');
const { page, complaints, close } = await visit({ root: 'build', publicDir: folder.path, optimizeDeps: { entries: 'index.html' } });
after(close);
afterEach(() => {
  assert.deepEqual(complaints.splice(0), []);
});
await page.waitForFunction(() => 'harness' in window, undefined, { polling: 50 });

test("a script gives the workbench's digest, and its layers on 97% of wounded pixels", async (t) => {
  const found = await page.evaluate(([ticks, view]) => window.harness.play('realistic', 'fight.json', ticks, view, 'layers.png'), [
    TICKS,
    view,
  ] as const);
  t.diagnostic(`${found.agreeing} of ${found.wounded} wounded pixels agree`);
  assert.equal(found.digest, digestOf('realistic', script));
  assert.ok(found.wounded > 2000 && found.colors >= 4, 'the picture shows too little to judge by');
  assert.ok(found.agreeing >= 0.97 * found.wounded, JSON.stringify(found.mistakes));
  assert.equal(await page.evaluate(() => window.harness.geometries()), 0, 'dispose leaves geometry on the GPU');
});

test('stumps, and pieces that have fallen, are drawn where the workbench has them', async (t) => {
  const found = await page.evaluate((view) => window.harness.play('dry.json', 'cuts.json', 60, view, 'cuts.png'), above);
  t.diagnostic(`${found.agreeing} of ${found.wounded} wounded pixels agree, and ${found.strays} of ${found.covered} stray`);
  assert.equal(found.digest, digestOf(`${folder.path}/dry.json`, cuts));
  assert.ok(found.wounded > 300 && found.covered > 5000, 'the picture shows too little to judge by');
  assert.ok(found.agreeing >= 0.97 * found.wounded && found.strays <= 0.01 * found.covered, JSON.stringify(found));
  assert.equal(await page.evaluate(() => window.harness.geometries()), 0, 'dispose leaves geometry on the GPU');
});

for (const model of ['guard.glb', 'export/model.glb']) {
  test(`with a mixer's poses, hits on ${model} land within 2 mm of the workbench's`, async (t) => {
    const shots = Array.from({ length: 24 }, (_, i): Shot => {
      return { tick: 4 * i + 1, from: [i % 2 ? 0.09 : -0.08, 1.78 - 0.07 * i, 3], direction: [0, 0, -1], weapon: 'pistol' };
    });
    const events = shots.map((shot) => ({ ...shot, type: 'shot' }));
    const wanted = hitsOf('realistic', folder.write('volley.json', { format: 1, target, ticks: 100, events }));
    const found = await page.evaluate(([model, shots]) => window.harness.shoot(model, 'walk', shots), [model, shots] as const);
    assert.deepEqual(
      found.map((hit) => hit?.kind),
      wanted.map((hit) => (hit.landed ? hit.kind : undefined)),
    );
    const apartMM = wanted.flatMap(({ at }, i) =>
      found[i] ? 1000 * Math.hypot(...found[i].at.map((x, axis) => x - (at[axis] ?? 0))) : [],
    );
    t.diagnostic(`${apartMM.length} hits, at most ${Math.max(...apartMM).toFixed(3)} mm apart`);
    assert.ok(apartMM.length >= 15 && Math.max(...apartMM) <= 2);
  });
}

for (const kind of [undefined, 'MeshBasicMaterial', 'MeshToonMaterial'] as const) {
  test(`${kind ?? "the model's own material"} looks as it did until it is wounded`, async () => {
    const { changed, redBefore, redAfter } = await page.evaluate((kind) => window.harness.light(kind), kind);
    assert.ok(changed < 100, `${changed} pixels changed`);
    assert.ok(redAfter > redBefore + 500, `${redBefore} red pixels became ${redAfter}`);
  });
}

test('light falls through a hole', async () => {
  const { before, after } = await page.evaluate(() => window.harness.shineThrough());
  assert.equal(before, 0);
  assert.ok(after > 1000, `${after} pixels are lit`);
});

test('saving a preset or its parent retunes the page', async () => {
  const save = (name: string, contents: unknown) => {
    fs.renameSync(folder.write('saving', contents), `${folder.path}/${name}`);
    return page.evaluate(() => window.harness.reloaded());
  };
  await page.evaluate(() => window.harness.watch('live.json'));

  const green = await save('live.json', { format: 2, extends: 'parent.json', flay: { hue_degrees: 120 } });
  assert.ok(green.error === null && green.green > 500 && green.red < 50, JSON.stringify(green));

  const broken = await save('parent.json', '{"format": 2, "extends": ');
  assert.match(broken.error ?? '', /parent\.json:1:/);
  assert.deepEqual([broken.green, broken.digest], [green.green, green.digest]);

  const remade = await save('parent.json', { format: 2, extends: 'realistic', zones: { chest: { fat_mm: 1 } } });
  assert.ok(remade.error === null && remade.green > 500 && remade.digest !== green.digest, JSON.stringify(remade));
});
