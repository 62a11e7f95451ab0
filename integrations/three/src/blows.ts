import { Vector3, type Ray } from 'three';
import type * as protocol from './runtime/protocol.js';

/** One of the preset's weapons, or a round crater. */
export type Weapon = string | { radiusMM: number; depthMM: number };

export type PartKind = 'flesh' | 'cloth' | 'armor' | 'prop' | 'passable' | 'hidden';

export type Region = 'head' | 'torso' | 'limb';

/** A place on a body, whatever its model or pose. It is a script's `aim`. */
export interface Aim {
  /** A landmark such as `chest` or `thigh_l`, or a joint's name in the file. */
  at: string;
  /** From 0, at the end nearer the hips, to 1. The default is 0.5. */
  along?: number;
  /** From the part's front. */
  aroundDegrees?: number;
  /** Turns a blade from square across the part. */
  slashDegrees?: number;
}

/** A place on a body, in world space. */
export interface Spot {
  point: Vector3;
  normal: Vector3;
}

/** What a blow did. */
export interface Impact extends Spot {
  kind: PartKind;
  region: Region;
  /** The deepest tissue under the blow, such as `fat` or `cortex`. */
  deepestLayer: string;
  depthMM: number;
  /** This is the first blow to bare the bone of its region. */
  boneReached: boolean;
  /** It let out the guts. */
  spilled: boolean;
  /** If it struck a severed piece: that one's index, and what the blow adds to its velocity. */
  piece?: number;
  push?: Vector3;
}

/** What a game may want to answer with a sound or an effect. A tear has only a point. */
export interface CharacterEvents {
  boneExposed: Spot & { region: Region };
  spilled: Spot & { region: Region };
  severed: Spot & { region: Region; piece: number };
  linkTorn: Spot;
  strandTorn: Spot;
}

/** @internal */
export function encodeWeapon(weapon: string | { radiusMM?: number; depthMM?: number } | undefined): object {
  if (typeof weapon === 'string' && weapon !== '') return { name: weapon };
  if (typeof weapon === 'object' && weapon.radiusMM !== undefined && weapon.depthMM !== undefined) return weapon;
  throw new TypeError('A blow needs a weapon: a name such as "rifle", or { radiusMM, depthMM }');
}

/** @internal */
export function encodeRay({ origin, direction }: Partial<Ray>): object {
  if (!origin || !direction) throw new TypeError('A ray needs an origin and a direction: pass a Ray, such as raycaster.ray');
  return { origin, direction };
}

/** Turns a reply's arrays into vectors. A miss stays undefined. @internal */
export function withVectors(reply: unknown): Spot | undefined {
  const spot = reply as (protocol.Spot & { push?: protocol.Spot['point'] }) | undefined;
  if (!spot) return undefined;
  const pushed = spot.push && { push: new Vector3(...spot.push) };
  return { ...spot, ...pushed, point: new Vector3(...spot.point), normal: new Vector3(...spot.normal) };
}
