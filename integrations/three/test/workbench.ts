// The workbench, which says what is right, and the files that it shares with the package.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after } from 'node:test';

export const repository = resolve('../..');

export function workbench(...args: string[]): string {
  return execFileSync(join(repository, 'bin/workbench-headless'), args, { encoding: 'utf8', stdio: 'pipe' });
}

export function digestOf(preset: string, script: string): string {
  return lastWord(workbench('replay', '--preset', preset, '--script', script));
}

export function lastWord(text: string): string {
  return text.trim().split(/\s/).at(-1) ?? '';
}

export interface Hit {
  landed: boolean;
  at: [number, number, number];
  kind: string;
}

export function hitsOf(preset: string, script: string): Hit[] {
  return (JSON.parse(workbench('replay', '--preset', preset, '--script', script, '--json')) as { hits: Hit[] }).hits;
}

/** A folder that goes when the file's tests are over. */
export class Folder {
  readonly path = fs.mkdtempSync(join(tmpdir(), 'flaybench-three-'));

  constructor() {
    after(() => {
      fs.rmSync(this.path, { recursive: true });
    });
  }

  /** Writes bytes or text as they are and anything else as JSON, and returns the path. */
  write(name: string, contents: unknown): string {
    const path = join(this.path, name);
    fs.mkdirSync(join(path, '..'), { recursive: true });
    fs.writeFileSync(path, contents instanceof Uint8Array || typeof contents === 'string' ? contents : JSON.stringify(contents));
    return path;
  }

  copy(name: string, fromRepository: string): string {
    return this.write(name, fs.readFileSync(join(repository, fromRepository)));
  }
}
