// What cmd/flaywasm answers.

/** An array in the runtime's memory, which lasts until the next call. */
export type Span = readonly [address: number, bytes: number];

export type Triple = [number, number, number];

export interface Spot {
  point: Triple;
  normal: Triple;
}

export interface Status {
  tick: number;
  digest: string;
  kinds: string[];
}

/** Where a model's joints and parts are in its file. */
export interface Layout {
  joints: { name: string; parent: number; node: number }[];
  parts: Part[];
  morphs: number;
  warnings: string[];
}

export interface Part {
  node: number;
  mesh: number;
  primitive: number;
  triangles: number;
  bareSkin: boolean;
  firstMorph: number;
  morphs: number;
}

/** What has changed of an actor's draw list, to be applied in this order. */
export interface Changes {
  removed?: number[];
  meshes?: MeshData[];
  trims?: { mesh: number; indices: Span }[];
  skin: Span;
  morphWeights: Span;
  data?: Span;
  tiles?: Images;
  table: Writes;
  pool: Writes;
}

export interface MeshData {
  id: number;
  film: boolean;
  /** The part whose material it has, unless it has textures. */
  part: number;
  /** Meshes with one such number are the same for all actors. 0 is none. */
  shared: number;
  /** Only the values of its attributes have changed. */
  moved: boolean;
  indices: Span;
  attributes: { name: string; components: number; values: Span }[];
  joints?: Span;
  morphs: { positions: Span; normals: Span }[];
  textures?: Images;
}

export interface Images {
  id: number;
  all: [Block, ...Block[]];
}

export interface Writes {
  width: number;
  height: number;
  blocks?: Block[];
}

export interface Block {
  x: number;
  y: number;
  width: number;
  height: number;
  pixels: Span;
}
