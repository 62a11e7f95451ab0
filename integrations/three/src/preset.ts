import { Files, locate, type Reader, type Source } from './runtime/files.js';
import { load, type Handle } from './runtime/runtime.js';

export interface PresetOptions {
  /** Asks the server twice a second whether the file, its parents or its images have changed. */
  watch?: boolean;
  /** Called after each saved version: with nothing if it is now in force, or with why it isn't. The default logs errors. */
  onReload?: (error?: Error) => void;
  /** Supplies the files in place of the server. */
  read?: Reader;
}

/** One saved state of a preset. @internal */
export interface Version {
  handle: Handle;
  name: string;
  weapons: string[];
  maxUpdatesPerTick: number;
}

const WATCH_MILLISECONDS = 500;

/** The tuning of a body. Characters that have it follow each new version at their next update. */
export class Preset {
  /** @internal */
  version: Version;

  readonly #source: Source;
  #files: Files;
  #watching: ReturnType<typeof setTimeout> | undefined;

  /** @internal */
  constructor(source: Source, files: Files, version: Version) {
    this.#source = source;
    this.#files = files;
    this.version = version;
  }

  get name(): string {
    return this.version.name;
  }

  /** The standard weapons, and then the preset's own. */
  get weapons(): readonly string[] {
    return this.version.weapons;
  }

  /** Reads the files again. After an error the preset is as it was. */
  async reload(): Promise<void> {
    this.#files = new Files(this.#source.read);
    this.version = await loadVersion(this.#source.path, this.#files);
  }

  /** Reloads whenever a file changes, until `unwatch`. */
  watch(onReload: (error?: Error) => void = logError): void {
    this.unwatch();
    const poll = async (timer: unknown) => {
      // A server that is away may come back.
      const changed = await this.#files.changed().catch(() => false);
      if (timer !== this.#watching) return;
      if (changed)
        await this.reload()
          .then(() => undefined, asError)
          .then(onReload);
      if (timer === this.#watching) wait();
    };
    const wait = () => {
      const timer = setTimeout(() => void poll(timer), WATCH_MILLISECONDS);
      this.#watching = timer;
    };
    wait();
  }

  unwatch(): void {
    clearTimeout(this.#watching);
    this.#watching = undefined;
  }
}

/** Loads a built-in preset by its name, or a file with its parents and images. */
export async function loadPreset(nameOrURL: string | URL, options: PresetOptions = {}): Promise<Preset> {
  const source = options.read ? { path: String(nameOrURL), read: options.read } : locate(nameOrURL);
  const files = new Files(source.read);
  const preset = new Preset(source, files, await loadVersion(source.path, files));
  if (options.watch) preset.watch(options.onReload);
  return preset;
}

const named = new Map<string, Promise<Preset>>();

/** Loads a preset once, however many characters name it. @internal */
export async function presetOf(given: Preset | string | URL): Promise<Preset> {
  if (given instanceof Preset) return given;
  const key = String(given);
  const preset = named.get(key) ?? loadPreset(given);
  named.set(key, preset);
  preset.catch(() => named.delete(key));
  return preset;
}

async function loadVersion(path: string, files: Files): Promise<Version> {
  const [handle, facts] = await load('loadPreset', { path }, files);
  return { ...(facts as Version), handle };
}

function asError(cause: unknown): Error {
  return cause instanceof Error ? cause : new Error(String(cause));
}

function logError(error?: Error): void {
  if (error) console.error(`Flaybench keeps the preset as it was.\n${error.message}`);
}
