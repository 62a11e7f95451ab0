import { BackSide, DoubleSide, FrontSide, MathUtils, MeshDepthMaterial, MeshDistanceMaterial, MeshStandardMaterial } from 'three';
import { Material, SRGBColorSpace, Vector2, Vector4 } from 'three';
import type { IUniform, Mesh, Texture } from 'three';
import type { RiggedPart } from '../rig.js';
import type { Images, MeshData } from '../runtime/protocol.js';
import { addHoles, addInnards, addWounds } from './shader.js';
import { Shared, type Loan } from './shared.js';
import { tilingTexture } from './textures.js';

type Uniforms = Record<string, IUniform>;

/** The materials of one part of one character. */
export class PartMaterials {
  readonly label = new Vector4(0, 0, 0, 0);
  readonly #part: RiggedPart;
  readonly #uniforms: Uniforms;
  readonly #depth: Material;
  readonly #distance: Material;
  #lit: Material | undefined;

  constructor(part: RiggedPart, wounds: Uniforms) {
    this.#part = part;
    this.#uniforms = { ...wounds, flayBareSkin: { value: part.bareSkin }, flayLabel: { value: this.label } };
    this.#depth = withHoles(new MeshDepthMaterial(), this.#uniforms);
    this.#distance = withHoles(new MeshDistanceMaterial(), this.#uniforms);
  }

  /** Gives a mesh these materials, made from the one that the part has now. */
  dress(mesh: Mesh): void {
    const { material } = this.#part.source;
    const own = Array.isArray(material) ? material[0] : material;
    if (own && (!this.#lit || Object.getPrototypeOf(this.#lit) !== own)) {
      this.#lit?.dispose();
      this.#lit = withWounds(own, this.#uniforms);
      if (this.#part.bareSkin) Object.assign(this.#lit, { side: DoubleSide, shadowSide: BackSide, flatShading: false });
    }
    mesh.material = this.#lit ?? mesh.material;
    mesh.customDepthMaterial = this.#depth;
    mesh.customDistanceMaterial = this.#distance;
  }

  dispose(): void {
    this.#lit?.dispose();
    this.#depth.dispose();
    this.#distance.dispose();
  }
}

/**
 * Extends a material for one character. Characters share the model's own, so the result has that as its
 * prototype: unlike a clone it follows later changes, such as a tint or a new map.
 */
function withWounds(own: Material, uniforms: Uniforms): Material {
  let updates = 0;
  const material = Object.create(own, {
    // The renderer knows a material by these.
    id: { value: (new Material() as Material & { id: number }).id },
    uuid: { value: MathUtils.generateUUID() },
    _listeners: { value: undefined, writable: true },
    version: { get: () => own.version + updates, set: () => updates++ },
  }) as Material;
  material.customProgramCacheKey = () => `${own.customProgramCacheKey()} flaybench`;
  material.onBeforeCompile = (shader, renderer) => {
    own.onBeforeCompile(shader, renderer);
    if (addWounds(shader)) shader.uniforms = { ...shader.uniforms, ...uniforms };
    else console.warn(`Flaybench can't draw wounds in the ${own.type} "${own.name}", which lacks three.js's usual shader chunks`);
  };
  return material;
}

function withHoles(material: Material, uniforms: Uniforms): Material {
  material.onBeforeCompile = (shader) => {
    addHoles(shader);
    Object.assign(shader.uniforms, uniforms);
  };
  return material;
}

const imageSets = new Shared<Texture[]>((textures) => {
  for (const texture of textures) texture.dispose();
});

/** The materials of one character's meshes that have textures of their own, such as guts. */
export class InnardsMaterials {
  readonly label = new Vector4(0, 0, 0, 0);
  // Meshes come and go, and a material that is kept keeps its compiled program.
  readonly #all = new Map<string, { material: Material; textures: Loan<Texture[]> }>();

  get({ film, attributes }: MeshData, images: Images): Material {
    const vertexColors = attributes.some(({ name }) => name === 'COLOR_0');
    const key = [images.id, film, vertexColors].join();
    const known = this.#all.get(key);
    if (known) return known.material;
    const textures = imageSets.borrow(images.id, () => images.all.map(tilingTexture));
    const [map = null, roughnessMap = null, normalMap = null] = textures.value;
    if (map) map.colorSpace = SRGBColorSpace;
    const material = new MeshStandardMaterial({
      map,
      roughnessMap,
      normalMap,
      // This is how three.js reads a glTF normal map without tangents.
      normalScale: new Vector2(1, -1),
      vertexColors,
      transparent: film,
      side: film ? DoubleSide : FrontSide,
      forceSinglePass: true,
    });
    material.onBeforeCompile = (shader) => {
      addInnards(shader);
      shader.uniforms.flayLabel = { value: this.label };
    };
    this.#all.set(key, { material, textures });
    return material;
  }

  /** Frees those that are not listed. */
  keep(used: ReadonlySet<unknown>): void {
    for (const [key, { material, textures }] of this.#all) {
      if (used.has(material)) continue;
      material.dispose();
      textures.release();
      this.#all.delete(key);
    }
  }
}
