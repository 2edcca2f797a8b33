import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** Starts the Chromium on the PATH, or the one that CHROMIUM names, with WebGL in software. */
export function launch() {
  const found = () =>
    execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
