import { Bone, DetachedBindMode, Matrix4, Mesh, Skeleton, SkinnedMesh, Sphere } from 'three';
import type { MeshData, Span } from '../runtime/protocol.js';
import { view } from '../runtime/runtime.js';
import { newShape, TrimmedGeometry, type Shape } from './geometry.js';
import { Shared, type Loan } from './shared.js';

const bodyShapes = new Shared<Shape>(({ geometry }) => {
  geometry.dispose();
});

const posedSphere = new Sphere();

/** One mesh of a draw list. Its vertices end up in world space, whatever its parent. */
export class ListedMesh {
  readonly mesh: Mesh;
  /** The part whose material it has, or −1. */
  readonly part: number;
  readonly #shape: Shape;
  readonly #loan: Loan<Shape> | undefined;

  constructor(data: MeshData) {
    this.part = data.part;
    this.#loan = data.shared ? bodyShapes.borrow(data.shared, () => newShape(data)) : undefined;
    this.#shape = this.#loan?.value ?? newShape(data);
    this.mesh = data.joints ? newSkinnedMesh(this.#shape) : new Mesh(this.#shape.geometry);
    this.mesh.matrixAutoUpdate = this.mesh.matrixWorldAutoUpdate = false;
    // A drop of blood must not stop the game's rays.
    if (data.textures) this.mesh.raycast = () => undefined;
  }

  /** Draws only some of its triangles. */
  trim(indices: Span): void {
    const { geometry } = this.mesh;
    const trimmed = geometry instanceof TrimmedGeometry ? geometry : TrimmedGeometry.over(this.#shape.geometry);
    trimmed.trim(indices);
    this.mesh.geometry = trimmed;
  }

  /** Follows a skeleton, with bounds that hold in its pose. */
  follow(skeleton: Skeleton): void {
    if (!(this.mesh instanceof SkinnedMesh)) return;
    const bounds = (this.mesh.boundingSphere as Sphere).makeEmpty();
    for (const [bind, sphere] of this.#shape.reach) {
      const bone = skeleton.bones[bind];
      if (bone) bounds.union(posedSphere.copy(sphere).applyMatrix4(bone.matrixWorld));
    }
    Object.assign(this.mesh, { skeleton, boundingBox: null });
  }

  dispose(): void {
    this.mesh.removeFromParent();
    if (this.mesh.geometry !== this.#shape.geometry) this.mesh.geometry.dispose();
    if (this.#loan) this.#loan.release();
    else this.#shape.geometry.dispose();
  }
}

function newSkinnedMesh({ geometry }: Shape): SkinnedMesh {
  const mesh = new SkinnedMesh(geometry);
  mesh.bindMode = DetachedBindMode;
  mesh.boundingSphere = new Sphere();
  return mesh;
}

/** Gives each bone the transform of one bind to world space. The skeleton is new if their number has changed. */
export function poseSkeleton(old: Skeleton, skin: Span): Skeleton {
  const floats = view(Float32Array, skin);
  const length = floats.length / 12;
  let skeleton = old;
  if (old.bones.length !== length) {
    old.dispose();
    const bones = Array.from({ length }, () => new Bone());
    const inverses = bones.map(() => new Matrix4());
    skeleton = new Skeleton(bones, inverses);
  }
  skeleton.bones.forEach(({ matrixWorld }, bind) => {
    for (let i = 0; i < 12; i++) matrixWorld.elements[i + Math.floor(i / 3)] = floats[12 * bind + i] ?? 0;
  });
  return skeleton;
}
