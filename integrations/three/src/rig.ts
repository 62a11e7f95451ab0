import type { Mesh, Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { Layout, Part } from './runtime/protocol.js';
import { call, create, type Handle } from './runtime/runtime.js';

/** A part of the model, with the mesh that the loader made of it. */
export interface RiggedPart extends Part {
  source: Mesh;
}

/** Finds the parts of a model in the loader's scene, or in a clone of it. */
export async function findParts(gltf: GLTF, root: Object3D, layout: Layout): Promise<RiggedPart[]> {
  const parts: RiggedPart[] = [];
  const taken = new Set<Object3D>();
  for (const part of layout.parts) {
    const node = await dependency(gltf, 'node', part.node);
    const loaded = await dependency(gltf, 'mesh', part.mesh);
    const primitive = loaded && (isMesh(loaded) ? loaded : loaded.children[part.primitive]);
    // Nodes that share a mesh have clones of it, with the one geometry.
    const fits = (object: Object3D) =>
      isMesh(object) && object.geometry === (primitive as Mesh | undefined)?.geometry && !taken.has(object);
    const found = node && descendants(node).find(fits);
    const source = found && counterpart(found, gltf.scene, root);
    if (!found || !source || !isMesh(source)) {
      throw new Error(`The object lacks mesh ${part.mesh} of node ${part.node}: wrap gltf.scene or a clone before you rearrange it`);
    }
    taken.add(found);
    parts.push({ ...part, source });
  }
  return parts;
}

/** Reads an actor's poses from the objects of a scene. */
export class Rig {
  readonly #root: Object3D;
  readonly #bones: Object3D[];
  readonly #parts: RiggedPart[];
  readonly #skeleton: Handle;
  /** Twelve for the root and for each bone, and then the weights of the morphs. */
  readonly #floats: Float32Array;

  /** The runtime fills in the joints that the scene lacks. */
  static async match(gltf: GLTF, root: Object3D, layout: Layout, parts: RiggedPart[], model: Handle, scale: number): Promise<Rig> {
    const objects = new Map<number, Object3D>();
    for (const [joint, { node }] of layout.joints.entries()) {
      const loaded = await dependency(gltf, 'node', node);
      const object = loaded && counterpart(loaded, gltf.scene, root);
      if (object) objects.set(joint, object);
    }
    // These are the file's own names, before three.js changed them.
    const boneOf = new Map([...objects.keys()].map((joint, bone) => [joint, bone]));
    const bones = layout.joints
      .filter((_, joint) => boneOf.has(joint))
      .map(({ name, parent }) => ({ name, parent: boneOf.get(parent) ?? -1 }));
    return new Rig(root, [...objects.values()], parts, layout.morphs, create('newSkeleton', { model, bones, scale }));
  }

  private constructor(root: Object3D, bones: Object3D[], parts: RiggedPart[], morphs: number, skeleton: Handle) {
    this.#root = root;
    this.#bones = bones;
    this.#parts = parts;
    this.#skeleton = skeleton;
    this.#floats = new Float32Array(12 * (1 + bones.length) + morphs);
  }

  pose(actor: Handle, jump: boolean): void {
    this.#root.updateWorldMatrix(true, true);
    let end = this.#putTransform(this.#root, 0);
    for (const bone of this.#bones) end = this.#putTransform(bone, end);
    for (const { source, firstMorph, morphs } of this.#parts) {
      if (morphs > 0) this.#floats.set(source.morphTargetInfluences?.slice(0, morphs) ?? [], end + firstMorph);
    }
    call('pose', { actor, with: { skeleton: this.#skeleton, bones: this.#bones.length, jump } }, this.#floats);
  }

  dispose(): void {
    this.#skeleton.release();
  }

  #putTransform({ matrixWorld }: Object3D, start: number): number {
    for (let i = 0; i < 12; i++) this.#floats[start + i] = matrixWorld.elements[i + Math.floor(i / 3)] ?? 0;
    return start + 12;
  }
}

async function dependency(gltf: GLTF, type: 'node' | 'mesh', index: number): Promise<Object3D | undefined> {
  const { nodes, meshes } = gltf.parser.json as { nodes?: unknown[]; meshes?: unknown[] };
  if (!(type === 'node' ? nodes : meshes)?.[index]) return undefined;
  return (await gltf.parser.getDependency(type, index)) as Object3D;
}

/** Returns the object that is to a clone what this one is to the scene. */
function counterpart(object: Object3D, scene: Object3D, clone: Object3D): Object3D | undefined {
  if (object === scene) return clone;
  if (!object.parent) return undefined;
  const twin = counterpart(object.parent, scene, clone)?.children[object.parent.children.indexOf(object)];
  return twin?.type === object.type ? twin : undefined;
}

function descendants(root: Object3D): Object3D[] {
  const all: Object3D[] = [];
  root.traverse((object) => all.push(object));
  return all;
}

function isMesh(object: Object3D): object is Mesh {
  return 'isMesh' in object;
}
