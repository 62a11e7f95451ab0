// Serves a folder with Vite, and drives its pages in Chromium.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { createServer, type InlineConfig } from 'vite';

export interface Visit {
  page: Page;
  /** What the page has thrown, and logged as an error or a warning. */
  complaints: string[];
  close: () => Promise<void>;
}

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error('Chromium is not on the path: install it, or set CHROMIUM to its program');
  return found;
}

/** Opens the index of a folder. Its frames are drawn only by `drawFrames`, as software WebGL is slow. */
export async function visit(config: InlineConfig, viewport = { width: 640, height: 420 }): Promise<Visit> {
  const executablePath = findChromium();
  const server = await createServer({ ...config, logLevel: 'warn', server: { ...config.server, port: 0, host: '127.0.0.1' } });
  await server.listen();
  const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(300_000);
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(error.stack ?? error.message));
  page.on('console', (message) => {
    const harmless = /GPU stall|KHR_parallel_shader_compile/.test(message.text());
    if (['error', 'warning'].includes(message.type()) && !harmless) complaints.push(message.text());
  });
  await page.addInitScript(holdFrames);
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  const close = async () => {
    await browser.close();
    await server.close();
  };
  return { page, complaints, close };
}

interface Held {
  drawFrame: (seconds: number) => void;
}

function holdFrames(): void {
  let waiting: FrameRequestCallback[] = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  (window as unknown as Held).drawFrame = (seconds) => {
    const due = waiting;
    waiting = [];
    now += 1000 * seconds;
    for (const callback of due) callback(now);
  };
}

export async function drawFrames(page: Page, count: number, seconds: number): Promise<void> {
  for (let frame = 0; frame < count; frame++) {
    await page.evaluate((length) => {
      (window as unknown as Held).drawFrame(length);
    }, seconds);
  }
}

/** Waits until the example has done what it was last asked. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(() => document.body.ariaBusy === 'false', undefined, { polling: 50 });
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name, exact: true }).dispatchEvent('click');
  await settled(page);
}
