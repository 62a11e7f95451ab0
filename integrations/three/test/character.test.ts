// Characters in Node.js, where three.js animates and picks but doesn't draw.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Character, wrap } from 'flaybench-three';
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { Folder, repository } from './workbench.js';

// The loader reports its progress on data URIs with this, which Node.js lacks.
Object.assign(globalThis, { ProgressEvent: Event });

const folder = new Folder();
const read = (path: string) => new Uint8Array(fs.readFileSync(join(repository, 'sim/model', path))).buffer;
const parse = (file: ArrayBuffer | string) => new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(file, '');
const mannequin = await parse(read('mannequin.glb'));

const atHeight = (y: number, x = 0.005) => new THREE.Ray(new THREE.Vector3(x, y, 3), new THREE.Vector3(0, 0, -1));
const another = (preset = 'realistic') => wrap(mannequin, { object: clone(mannequin.scene), preset });

/** Where a ray meets what three.js would draw. */
function raycast(object: THREE.Object3D, ray: THREE.Ray): THREE.Vector3 {
  object.updateMatrixWorld(true);
  const [first] = new THREE.Raycaster(ray.origin, ray.direction).intersectObject(object);
  assert.ok(first, 'three.js finds nothing there');
  return first.point;
}

function assertNear(found: THREE.Vector3 | undefined, wanted: THREE.Vector3, mm: number): void {
  const apart = 1000 * (found?.distanceTo(wanted) ?? Infinity);
  assert.ok(apart <= mm, `${apart} mm from ${wanted.toArray().join()}`);
}

/** Gives a plain and a wrapped copy the same treatment, and shoots both. */
async function assertFollows(gltf: GLTF, ray: THREE.Ray, arrange: (object: THREE.Object3D) => void): Promise<void> {
  const plain = clone(gltf.scene);
  const character = await wrap(gltf, { object: clone(gltf.scene) });
  arrange(plain);
  arrange(character.object);
  character.update(1 / 60);
  assertNear(raycast(character.object, ray), raycast(plain, ray), 0.1);
  assertNear(character.shoot(ray, 'pistol')?.point, raycast(plain, ray), 0.1);
  character.dispose();
}

function meshesOf(object: THREE.Object3D): [THREE.Mesh, ...THREE.Mesh[]] {
  const [first, ...others] = object.getObjectsByProperty('isMesh', true).filter((each): each is THREE.Mesh => each instanceof THREE.Mesh);
  assert.ok(first);
  return [first, ...others];
}

function gutVertices({ object }: Character): THREE.TypedArray {
  const tubes = meshesOf(object).find(({ type }) => type === 'Mesh');
  assert.ok(tubes, 'no guts are drawn');
  return tubes.geometry.getAttribute('position').array.slice();
}

test('shots and meshes follow the mixer and the object', () =>
  assertFollows(mannequin, atHeight(1.3, 40.03), (object) => {
    const mixer = new THREE.AnimationMixer(object);
    mixer.clipAction(THREE.AnimationClip.findByName(mannequin.animations, 'reach') as THREE.AnimationClip).play();
    mixer.update(0.7);
    object.position.set(40, 0.1, -2);
    object.rotation.y = 1;
    object.scale.setScalar(1.1);
  }));

test('they follow a morph, on a node without a name', async () => {
  const file = JSON.parse(new TextDecoder().decode(read('testdata/cases/whole.gltf'))) as {
    nodes: { name?: string }[];
    meshes: { primitives: { attributes: { POSITION: number }; targets?: object[] }[] }[];
  };
  for (const node of file.nodes) delete node.name;
  for (const primitive of file.meshes.flatMap((mesh) => mesh.primitives)) primitive.targets = [{ POSITION: primitive.attributes.POSITION }];
  await assertFollows(await parse(JSON.stringify(file)), atHeight(1.3), (object) => {
    const [mesh] = meshesOf(object);
    mesh.morphTargetInfluences?.fill(0.1);
    mesh.position.z += 0.2;
  });
});

test('they follow a compressed file', async () => {
  await assertFollows(await parse(read('testdata/packed/ext.glb')), atHeight(1.1), (object) => (object.position.z = 0.5));
});

test("a wound keeps its true size on an object that is scaled from the file's units", async () => {
  const small = await parse(read('testdata/cases/whole.gltf'));
  small.scene.scale.setScalar(0.5);
  const character = await wrap(small);
  const middle = character.shoot(atHeight(0.6), { radiusMM: 30, depthMM: 10 });
  character.update(0);
  const sunkMM = (y: number) => 1000 * ((middle?.point.z ?? NaN) - raycast(character.object, atHeight(y)).z);
  const share = sunkMM(0.6) / (middle?.depthMM ?? NaN);
  assert.ok(share > 0.6 && share <= 1, `the middle has ${share} of the greatest depth`);
  assert.ok(sunkMM(0.618) > 1, `${sunkMM(0.618)} mm near the rim`);
  assert.ok(Math.abs(sunkMM(0.64)) < 0.5, `${sunkMM(0.64)} mm outside it`);
});

test('any frame rate gives the same state, and guts move between ticks', async () => {
  const digests = new Set<string>();
  const bloodless = folder.write('bloodless.json', { format: 2, extends: 'realistic', blood: { flow: false } });
  for (const rate of [24, 60, 144]) {
    const character = await another(bloodless);
    character.strike('belly', 'knife');
    character.spill();
    for (let frame = 0; frame < rate / 2; frame++) character.update(1 / rate);
    assert.equal(character.tick, 30);
    digests.add(character.digest);

    character.update(1 / 240);
    const before = gutVertices(character);
    character.update(1 / 240);
    assert.equal(character.tick, 31);
    assert.ok(gutVertices(character).join() !== before.join(), `guts stand still at ${rate} frames a second`);
  }
  assert.equal(digests.size, 1);
});

test('a new thickness makes the character anew from its blows', async () => {
  const thin = folder.write('thin.json', { format: 2, extends: 'realistic', zones: { thigh: { fat_mm: 1 } } });
  const [retuned, born, untouched] = [await another(), await another(thin), await another()];
  for (const character of [retuned, born, untouched]) character.strike('thigh_l', 'rifle');
  retuned.preset = born.preset;
  Character.updateAll([retuned, born, untouched], 1 / 60);
  assert.equal(retuned.digest, born.digest);
  assert.notEqual(retuned.digest, untouched.digest);
});

test('listeners hear of bone', async () => {
  const character = await another();
  const heard: string[] = [];
  character.addEventListener('boneExposed', ({ region, point }) => heard.push(`${region} at ${point.y.toFixed(0)} m`));
  for (let blow = 0; blow < 3; blow++) character.strike({ at: 'head', along: 0.8 }, 'rifle');
  character.update(0.1);
  assert.deepEqual(heard, ['head at 2 m']);
});

test("the model's own meshes and materials stay in charge", async () => {
  const character = await another();
  const [own, drawn] = meshesOf(character.object);
  assert.ok(drawn);
  const material = new THREE.MeshToonMaterial();
  Object.assign(own, { material, castShadow: true, visible: false });
  character.update(0);
  material.color.set('teal');
  assert.deepEqual([drawn.castShadow, drawn.visible], [true, false]);
  assert.equal((drawn.material as THREE.MeshToonMaterial).color.getHexString(), '008080');
});

test('a wounded character can be cloned, healed and disposed of', async () => {
  const character = await another();
  const [ray, intactDigest] = [atHeight(1.3, 0.08), character.digest];
  const intact = raycast(character.object, ray);
  const wound = () => {
    character.shoot(ray, 'rifle');
    character.update(0);
    assert.ok(raycast(character.object, ray).z < intact.z - 0.005);
  };
  wound();
  assertNear(raycast((await wrap(mannequin, { object: clone(character.object) })).object, ray), intact, 0.1);
  character.reset();
  character.update(0);
  assert.equal(character.digest, intactDigest);
  assertNear(raycast(character.object, ray), intact, 0.1);
  wound();
  character.dispose();
  assertNear(raycast(character.object, ray), intact, 0.1);
  assert.throws(() => character.pick(ray), /disposed/);
});

test('mistakes are named, and do no harm', async () => {
  const character = await another();
  const { digest } = character;
  assert.equal(character.shoot(atHeight(5), 'rifle'), undefined);
  assert.throws(() => character.shoot(atHeight(1.3), 'rifel'), /rifel.*rifle/);
  assert.throws(() => character.shoot(atHeight(NaN), 'rifle'), /y is NaN/);
  assert.throws(() => character.shoot(atHeight(1.3), { radius: 9 } as never), /radiusMM/);
  assert.throws(() => character.shoot(new THREE.Raycaster() as never, 'rifle'), /raycaster\.ray/);
  assert.throws(() => character.strike('tail', 'rifle'), /tail.*chest/);
  assert.throws(() => character.strike({ at: 'chest', around: 9 } as never, 'rifle'), /around/);
  assert.throws(() => (character.tier = 'best' as never), /masks, surface, carved/);
  assert.throws(character.setPartKind.bind(character, 'Helmet', 'hidden'), /Helmet/);
  assert.throws(character.update.bind(character, -1), /negative/);
  assert.throws(character.update.bind(character, undefined as never), /seconds/);
  await assert.rejects(wrap(mannequin.scene as never), /whole result/);
  await assert.rejects(wrap(mannequin, { object: character.object }), /wrapped already/);
  await assert.rejects(wrap(mannequin, { object: new THREE.Group() }), /clone/);
  assert.equal(character.digest, digest);
});

test('a part can be cut off, and moved by the game', async () => {
  const character = await another();
  const heard: number[] = [];
  character.addEventListener('severed', ({ piece }) => heard.push(piece));
  assert.equal(character.sever('forearm_l'), 0);
  character.update(0.1);
  assert.deepEqual(heard, [0]);
  const { massKG, joints, hull, velocity } = character.piece(0);
  assert.ok(massKG > 0.3 && joints.some((name) => name.includes('hand')) && hull.length > 3 && velocity.y < 0, joints.join());

  const away = new THREE.Matrix4().makeRotationY(Math.PI / 2).setPosition(5, 1, 0);
  character.placePiece(0, away);
  character.update(0.1);
  const middle = character.piece(0).center.applyMatrix4(character.piece(0).transform);
  const ray = atHeight(middle.y, middle.x);
  assertNear(character.pick(ray)?.point, raycast(character.object, ray), 1);
  assert.ok(middle.x > 4.5);
  const impact = character.shoot(ray, 'pistol');
  assert.ok(impact?.piece === 0 && impact.push && impact.push.dot(ray.direction) > 0);
  assert.throws(() => character.piece(1), /no piece 1/);
  assert.throws(() => character.sever({ at: 'forearm_l', along: 0.9 }), /cut off/);
  assert.equal(character.strike({ at: 'forearm_l', along: 0.9 }, 'rifle'), undefined);
  character.dispose();
});
