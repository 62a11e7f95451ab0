import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere, Vector3 } from 'three';
import type { MeshData, Span } from '../runtime/protocol.js';
import { view } from '../runtime/runtime.js';

/** The names that GLTFLoader gives attributes. It puts any other in lower case. */
const ATTRIBUTE_NAMES: Record<string, string> = {
  TEXCOORD_0: 'uv',
  TEXCOORD_1: 'uv1',
  TEXCOORD_2: 'uv2',
  TEXCOORD_3: 'uv3',
  COLOR_0: 'color',
  WEIGHTS_0: 'skinWeight',
};

const nameOf = (name: string) => ATTRIBUTE_NAMES[name] ?? name.toLowerCase();

/** A mesh's vertices and triangles, with a sphere round the vertices that each bind moves. */
export interface Shape {
  geometry: BufferGeometry;
  reach: Map<number, Sphere>;
}

export function newShape(data: MeshData): Shape {
  const geometry = new BufferGeometry();
  geometry.setIndex(new BufferAttribute(view(Uint32Array, data.indices).slice(), 1));
  for (const { name, components, values } of data.attributes) {
    const attribute = new BufferAttribute(view(Float32Array, values).slice(), components);
    geometry.setAttribute(nameOf(name), data.joints ? attribute : attribute.setUsage(DynamicDrawUsage));
  }
  if (data.morphs.length > 0) addMorphs(geometry, data);
  if (!data.joints) return { geometry, reach: new Map() };
  geometry.setAttribute('skinIndex', new BufferAttribute(view(Uint16Array, data.joints).slice(), 4));
  return { geometry, reach: measureReach(geometry) };
}

function addMorphs(geometry: BufferGeometry, { morphs }: MeshData): void {
  const offsets = (span: Span) => {
    const values = new Float32Array(3 * geometry.getAttribute('position').count);
    values.set(view(Float32Array, span));
    return new BufferAttribute(values, 3);
  };
  geometry.morphTargetsRelative = true;
  geometry.morphAttributes.position = morphs.map(({ positions }) => offsets(positions));
  if (morphs.some(({ normals }) => normals[1] > 0)) geometry.morphAttributes.normal = morphs.map(({ normals }) => offsets(normals));
}

function measureReach(geometry: BufferGeometry): Map<number, Sphere> {
  const positions = geometry.getAttribute('position');
  const binds = geometry.getAttribute('skinIndex');
  const weights = geometry.getAttribute('skinWeight');
  const boxes = new Map<number, Box3>();
  const position = new Vector3();
  const morphed = new Vector3();
  for (let vertex = 0; vertex < positions.count; vertex++) {
    position.fromBufferAttribute(positions, vertex);
    for (let slot = 0; slot < 4; slot++) {
      if (weights.getComponent(vertex, slot) === 0) continue;
      const bind = binds.getComponent(vertex, slot);
      const box = boxes.get(bind) ?? new Box3();
      boxes.set(bind, box.expandByPoint(position));
      for (const morph of geometry.morphAttributes.position ?? [])
        box.expandByPoint(morphed.fromBufferAttribute(morph, vertex).add(position));
    }
  }
  return new Map([...boxes].map(([bind, box]) => [bind, box.getBoundingSphere(new Sphere())]));
}

/** Takes new values for the attributes that a geometry has. */
export function moveVertices(geometry: BufferGeometry, data: MeshData): void {
  for (const { name, values } of data.attributes) {
    const attribute = geometry.getAttribute(nameOf(name));
    attribute.array.set(view(Float32Array, values));
    attribute.needsUpdate = true;
  }
  geometry.boundingBox = geometry.boundingSphere = null;
}

/** One character's choice of triangles over vertices that others share. */
export class TrimmedGeometry extends BufferGeometry {
  static over(whole: BufferGeometry): TrimmedGeometry {
    const trimmed = new TrimmedGeometry();
    trimmed.attributes = whole.attributes;
    trimmed.morphAttributes = whole.morphAttributes;
    trimmed.morphTargetsRelative = true;
    return trimmed.setIndex(new BufferAttribute(new Uint32Array(whole.index?.count ?? 0), 1));
  }

  trim(indices: Span): void {
    if (!this.index) return;
    const kept = view(Uint32Array, indices);
    this.index.array.set(kept);
    this.index.needsUpdate = true;
    this.setDrawRange(0, kept.length);
  }

  override dispose(): void {
    // The renderer would free the shared vertices too.
    this.attributes = {};
    super.dispose();
  }
}
