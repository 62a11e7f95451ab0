import { EventDispatcher, Vector3, type Matrix4, type Object3D, type Plane, type Ray } from 'three';
import { encodeRay, encodeWeapon, withVectors } from './blows.js';
import type { Aim, CharacterEvents, Impact, PartKind, Spot, Weapon } from './blows.js';
import type { Drawing } from './draw/drawing.js';
import { decodePiece, encodeTransform, type Piece } from './piece.js';
import type { Preset, Version } from './preset.js';
import type { Rig } from './rig.js';
import type { Changes, Status } from './runtime/protocol.js';
import { call, type Handle } from './runtime/runtime.js';

const TIERS = ['masks', 'surface', 'carved'] as const;

/** How much of the wounds is drawn: only sphere masks, wounds on the intact mesh, or craters too. */
export type Tier = (typeof TIERS)[number];

/** With `layers`, each tissue has the flat colour that `workbench render --pass=layers` gives it. */
export type Pass = 'lit' | 'layers';

/** A character that takes wounds. `wrap` makes one. */
export class Character extends EventDispatcher<CharacterEvents> {
  /** The scene that it wraps. Move and animate that as before. */
  readonly object: Object3D;
  /** What the runtime forgave in the model's file. */
  readonly warnings: readonly string[];
  /** Set another at any time. Where a living body can't follow, the next update makes it anew from its blows. */
  preset: Preset;

  #actor: Handle | undefined;
  readonly #drawing: Drawing;
  /** A script poses the character that has none. */
  readonly #rig: Rig | undefined;
  #version: Version;
  #tier: Tier = 'carved';
  #pass: Pass = 'lit';
  #spills = 0;

  /** @internal */
  constructor(
    object: Object3D,
    actor: Handle,
    preset: Preset,
    version: Version,
    drawing: Drawing,
    rig: Rig | undefined,
    warnings: string[],
  ) {
    super();
    this.object = object;
    this.warnings = warnings;
    this.preset = preset;
    this.#actor = actor;
    this.#version = version;
    this.#drawing = drawing;
    this.#rig = rig;
    this.#setDrawing();
  }

  /** Lets time pass, and draws what has changed. Call it once a frame, after the mixer and before rendering. */
  update(seconds: number): void {
    Character.#advance([this], seconds, false);
  }

  /** Is `update` for a crowd. It steps all guts together, and spreads new wounds over frames as the preset says. */
  static updateAll(characters: readonly Character[], seconds: number): void {
    Character.#advance(characters, seconds, true);
  }

  /** Wounds the character where a ray in world space first meets it. A miss gives nothing. */
  shoot(ray: Ray, weapon: Weapon): Impact | undefined {
    return this.#blow('shoot', { ray: encodeRay(ray) }, weapon);
  }

  /** Cuts all that a sweep from one ray to another meets. */
  slash(from: Ray, to: Ray, weapon: Weapon): Impact | undefined {
    return this.#blow('slash', { from: encodeRay(from), to: encodeRay(to) }, weapon);
  }

  /** Wounds a named part of the body. One that has been cut off gives nothing. */
  strike(aim: Aim | string, weapon: Weapon): Impact | undefined {
    return this.#blow('strike', { aim: { along: 0.5, ...(typeof aim === 'string' ? { at: aim } : aim) } }, weapon);
  }

  /** Cuts off a named part, which falls by itself, and returns its index. A cut that can't be made throws. */
  sever(aim: Aim | string, torn = false): number {
    this.#catchUp();
    return this.#call('sever', { aim: { along: 0.5, ...(typeof aim === 'string' ? { at: aim } : aim) }, torn }) as number;
  }

  /** Reads a piece, by the index that `sever` or the `severed` event gave. */
  piece(index: number): Piece {
    return decodePiece(this.#call('piece', { index }));
  }

  /** Hands a piece to the game's physics: from now on it is where the last call put it. No scale or mirror. */
  placePiece(index: number, transform: Matrix4): void {
    this.#call('placePiece', { index, transform: encodeTransform(transform) });
  }

  /** Says where a shot would land, and does no harm. */
  pick(ray: Ray): Spot | undefined {
    this.#catchUp();
    return withVectors(this.#call('pick', encodeRay(ray)));
  }

  /** Lets strands of gut out of the latest wound. */
  spill(count = 3): void {
    this.#catchUp();
    this.#call('spill', { count, seed: this.#spills++ });
  }

  /** Call this after moving the object in one jump, so that guts come along instead of tearing. */
  teleport(): void {
    this.#rig?.pose(this.#living(), true);
  }

  /** Gives the guts a plane to land on, in place of the preset's floor. */
  setGround(plane: Plane): void {
    this.#call('setGround', { point: plane.coplanarPoint(new Vector3()), normal: plane.normal });
  }

  /** Changes the parts whose node, mesh or material matches a pattern with `*`: `hidden` takes off a helmet. */
  setPartKind(pattern: string, kind: PartKind): void {
    this.#call('setParts', { pattern, kind });
  }

  /** Makes the wounds of those parts into holes, as in a wing. */
  setHoles(pattern: string, holes = true): void {
    this.#call('setParts', { pattern, holes });
  }

  /** Change it with distance. The digest doesn't depend on it. */
  get tier(): Tier {
    return this.#tier;
  }

  set tier(tier: Tier) {
    if (!TIERS.includes(tier)) throw new RangeError(`The tier is ${tier}, but must be one of ${TIERS.join(', ')}`);
    this.#tier = tier;
    this.#setDrawing();
  }

  get pass(): Pass {
    return this.#pass;
  }

  set pass(pass: Pass) {
    this.#pass = pass;
    this.#setDrawing();
  }

  /** The number of sixtieths of a second simulated so far. */
  get tick(): number {
    return this.#status().tick;
  }

  /** A hash of the state, in hexadecimal, as the workbench prints it. */
  get digest(): string {
    return this.#status().digest;
  }

  /** Heals the character, for reuse. */
  reset(): void {
    this.#call('reset');
    this.#spills = 0;
  }

  /** Frees all that the character holds, and shows the object as the loader made it. */
  dispose(): void {
    if (!this.#actor) return;
    this.#drawing.dispose();
    this.#rig?.dispose();
    this.#actor.release();
    this.#actor = undefined;
  }

  static #advance(characters: readonly Character[], seconds: number | undefined, rationed: boolean): void {
    const actors = characters.map((character) => character.#living());
    for (const character of characters) character.#catchUp();
    const events = call('advance', { actors, seconds: seconds ?? NaN }) as { type: string }[][];
    if (rationed) call('ration', { actors, limit: Math.max(1, ...characters.map((character) => character.#version.maxUpdatesPerTick)) });
    for (const character of characters) character.#draw();
    // Listeners come last, as they may shoot or dispose.
    characters.forEach((character, index) => {
      for (const event of events[index] ?? []) character.#announce(event);
    });
  }

  /** Takes up the preset and the pose as they are now. */
  #catchUp(): void {
    const { version } = this.preset;
    if (version !== this.#version) {
      // Set first, so that a version that is refused throws only once.
      this.#version = version;
      this.#call('tune', { preset: version.handle });
    }
    this.#rig?.pose(this.#living(), false);
  }

  #setDrawing(): void {
    this.#call('setDrawing', { tier: TIERS.indexOf(this.#tier), noBlood: this.#pass === 'layers' });
  }

  #draw(): void {
    this.#drawing.showLayers(this.pass === 'layers' ? this.#status().kinds : undefined);
    this.#drawing.apply(this.#call('draw') as Changes);
  }

  #announce(event: { type: string }): void {
    const type = event.type.replace(/ (.)/g, (_, letter: string) => letter.toUpperCase());
    this.dispatchEvent({ ...withVectors(event), type } as Spot & { type: 'linkTorn' });
  }

  #blow(name: string, request: object, weapon: Weapon): Impact | undefined {
    this.#catchUp();
    return withVectors(this.#call(name, { ...request, weapon: encodeWeapon(weapon) })) as Impact | undefined;
  }

  #status(): Status {
    return this.#call('status') as Status;
  }

  #call(name: string, request?: object): unknown {
    return call(name, { actor: this.#living(), with: request });
  }

  #living(): Handle {
    if (!this.#actor) throw new Error('The character has been disposed of');
    return this.#actor;
  }
}
