import type { Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { Character } from './character.js';
import { Drawing } from './draw/drawing.js';
import { modelOf } from './model.js';
import { presetOf, type Preset } from './preset.js';
import { findParts, Rig, type RiggedPart } from './rig.js';
import type { Layout } from './runtime/protocol.js';
import { call, create, type Handle } from './runtime/runtime.js';
import { newScripted } from './script.js';

export interface WrapOptions {
  /** A preset, a built-in's name or a file's URL. The default is `realistic`. */
  preset?: Preset | string | URL;
  /** A clone of `gltf.scene` to wrap in its place, as `SkeletonUtils.clone` makes. */
  object?: Object3D;
  /** Metres per unit of the file. The default is the scale that the object has now. Characters with one scale share their atlas. */
  scale?: number;
  /** A hit script on this model, by a built-in's name or a file's URL. It poses and wounds the character as time passes. */
  script?: string | URL;
}

/** Makes a character from `GLTFLoader` take wounds. */
export async function wrap(gltf: GLTF, options: WrapOptions = {}): Promise<Character> {
  if (!(gltf as Partial<GLTF> | undefined)?.parser) throw new TypeError('wrap takes the whole result of GLTFLoader, not its scene');
  const object = options.object ?? gltf.scene;
  const preset = await presetOf(options.preset ?? 'realistic');
  const scale = options.scale ?? scaleOf(object);
  const model = options.script === undefined ? await modelOf(gltf, scale) : undefined;
  const { version } = preset;
  const actor =
    options.script === undefined ? create('newCharacter', { preset: version.handle, model }) : await scripted(preset, options.script);
  try {
    const layout = call('describe', { actor }) as Layout;
    const parts = await findParts(gltf, object, layout);
    if (!model) requireSameModel(parts);
    const rig = model && (await Rig.match(gltf, object, layout, parts, model, scale));
    const character = new Character(object, actor, preset, version, new Drawing(object, parts), rig, layout.warnings);
    character.update(0);
    return character;
  } catch (error) {
    actor.release();
    throw error;
  }
}

async function scripted(preset: Preset, script: string | URL): Promise<Handle> {
  return (await newScripted(preset, script)).actor;
}

function scaleOf(object: Object3D): number {
  object.updateWorldMatrix(true, false);
  // Rounded, as a turned object's matrix is a little off.
  return Number(Math.cbrt(Math.abs(object.matrixWorld.determinant())).toPrecision(6)) || 1;
}

function requireSameModel(parts: RiggedPart[]): void {
  for (const { source, triangles } of parts) {
    const corners = source.geometry.index?.count ?? source.geometry.getAttribute('position').count;
    if (Math.floor(corners / 3) !== triangles)
      throw new Error(`The script's target is another model than this one, with another ${source.name}`);
  }
}
