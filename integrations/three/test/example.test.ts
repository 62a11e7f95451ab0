import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { drawFrames, press, settled, visit } from './browser.js';
import { Folder, repository } from './workbench.js';

const folder = new Folder();
const { page, complaints, close } = await visit({ root: 'build/example' }, { width: 400, height: 300 });
after(close);
await settled(page);

const news = async () => (await page.locator('#news').textContent()) ?? '';

async function drop(...paths: string[]): Promise<void> {
  await page.locator('input').setInputFiles(paths);
  await settled(page);
}

test('a click wounds the guard', async () => {
  await press(page, 'shotgun');
  await page.mouse.click(205, 125);
  await drawFrames(page, 1, 0.1);
  assert.match(await news(), /shotgun · torso · \d+ mm deep/);
});

test('a button cuts off a part', async () => {
  await press(page, 'Cut off a part');
  await drawFrames(page, 1, 0.1);
  assert.match(await news(), /Cut through the forearm/);
});

test("it takes the visitor's own model and preset, and says what is wrong with one", async () => {
  const parent = folder.write('parent.json', { format: 2, extends: 'toon', weapons: { spoon: { radius_mm: 20, depth_mm: 4 } } });
  const child = folder.write('child.json', { format: 2, name: 'mine', extends: 'parent.json' });
  await drop(child);
  assert.match(await news(), /parent\.json/);

  await drop(parent, child, join(repository, 'sim/model/testdata/packed/ext.glb'));
  await press(page, 'spoon');
  await page.mouse.click(200, 160);
  assert.match(await news(), /spoon · \w+ · \d+ mm deep/);
});

test('a crowd of 50 takes a volley', async () => {
  await drop(join(repository, 'sim/model/mannequin.glb'));
  await press(page, 'Crowd of 50');
  await press(page, 'Open fire');
  assert.match(await news(), /spoon · \w+ · \d+ mm deep/);
  assert.deepEqual(complaints, []);
});
