import { Matrix4, Vector3, type Vector3Tuple } from 'three';

/** A part that has been cut off: a rigid body, in the pose that it was cut in. */
export interface Piece {
  massKG: number;
  /** The file's names for the joints that went with it, whole or in part. */
  joints: string[];
  /** The corners of a convex shape, in its own space. They change if it is cut again, as do its mass and centre. */
  hull: Vector3[];
  center: Vector3;
  /** From its own space to the world. */
  transform: Matrix4;
  /** Of and about its centre, in the world. */
  velocity: Vector3;
  spin: Vector3;
  atRest: boolean;
}

type Reply = Pick<Piece, 'massKG' | 'joints' | 'atRest'> &
  Record<'center' | 'velocity' | 'spin', Vector3Tuple> &
  Record<'hull' | 'transform', Vector3Tuple[]>;

/** @internal */
export function decodePiece(reply: unknown): Piece {
  const { hull, center, transform, velocity, spin, ...rest } = reply as Reply;
  const vector = (tuple: Vector3Tuple) => new Vector3(...tuple);
  return {
    ...rest,
    hull: hull.map(vector),
    center: vector(center),
    transform: new Matrix4().fromArray(transform.flatMap((column, index) => [...column, index === 3 ? 1 : 0])),
    velocity: vector(velocity),
    spin: vector(spin),
  };
}

/** @internal */
export function encodeTransform(matrix: Matrix4): object {
  const [x, y, z, origin] = [0, 1, 2, 3].map((column) => new Vector3().setFromMatrixColumn(matrix, column));
  return { x, y, z, origin };
}
