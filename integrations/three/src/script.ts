import { presetOf, type Preset } from './preset.js';
import { Files, locate } from './runtime/files.js';
import type { Status } from './runtime/protocol.js';
import { call, create, load, type Handle } from './runtime/runtime.js';

/** Makes the target of a script, which then plays as time passes. @internal */
export async function newScripted(preset: Preset, script: string | URL): Promise<{ actor: Handle; ticks: number }> {
  const { path, read } = locate(script);
  const [playback, facts] = await load('openScript', { path, preset: preset.version.handle }, new Files(read));
  try {
    return { actor: create('newScripted', { script: playback }), ticks: (facts as { ticks: number }).ticks };
  } finally {
    playback.release();
  }
}

/** Plays a hit script to its end without drawing it. The digest is the one that `workbench replay` prints. */
export async function replay(preset: Preset | string | URL, script: string | URL): Promise<{ ticks: number; digest: string }> {
  const { actor, ticks } = await newScripted(await presetOf(preset), script);
  try {
    for (let tick = 0; tick < ticks; tick++) call('advance', { actors: [actor], seconds: 1 / 60 });
    return { ticks, digest: (call('status', { actor }) as Status).digest };
  } finally {
    actor.release();
  }
}
