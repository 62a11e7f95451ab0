import { DataArrayTexture, DataTexture, FloatType, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping, RGBAFormat } from 'three';
import type { Texture } from 'three';
import type { Block, Changes, Images, Span, Writes } from '../runtime/protocol.js';
import { view } from '../runtime/runtime.js';
import { Shared, type Loan } from './shared.js';

/** Past this many rows, one upload of the whole texture is quicker. */
const MOST_ROW_UPLOADS = 600;

const tileArrays = new Shared<DataArrayTexture>((texture) => {
  texture.dispose();
});

/** All that flayShade reads of one character. */
export class WoundTextures {
  readonly #table = new PatchedTexture();
  readonly #pool = new PatchedTexture();
  #tiles: Loan<DataArrayTexture> | undefined;

  readonly uniforms = {
    flayData: { value: new DataTexture() },
    flayTable: this.#table,
    flayPool: this.#pool,
    flayTiles: { value: null as DataArrayTexture | null },
  };

  apply({ data, tiles, table, pool }: Changes): void {
    if (data) this.#setData(data);
    if (tiles) this.#setTiles(tiles);
    this.#table.write(table);
    this.#pool.write(pool);
  }

  dispose(): void {
    this.uniforms.flayData.value.dispose();
    this.#table.value?.dispose();
    this.#pool.value?.dispose();
    this.#tiles?.release();
  }

  #setData(span: Span): void {
    const floats = view(Float32Array, span);
    const uniform = this.uniforms.flayData;
    if (uniform.value.image.data?.length === floats.length) {
      uniform.value.image.data.set(floats);
    } else {
      uniform.value.dispose();
      uniform.value = new DataTexture(floats.slice(), floats.length / 4, 1, RGBAFormat, FloatType);
    }
    uniform.value.needsUpdate = true;
  }

  #setTiles(images: Images): void {
    const old = this.#tiles;
    this.#tiles = tileArrays.borrow(images.id, () => tileArray(images));
    this.uniforms.flayTiles.value = this.#tiles.value;
    old?.release();
  }
}

/** A uniform whose texture changes a few rectangles at a time. */
class PatchedTexture {
  value: DataTexture | null = null;
  #pixels = new Uint8Array();
  /** All of it waits to be uploaded. */
  #whole = false;

  write({ width, height, blocks = [] }: Writes): void {
    if (width !== (this.value?.width ?? 0) || height !== (this.value?.height ?? 0)) this.#resize(width, height);
    if (!this.value || blocks.length === 0) return;
    for (const block of blocks) this.#put(this.value, block);
    if (this.value.updateRanges.length > MOST_ROW_UPLOADS) {
      this.value.clearUpdateRanges();
      this.#whole = true;
    }
    this.value.needsUpdate = true;
  }

  #put(texture: DataTexture, { x, y, width, height, pixels }: Block): void {
    const from = view(Uint8Array, pixels);
    for (let row = 0; row < height; row++) {
      const start = 4 * ((y + row) * texture.image.width + x);
      this.#pixels.set(from.subarray(4 * width * row, 4 * width * (row + 1)), start);
      if (!this.#whole) texture.addUpdateRange(start, 4 * width);
    }
  }

  #resize(width: number, height: number): void {
    this.value?.dispose();
    this.value = null;
    this.#pixels = new Uint8Array(4 * width * height);
    this.#whole = true;
    if (this.#pixels.length === 0) return;
    this.value = new DataTexture(this.#pixels, width, height);
    this.value.onUpdate = () => (this.#whole = false);
    this.value.needsUpdate = true;
  }
}

function tileArray({ all }: Images): DataArrayTexture {
  const { width, height } = all[0];
  const pixels = new Uint8Array(4 * width * height * all.length);
  all.forEach((image, layer) => {
    pixels.set(view(Uint8Array, image.pixels), 4 * width * height * layer);
  });
  return tiling(new DataArrayTexture(pixels, width, height, all.length));
}

export function tilingTexture({ width, height, pixels }: Block): DataTexture {
  return tiling(new DataTexture(view(Uint8Array, pixels).slice(), width, height));
}

function tiling<T extends Texture>(texture: T): T {
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
