#!/usr/bin/env node
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { replay } from './script.js';

const USAGE = `Usage: flaybench-replay PRESET SCRIPT

Runs a hit script under a preset, and prints the digest last. Each is a file or the name of a built-in.`;

function located(argument: string): string | URL {
  return statSync(argument, { throwIfNoEntry: false })?.isFile() ? pathToFileURL(argument) : argument;
}

const [preset, script, ...extra] = process.argv.slice(2);
if (preset === '--help' || preset === '-h') {
  console.log(USAGE);
} else if (!preset || !script || extra.length > 0) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  try {
    const { ticks, digest } = await replay(located(preset), located(script));
    console.log(`The digest after ${ticks} ticks:\n${digest}`);
  } catch (error) {
    console.error(`flaybench-replay: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
