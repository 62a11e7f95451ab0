// Runs in Chromium, for draw.test.ts to call.

import { loadPreset, wrap, type Character } from 'flaybench-three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

type Triple = [number, number, number];

export interface View {
  eye: Triple;
  lookAt: Triple;
  fov: number;
}

export interface Shot {
  tick: number;
  from: Triple;
  direction: Triple;
  weapon: string;
}

const SIZE = 240;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIZE, SIZE);
renderer.shadowMap.enabled = true;
const guard = await new GLTFLoader().loadAsync('guard.glb');

function pixelsOf(image: CanvasImageSource): Uint32Array {
  const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, SIZE, SIZE);
  const view = new DataView(data.buffer);
  return Uint32Array.from({ length: SIZE * SIZE }, (_, pixel) => view.getUint32(4 * pixel) >>> 8);
}

/** Returns each pixel as 0xRRGGBB. */
function photograph(view: View, ...objects: THREE.Object3D[]): Uint32Array {
  const camera = new THREE.PerspectiveCamera(view.fov, 1, 0.01, 20);
  camera.position.set(...view.eye);
  camera.lookAt(...view.lookAt);
  renderer.render(new THREE.Scene().add(...objects), camera);
  return pixelsOf(renderer.domElement);
}

const CHEST: View = { eye: [0.05, 1.35, 1], lookAt: [0.05, 1.35, 0], fov: 20 };
const channels = (color: number) => [color >> 16, (color >> 8) & 255, color & 255] as Triple;

/** Counts the pixels in which one channel far outweighs the others. */
function countHue(pixels: Uint32Array, channel: number): number {
  const outweighs = (values: Triple) => values.every((value, i) => i === channel || (values[channel] ?? 0) > 2 * value + 20);
  return pixels.filter((color) => outweighs(channels(color))).length;
}

let watched: { character: Character; reloads: (string | null)[] };

const harness = {
  /** Plays a script with the runtime's poses, and compares its layers with the workbench's picture. */
  async play(preset: string, script: string, ticks: number, view: View, picture: string) {
    const character = await wrap(guard, { object: clone(guard.scene), preset, script });
    character.pass = 'layers';
    // Drawing on the way makes the last picture depend on partial uploads.
    for (let frame = 1; character.tick < ticks; frame++) {
      character.update(1 / 50);
      if (frame % 12 === 0) photograph({ ...view, lookAt: [0, 1.3, 0], fov: 170 }, character.object);
    }
    character.update(1);
    const ours = photograph(view, character.object);
    const theirs = pixelsOf(await createImageBitmap(await (await fetch(picture)).blob(), { colorSpaceConversion: 'none' }));
    const isWound = (color: number | undefined) => color !== 0 && color !== 0x808080 && color !== 0x00ff00;
    const wounded = [...ours.keys()].filter((pixel) => isWound(ours[pixel]) || isWound(theirs[pixel]));
    const agreeing = wounded.filter((pixel) => ours[pixel] === theirs[pixel]);
    const mistakes: Record<string, number> = {};
    for (const pixel of wounded.filter((pixel) => ours[pixel] !== theirs[pixel])) {
      const mistake = `${ours[pixel]?.toString(16) ?? ''} for ${theirs[pixel]?.toString(16) ?? ''}`;
      mistakes[mistake] = (mistakes[mistake] ?? 0) + 1;
    }
    const { digest } = character;
    character.dispose();
    return {
      digest,
      mistakes,
      wounded: wounded.length,
      agreeing: agreeing.length,
      covered: theirs.filter((color) => color !== 0).length,
      strays: ours.filter((color, pixel) => (color === 0) !== (theirs[pixel] === 0)).length,
      colors: new Set(agreeing.map((pixel) => ours[pixel])).size,
    };
  },

  /** Fires at a character that a mixer poses. */
  async shoot(model: string, clip: string, shots: Shot[]) {
    const gltf = await new GLTFLoader().loadAsync(model);
    const character = await wrap(gltf);
    const mixer = new THREE.AnimationMixer(character.object);
    mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, clip) as THREE.AnimationClip).play();
    const hits = shots.map(({ tick, from, direction, weapon }) => {
      mixer.setTime(tick / 60);
      const impact = character.shoot(new THREE.Ray(new THREE.Vector3(...from), new THREE.Vector3(...direction)), weapon);
      return impact && { at: impact.point.toArray(), kind: impact.kind };
    });
    character.dispose();
    return hits;
  },

  /** Photographs the guard as loaded, wrapped and wounded, in his own materials or another kind. */
  async light(kind?: 'MeshBasicMaterial' | 'MeshToonMaterial') {
    const object = clone(guard.scene);
    const material = kind && new THREE[kind]({ color: 0x999999 });
    object.traverse((part) => Object.assign(part, { castShadow: !kind, receiveShadow: !kind }, material && { material }));
    const lamp = new THREE.PointLight(0xffffff, 20);
    lamp.position.set(1, 2.5, 2);
    lamp.castShadow = true;
    lamp.shadow.mapSize.setScalar(128);
    const loaded = photograph(CHEST, object, lamp);
    const character = await wrap(guard, { object });
    const wrapped = photograph(CHEST, object, lamp);
    character.strike('chest', 'shotgun');
    character.update(0.2);
    const wounded = photograph(CHEST, object, lamp);
    character.dispose();
    const differs = (a: Triple, b: Triple) => a.some((value, i) => Math.abs(value - (b[i] ?? 0)) > 8);
    const changed = loaded.filter((color, pixel) => differs(channels(color), channels(wrapped[pixel] ?? 0))).length;
    return { changed, redBefore: countHue(wrapped, 0), redAfter: countHue(wounded, 0) };
  },

  /** Counts the pixels of a wall that the sun reaches through the guard, before and after he is holed. */
  async shineThrough() {
    const character = await wrap(guard, { object: clone(guard.scene) });
    character.object.traverse((part) => (part.castShadow = true));
    character.setHoles('*');
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshLambertMaterial({ color: 0x0000ff }));
    wall.position.set(0, 1.3, -2);
    wall.receiveShadow = true;
    const sun = new THREE.DirectionalLight(0xffffff, 3);
    sun.position.set(0, 1.3, 3);
    sun.target = wall;
    sun.castShadow = true;
    Object.assign(sun.shadow.camera, { left: -0.2, right: 0.2, top: 0.2, bottom: -0.2 });
    sun.shadow.mapSize.setScalar(128);
    const sunlit = () => {
      character.update(0);
      return countHue(photograph({ eye: [0, 1.3, -1], lookAt: [0, 1.3, -2], fov: 10 }, character.object, wall, sun), 2);
    };
    const before = sunlit();
    for (const z of [3, -3]) {
      character.shoot(new THREE.Ray(new THREE.Vector3(0.03, 1.3, z), new THREE.Vector3(0, 0, -z / 3)), { radiusMM: 50, depthMM: 40 });
    }
    const after = sunlit();
    character.dispose();
    return { before, after };
  },

  async watch(url: string) {
    const reloads: (string | null)[] = [];
    const preset = await loadPreset(url, { watch: true, onReload: (error) => reloads.push(error?.message ?? null) });
    const object = clone(guard.scene);
    object.traverse((part) => Object.assign(part, { material: new THREE.MeshBasicMaterial({ color: 0x999999 }) }));
    watched = { character: await wrap(guard, { object, preset }), reloads };
    watched.character.strike('chest', 'shotgun');
  },

  /** Waits for the next reload of the watched preset. */
  async reloaded() {
    while (watched.reloads.length === 0) await new Promise((resolve) => setTimeout(resolve, 50));
    watched.character.update(0);
    const pixels = photograph(CHEST, watched.character.object);
    return { error: watched.reloads.pop(), red: countHue(pixels, 0), green: countHue(pixels, 1), digest: watched.character.digest };
  },

  /** What the renderer holds of geometry. */
  geometries: () => renderer.info.memory.geometries,
};

declare global {
  interface Window {
    harness: typeof harness;
  }
}

window.harness = harness;
