// Photographs the example for the manual.

import { drawFrames, press, settled, visit } from './browser.js';

const { page, complaints, close } = await visit({ root: 'build/example' }, { width: 1000, height: 620 });
try {
  await settled(page);
  await page.mouse.move(500, 230);
  for (let notch = 0; notch < 5; notch++) await page.mouse.wheel(0, -100);
  await press(page, 'axe');
  await page.mouse.move(560, 215);
  await page.mouse.down();
  await page.mouse.move(470, 290);
  await page.mouse.up();
  await press(page, 'rifle');
  await page.mouse.click(365, 395);
  await press(page, 'Spill guts');
  await press(page, 'shotgun');
  await page.mouse.click(545, 335);
  await drawFrames(page, 5, 0.25);
  // A frame's cost here is that of a quarter of a second.
  await page.addStyleTag({ content: '#cost { display: none }' });
  await page.screenshot({ path: process.argv[2], quality: 88 });
  if (complaints.length > 0) throw new Error(complaints.join('\n'));
} finally {
  await close();
}
