import { Group, Layers, Skeleton, type Mesh, type Object3D } from 'three';
import type { RiggedPart } from '../rig.js';
import type { Changes, MeshData } from '../runtime/protocol.js';
import { view } from '../runtime/runtime.js';
import { moveVertices } from './geometry.js';
import { ListedMesh, poseSkeleton } from './listed.js';
import { InnardsMaterials, PartMaterials } from './materials.js';
import { LABELS } from './shader.js';
import { WoundTextures } from './textures.js';

/** Hides one of the model's own meshes, but not its children or its clones. The game can still set its mask. */
class StandInLayers extends Layers {
  override test(): boolean {
    return false;
  }
}

/** Holds a character's draw list. A clone of the character starts without it. */
class DrawnMeshes extends Group {
  override clone(): this {
    return super.clone(false);
  }
}

/** Draws an actor's draw list in place of the model's own meshes, with their materials and settings. */
export class Drawing {
  readonly #root: Object3D;
  readonly #group = new DrawnMeshes();
  readonly #textures = new WoundTextures();
  readonly #parts: (RiggedPart & { materials: PartMaterials })[];
  readonly #innards = new InnardsMaterials();
  readonly #meshes = new Map<number, ListedMesh>();
  #skeleton = new Skeleton();

  constructor(root: Object3D, parts: RiggedPart[]) {
    if (parts.some(({ source }) => source.layers instanceof StandInLayers)) {
      throw new Error('The object is wrapped already: for another character, pass a clone as the option "object"');
    }
    this.#root = root;
    this.#parts = parts.map((part) => ({ ...part, materials: new PartMaterials(part, this.#textures.uniforms) }));
    for (const { source } of parts) swapLayers(source, new StandInLayers());
    this.#group.name = 'Flaybench';
    root.add(this.#group);
  }

  apply(changes: Changes): void {
    for (const id of changes.removed ?? []) this.#remove(id);
    for (const data of changes.meshes ?? []) this.#put(data);
    for (const { mesh, indices } of changes.trims ?? []) this.#meshes.get(mesh)?.trim(indices);
    this.#textures.apply(changes);
    this.#skeleton = poseSkeleton(this.#skeleton, changes.skin);
    const morphWeights = view(Float32Array, changes.morphWeights);
    for (const listed of this.#meshes.values()) {
      listed.follow(this.#skeleton);
      this.#imitateSource(listed, morphWeights);
    }
  }

  /** Switches to the layers pass, given the kind of each part, or else to the lit picture. */
  showLayers(kinds: readonly string[] | undefined): void {
    const shown = kinds ? 1 : 0;
    this.#parts.forEach(({ materials }, part) => {
      materials.label.fromArray([...LABELS[kinds?.[part] === 'flesh' ? 'flesh' : 'otherPart'], shown]);
    });
    this.#innards.label.fromArray([...LABELS.innards, shown]);
  }

  dispose(): void {
    for (const id of this.#meshes.keys()) this.#remove(id);
    for (const { source, materials } of this.#parts) {
      swapLayers(source, new Layers());
      materials.dispose();
    }
    this.#innards.keep(new Set());
    this.#textures.dispose();
    this.#skeleton.dispose();
    this.#group.removeFromParent();
  }

  #put(data: MeshData): void {
    const old = this.#meshes.get(data.id);
    if (old && data.moved) {
      moveVertices(old.mesh.geometry, data);
      return;
    }
    const listed = new ListedMesh(data);
    old?.dispose();
    this.#meshes.set(data.id, listed);
    this.#group.add(listed.mesh);
    if (data.textures) listed.mesh.material = this.#innards.get(data, data.textures);
    if (data.textures && old) this.#innards.keep(new Set([...this.#meshes.values()].map(({ mesh }) => mesh.material)));
  }

  #remove(id: number): void {
    this.#meshes.get(id)?.dispose();
    this.#meshes.delete(id);
  }

  /** Takes over what the game has set on the model's own mesh. Guts go by the first part. */
  #imitateSource({ mesh, part: index }: ListedMesh, morphWeights: Float32Array): void {
    const part = this.#parts[Math.max(index, 0)];
    if (!part) return;
    const { source } = part;
    mesh.layers.mask = source.layers.mask;
    mesh.castShadow = source.castShadow;
    mesh.receiveShadow = source.receiveShadow;
    if (index < 0) return;
    mesh.name = source.name;
    mesh.renderOrder = source.renderOrder;
    mesh.frustumCulled = source.frustumCulled;
    mesh.visible = visibleWithin(source, this.#root);
    part.materials.dress(mesh);
    mesh.morphTargetInfluences?.forEach((_, morph, weights) => (weights[morph] = morphWeights[part.firstMorph + morph] ?? 0));
  }
}

function swapLayers(mesh: Mesh, layers: Layers): void {
  layers.mask = mesh.layers.mask;
  mesh.layers = layers;
}

function visibleWithin(object: Object3D | null, root: Object3D): boolean {
  return object === root || (object !== null && object.visible && visibleWithin(object.parent, root));
}
