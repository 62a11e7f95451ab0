import { loadPreset, type Character, type Impact, type Preset } from 'flaybench-three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { Cast } from './cast.js';
import { droppedModel, droppedPreset } from './dropped.js';
import { attempt, element, isOn, offer, onClick, onFiles, say } from './page.js';
import { Stage } from './stage.js';

// vite.config.ts defines these.
declare const GUARD_URL: string;
declare const WATCHED_PRESET_URL: string | undefined;

const BUILT_INS = ['realistic', 'horror', 'toon'];
const BLADES = ['knife', 'axe', 'sword'];
const LANDMARKS = ['head', 'chest', 'chest', 'belly', 'upper_arm_l', 'upper_arm_r', 'thigh_l', 'thigh_r'];
const SEVERED_IN_TURN = ['forearm_l', 'upper_arm_r', 'neck', 'belly'];
const DRAG_PIXELS = 5;

const canvas = document.getElementsByTagName('canvas')[0] as HTMLCanvasElement;
const stage = new Stage(canvas);
const ownPresets = new Map<string, Preset>();
let cast = new Cast();
let gltf: GLTF;
let preset: Preset;
let weapon = 'rifle';
let latestVictim: Character | undefined;
let cuts = 0;

async function show(model: GLTF): Promise<void> {
  const next = await Cast.of(model, isOn('crowd') ? 50 : 1, preset);
  cast.dispose();
  [cast, gltf, latestVictim, cuts] = [next, model, undefined, 0];
  stage.scene.add(cast.group);
  stage.frame(isOn('crowd'));
  showPass();

  const clips = new Map(model.animations.map((clip) => [clip.name, clip]));
  const play = (name: string | undefined) => {
    const clip = clips.get(name ?? '');
    if (clip) cast.play(clip);
  };
  const names = [...clips.keys()];
  const first = names.find((name) => (isOn('crowd') ? /walk/i : /idle/i).test(name)) ?? names[0];
  offer('clips', names, first, play);
  play(first);
  say(cast.characters[0]?.warnings.slice(0, 3).join('\n') ?? '');
}

async function usePreset(name: string): Promise<void> {
  preset = ownPresets.get(name) ?? (await loadPreset(name));
  for (const character of cast.characters) character.preset = preset;
  offer('presets', [...new Set([...BUILT_INS, ...ownPresets.keys()])], name, usePreset);
  offerWeapons();
}

function offerWeapons(): void {
  if (!preset.weapons.includes(weapon)) weapon = 'rifle';
  offer('weapons', preset.weapons, weapon, (name) => (weapon = name));
}

async function addPreset(own: Preset): Promise<void> {
  const name = own.name && !BUILT_INS.includes(own.name) ? own.name : 'yours';
  ownPresets.set(name, own);
  await usePreset(name);
}

function showPass(): void {
  for (const character of cast.characters) character.pass = isOn('layers') ? 'layers' : 'lit';
}

function report(victim: Character, impact: Impact | undefined): void {
  if (!impact) return;
  latestVictim = victim;
  const harm = impact.depthMM > 0 ? `${impact.depthMM.toFixed(0)} mm deep, to the ${impact.deepestLayer}` : 'no open wound';
  say(impact.kind === 'prop' ? `${weapon} · stopped by a prop` : `${weapon} · ${impact.region} · ${harm}`);
}

function armPointer(): void {
  let press: { event: PointerEvent; slashed: Character | undefined } | undefined;
  // This captures, so that a blade's drag can stop the controls before they see it.
  addEventListener(
    'pointerdown',
    (event) => {
      if (event.target !== canvas || event.button !== 0) return;
      press = { event, slashed: BLADES.includes(weapon) ? cast.pick(stage.rayAt(event)) : undefined };
      stage.controls.enabled = !press.slashed;
    },
    { capture: true },
  );
  addEventListener('pointerup', (event) => {
    if (!press) return;
    const { event: start, slashed } = press;
    const [from, to] = [stage.rayAt(start), stage.rayAt(event)];
    const dragged = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_PIXELS;
    const victim = dragged ? slashed : cast.pick(to);
    if (victim) report(victim, dragged ? victim.slash(from, to, weapon) : victim.shoot(to, weapon));
    stage.controls.enabled = true;
    press = undefined;
  });
}

function openFire(): void {
  const spread = (width: number) => (Math.random() - 0.5) * width;
  for (const victim of cast.characters) {
    const at = LANDMARKS[Math.floor(Math.random() * LANDMARKS.length)] ?? 'chest';
    report(victim, victim.strike({ at, along: 0.5 + spread(0.6), aroundDegrees: spread(90), slashDegrees: spread(120) }, weapon));
  }
}

function spill(): void {
  const victim = latestVictim ?? cast.characters[0];
  victim?.strike('belly', 'axe');
  victim?.spill();
}

/** The runtime drops each piece, and draws it where it lies. */
function sever(): void {
  const at = SEVERED_IN_TURN[cuts++ % SEVERED_IN_TURN.length] ?? 'neck';
  (latestVictim ?? cast.characters[0])?.sever(at);
  say(`Cut through the ${at.replace(/_[lr]$/, '').replace('_', ' ')}`);
}

async function open(files: File[]): Promise<void> {
  const [model, own] = await Promise.all([droppedModel(files), droppedPreset(files)]);
  if (!model && !own) throw new Error('Drop a .glb, .gltf or .vrm model, or a .json preset.');
  say('');
  if (own) await addPreset(own);
  if (model) await show(model);
}

function onReload(error?: Error): void {
  say(error ?? 'Retuned');
  offerWeapons();
}

armPointer();
onFiles(open);
onClick('crowd', () => show(gltf));
onClick('layers', showPass);
onClick('volley', openFire);
onClick('spill', spill);
onClick('sever', sever);
onClick('heal', () => {
  cuts = 0;
  for (const character of cast.characters) character.reset();
  say('');
});

attempt(async () => {
  const guard = new GLTFLoader().loadAsync(GUARD_URL);
  await (WATCHED_PRESET_URL ? addPreset(await loadPreset(WATCHED_PRESET_URL, { watch: true, onReload })) : usePreset('realistic'));
  await show(await guard);
  let meanMilliseconds = 0;
  stage.run((seconds) => {
    const start = performance.now();
    cast.update(seconds, stage.camera.position);
    meanMilliseconds += 0.05 * (performance.now() - start - meanMilliseconds);
    element('cost').textContent = `Animation and wounds: ${meanMilliseconds.toFixed(1)} ms a frame`;
  });
});
