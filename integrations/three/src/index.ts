export type { Aim, CharacterEvents, Impact, PartKind, Region, Spot, Weapon } from './blows.js';
export { Character, type Pass, type Tier } from './character.js';
export type { Piece } from './piece.js';
export { loadPreset, type Preset, type PresetOptions } from './preset.js';
export type { Reader } from './runtime/files.js';
export { start } from './runtime/runtime.js';
export { replay } from './script.js';
export { wrap, type WrapOptions } from './wrap.js';
