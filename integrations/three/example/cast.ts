// The characters on stage: this is the file to read for how a game uses the package.

import { Character, wrap, type Preset } from 'flaybench-three';
import * as THREE from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

/** Craters are too small to see from farther away. */
const CARVED_WITHIN_METRES = 9;

export class Cast {
  readonly group = new THREE.Group();
  readonly characters: Character[] = [];
  readonly #mixers: THREE.AnimationMixer[] = [];

  /** Stands some copies of a model in rows of ten. */
  static async of(gltf: GLTF, count: number, preset: Preset): Promise<Cast> {
    const cast = new Cast();
    const columns = Math.min(count, 10);
    try {
      for (let i = 0; i < count; i++) {
        const row = Math.floor(i / columns);
        const place = new THREE.Vector3((i % columns) - (columns - 1) / 2 + (row % 2) / 2, 0, count > 1 ? 2.6 - 1.5 * row : 0);
        await cast.#add(gltf, place, preset);
      }
    } catch (error) {
      cast.dispose();
      throw error;
    }
    return cast;
  }

  async #add(gltf: GLTF, place: THREE.Vector3, preset: Preset): Promise<void> {
    const object = clone(gltf.scene);
    object.position.add(place);
    object.traverse((part) => (part.castShadow = part.receiveShadow = true));
    this.group.add(object);
    this.#mixers.push(new THREE.AnimationMixer(object));
    this.characters.push(await wrap(gltf, { object, preset }));
  }

  update(seconds: number, eye: THREE.Vector3): void {
    for (const mixer of this.#mixers) mixer.update(seconds);
    for (const character of this.characters) {
      const tier = character.object.position.distanceTo(eye) < CARVED_WITHIN_METRES ? 'carved' : 'surface';
      if (tier !== character.tier) character.tier = tier;
    }
    Character.updateAll(this.characters, seconds);
  }

  /** Returns the character that a ray meets first. */
  pick(ray: THREE.Ray): Character | undefined {
    const distances = this.characters.map((character) => character.pick(ray)?.point.distanceTo(ray.origin) ?? Infinity);
    const nearest = Math.min(...distances);
    return nearest < Infinity ? this.characters[distances.indexOf(nearest)] : undefined;
  }

  /** Plays a clip, with everyone out of step. */
  play(clip: THREE.AnimationClip): void {
    const once = /death|die/i.test(clip.name);
    this.#mixers.forEach((mixer, i) => {
      const action = mixer.stopAllAction().clipAction(clip);
      action.setLoop(once ? THREE.LoopOnce : THREE.LoopRepeat, Infinity).play();
      action.clampWhenFinished = true;
      action.time = once ? 0 : ((i * 0.618) % 1) * clip.duration;
      mixer.update(0);
      this.characters[i]?.teleport();
    });
  }

  dispose(): void {
    for (const character of this.characters) character.dispose();
    this.group.removeFromParent();
  }
}
