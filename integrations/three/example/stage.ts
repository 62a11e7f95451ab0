// An ordinary three.js scene. Nothing here knows of Flaybench.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const BACKDROP = 0x14171d;

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(30, 1, 0.02, 120);
  readonly controls: OrbitControls;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #key = new THREE.SpotLight(0xfff0de, 3.2, 0, 0.36, 1, 0);

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { zoomToCursor: true, minDistance: 0.1, maxDistance: 40, maxPolarAngle: 0.53 * Math.PI });

    this.scene.background = new THREE.Color(BACKDROP);
    this.scene.environment = new THREE.PMREMGenerator(this.#renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, {
      size: 64,
    }).texture;
    this.scene.environmentIntensity = 0.4;
    this.#key.castShadow = true;
    this.#key.shadow.mapSize.setScalar(2048);
    this.#key.shadow.radius = 3;
    const rim = new THREE.DirectionalLight(0x9dbcff, 2.2);
    rim.position.set(4, 1.6, -4);
    this.scene.add(this.#key, rim, floor());

    this.#resize();
    addEventListener('resize', () => {
      this.#resize();
    });
  }

  /** Lights and frames one figure, or a field of them. */
  frame(crowd: boolean): void {
    const reach = crowd ? 5 : 1;
    this.scene.fog = new THREE.Fog(BACKDROP, crowd ? 14 : 4, crowd ? 34 : 13);
    this.#key.position.set(-2.6, 5, 4.6).multiplyScalar(reach);
    Object.assign(this.#key.shadow.camera, { near: 3 * reach, far: 14 * reach });
    this.#key.shadow.normalBias = 0.004 * reach;
    this.controls.target.set(0, crowd ? 0.6 : 1.24, 0);
    this.camera.position.set(crowd ? 5 : 0.75, crowd ? 4.5 : 1.5, crowd ? 15 : 2.7);
    this.controls.update();
  }

  run(update: (seconds: number) => void): void {
    let last: number | undefined;
    this.#renderer.setAnimationLoop((now) => {
      update(Math.min(Math.max(now - (last ?? now), 0) / 1000, 0.25));
      last = now;
      this.#renderer.render(this.scene, this.camera);
    });
  }

  /** The ray through a point of the page. */
  rayAt({ clientX, clientY }: MouseEvent): THREE.Ray {
    const raycaster = new THREE.Raycaster();
    this.camera.updateMatrixWorld();
    raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), this.camera);
    return raycaster.ray;
  }

  #resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}

/** Slabs a metre wide. */
function floor(): THREE.Mesh {
  const size = 128;
  const pixels = new Uint8Array(4 * size * size).map((_, i) => ((i >> 2) % size === 0 || i < 4 * size ? 150 : 255));
  const map = new THREE.DataTexture(pixels, size, size);
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(100);
  Object.assign(map, {
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(100, 100), new THREE.MeshLambertMaterial({ color: 0x5c5852, map }));
  mesh.rotation.x = -Math.PI / 2;
  mesh.receiveShadow = true;
  return mesh;
}
