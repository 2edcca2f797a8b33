import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/**
 * Starts the Chromium on the PATH, or the one that CHROMIUM names. Its WebGL is Mesa's llvmpipe,
 * which keeps compiled shaders on disk, where Chromium's own software GL compiles them for each page.
 */
export function launch() {
  const found = () =>
    execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found(),
    // In an ASCII locale, Chromium calls a file with any other letters `download`.
    env: {
      ...process.env,
      LC_ALL: 'C.UTF-8',
      EGL_PLATFORM: 'surfaceless',
      LIBGL_ALWAYS_SOFTWARE: '1',
    },
    args: [
      '--use-angle=gles-egl',
      '--ignore-gpu-blocklist',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
