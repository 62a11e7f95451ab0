// Files that the visitor drops on the page. They never leave the browser.

import { loadPreset, type Preset } from 'flaybench-three';
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';

const nameIn = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export async function droppedModel(files: File[]): Promise<GLTF | undefined> {
  const model = files.find((file) => /\.(glb|gltf|vrm)$/i.test(file.name));
  if (!model) return undefined;
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    const file = files.find(({ name }) => name === nameIn(url) || encodeURI(name) === nameIn(url));
    return file ? URL.createObjectURL(file) : url;
  });
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
  const gltf = await loader.parseAsync(await model.arrayBuffer(), '').catch((cause: unknown) => {
    throw new Error(`${model.name} can't be read. If it names other files, drop those along with it.\n${String(cause)}`, { cause });
  });
  stand(gltf.scene);
  return gltf;
}

/** Puts a model's feet on the floor, and gives one that isn't in metres a man's height. */
function stand(scene: THREE.Object3D): void {
  const box = new THREE.Box3().setFromObject(scene, true);
  const height = box.max.y - box.min.y;
  const scale = height > 0 && (height < 1 || height > 2.5) ? 1.8 / height : 1;
  scene.scale.setScalar(scale);
  scene.position.y = -scale * box.min.y;
}

/** Of several presets it takes one that no other extends. */
export async function droppedPreset(files: File[]): Promise<Preset | undefined> {
  const presets = files.filter(({ name }) => /\.json$/i.test(name));
  const texts = await Promise.all(presets.map((file) => file.text()));
  const chosen = presets.find(({ name }) => !texts.some((text) => text.includes(`${name}"`))) ?? presets[0];
  const read = async (path: string) => {
    const file = files.find(({ name }) => name === nameIn(path));
    return file && new Uint8Array(await file.arrayBuffer());
  };
  return chosen && loadPreset(chosen.name, { read });
}
