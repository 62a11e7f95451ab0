import { LoaderUtils } from 'three';
import type { GLTF, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { absolute, Files, readURL, type Reader } from './runtime/files.js';
import { load, type Handle } from './runtime/runtime.js';

interface Linked {
  uri?: string;
}

const models = new WeakMap<GLTFParser, Map<number, Promise<Handle>>>();

/** Gives the runtime the file that a loader has read, once for each scale. */
export function modelOf(gltf: GLTF, scale: number): Promise<Handle> {
  const scales = models.get(gltf.parser) ?? new Map<number, Promise<Handle>>();
  const model = scales.get(scale) ?? loadModel(gltf.parser, scale);
  models.set(gltf.parser, scales.set(scale, model));
  model.catch(() => scales.delete(scale));
  return model;
}

async function loadModel(parser: GLTFParser, scale: number): Promise<Handle> {
  const path = '/model.gltf';
  const [handle] = await load('loadModel', { path, scale }, new Files(filesOf(parser, path)));
  return handle;
}

/** Presents what the parser holds as a .gltf with files beside it. */
function filesOf(parser: GLTFParser, path: string): Reader {
  const readers = new Map<string, () => Promise<Uint8Array | undefined>>();
  const json = parser.json as { buffers?: Linked[]; images?: Linked[] };
  const link = (item: Linked, uri: string, read: () => Promise<Uint8Array | undefined>) => {
    readers.set(`/${uri}`, read);
    return { ...item, uri };
  };
  const buffers = json.buffers?.map((buffer, index) => {
    // Only a .glb's first has data without a URI. Another stands in for one that is compressed.
    if (buffer.uri === undefined && index > 0) return buffer;
    return link(buffer, `buffer${index}`, async () => new Uint8Array((await parser.getDependency('buffer', index)) as ArrayBuffer));
  });
  const images = json.images?.map((image, index) => {
    if (image.uri === undefined || image.uri.startsWith('data:')) return image;
    const url = parser.options.manager.resolveURL(LoaderUtils.resolveURL(image.uri, parser.options.path));
    return link(image, `image${index}`, () => readURL(absolute(url)).catch(() => undefined));
  });
  readers.set(path, () => Promise.resolve(new TextEncoder().encode(JSON.stringify({ ...json, buffers, images }))));
  return async (wanted) => readers.get(wanted)?.();
}
