// The native `mane` program, which must make the same things as the browser.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { PNG } from 'pngjs';
import { decode, WEB } from './browser.js';
import type { Files } from './studio-driver.js';

export const PROGRAM = process.env.MANE ?? `${WEB}../build/release/mane`;
export const hasProgram = existsSync(PROGRAM);

/** Runs a command in a folder that holds these files, and gives those that it should write. */
export function runNatively(files: Files, command: string[], ...written: string[]): Buffer[] {
  const folder = mkdtempSync(join(tmpdir(), 'mane-'));
  try {
    for (const [path, data] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), data);
    }
    execFileSync(PROGRAM, command, { cwd: folder, stdio: 'pipe' });
    return written.map((name) => readFileSync(join(folder, name)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const drawNatively = (files: Files, ...command: string[]): PNG =>
  decode(runNatively(files, [...command, '-o', 'drawn.png'], 'drawn.png')[0]);

/** Writes a character, stored in other ways, as FOLDER/KIND.glb: of every kind, if none is named. */
export function copyCharacter(path: string, folder: string, ...kinds: string[]): void {
  execFileSync('python3', ['-B', `${WEB}../tests/characters/copies.py`, path, folder, ...kinds]);
}
