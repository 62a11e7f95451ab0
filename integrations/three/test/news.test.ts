import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { visit } from './browser.js';

// The page's markup, style and messages, without its scene.
const withoutScene = { name: 'without-scene', load: (id: string) => (id.endsWith('/example/main.ts') ? '' : undefined) };
const { page, close } = await visit({ root: 'build/example', plugins: [withoutScene] });
after(close);

test('an error names a file as it is on disk', async () => {
  await page.evaluate(`import('/page.ts').then(({ say }) => say(new Error('/@fs/art/ghoul.json:3:1: too thin')))`);
  assert.equal(await page.locator('#news').innerText(), '/art/ghoul.json:3:1: too thin');
});
