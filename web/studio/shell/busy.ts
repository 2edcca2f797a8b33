import { required } from './dom.js';

let waiting = 0;

/** Shows that the stage is busy, and then runs a task that will stall the page for a moment. */
export async function whileBusy(signal: AbortSignal, task: () => void): Promise<void> {
  if (signal.aborted) return;
  const stage = required('.stage');
  stage.ariaBusy = 'true';
  waiting++;
  try {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    if (stage.isConnected) task();
  } finally {
    if (--waiting === 0) stage.ariaBusy = null;
  }
}
