import { dirname, resolve } from 'node:path';
import { defineConfig, normalizePath } from 'vite';

// The guard comes from the repository, and the preset to watch from wherever the artist keeps it.
const guard = resolve('../../sim/model/guard.glb');
const preset = process.env.PRESET ? resolve(process.env.PRESET) : undefined;
const served = (path: string) =>
  JSON.stringify(`/@fs/${normalizePath(path).replace(/^\//, '').split('/').map(encodeURIComponent).join('/')}`);

export default defineConfig({
  define: { GUARD_URL: served(guard), WATCHED_PRESET_URL: preset ? served(preset) : 'undefined' },
  server: { fs: { allow: [resolve('.'), guard, ...(preset ? [dirname(preset)] : [])] } },
});
