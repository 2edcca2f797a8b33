import { Pace } from './pace.js';
import { messageOf, toast } from './toast.js';

/** A longer frame, as after a hidden tab, counts as this long. */
const LONGEST_FRAME = 1 / 15;

export interface LoopOptions {
  frame: (seconds: number) => void;
  /** Called about once a second for as long as frames are slow. Lower the detail by a step. */
  slow?: () => void;
  signal: AbortSignal;
}

export interface Loop {
  /** How many frames have run. */
  readonly frames: number;
  /** Runs no frames until `task` is done, so that it can step the room itself. */
  hold<Result>(task: () => Promise<Result>): Promise<Result>;
}

/** With `?detail=full` in the address, detail is never lowered. */
export function wantsFullDetail(): boolean {
  return new URLSearchParams(location.search).get('detail') === 'full';
}

export function startLoop({ frame, slow, signal }: LoopOptions): Loop {
  const pace = new Pace();
  const adapts = !wantsFullDetail();
  let last: number | undefined;
  let frames = 0;
  let holds = 0;
  let failing = false;

  const tick = (now: number): void => {
    if (signal.aborted) return;
    requestAnimationFrame(tick);
    const seconds = Math.max(now - (last ?? now), 0) / 1000;
    last = now;
    if (holds > 0) return;
    try {
      if (pace.isSlow(seconds) && adapts) slow?.();
      frame(Math.min(seconds, LONGEST_FRAME));
      frames++;
      failing = false;
    } catch (error) {
      if (!failing) {
        toast(messageOf(error), 'error');
        reportError(error);
      }
      failing = true;
    }
  };
  requestAnimationFrame(tick);

  return {
    get frames() {
      return frames;
    },
    async hold(task) {
      holds++;
      try {
        return await task();
      } finally {
        holds--;
      }
    },
  };
}
