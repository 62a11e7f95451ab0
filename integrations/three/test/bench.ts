// Times the main thread's work for mannequins under the realistic preset, without rendering.

import fs from 'node:fs';
import { Character, wrap } from 'flaybench-three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

const crowdSize = 50;
const frameSeconds = 1 / 60;

const gltf = await new GLTFLoader().parseAsync(new Uint8Array(fs.readFileSync('../../sim/model/mannequin.glb')).buffer, '');
const walk = THREE.AnimationClip.findByName(gltf.animations, 'walk');
const crowd: Character[] = [];
const mixers: THREE.AnimationMixer[] = [];

async function time(name: string, runs: number, work: (run: number) => unknown): Promise<void> {
  const start = performance.now();
  for (let run = 0; run < runs; run++) await work(run);
  console.log(`${name}: ${((performance.now() - start) / runs).toFixed(1)} ms`);
}

async function join(): Promise<void> {
  const character = await wrap(gltf, { object: clone(gltf.scene) });
  const mixer = new THREE.AnimationMixer(character.object);
  if (walk) mixer.clipAction(walk).play();
  crowd.push(character);
  mixers.push(mixer);
}

function frame(): void {
  for (const mixer of mixers) mixer.update(frameSeconds);
  Character.updateAll(crowd, frameSeconds);
}

await time('The first wrap', 1, join);
await time('Each further one', crowdSize - 1, join);
await time('A frame, unhurt', 120, frame);
await time('A rifle shot, drawn', crowdSize, (run) => {
  crowd[run]?.strike('chest', 'rifle');
  crowd[run]?.update(frameSeconds);
});
await time('A frame while all bleed', 300, frame);
