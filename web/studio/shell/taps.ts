/** Pixels that a finger may slip in a tap. */
export const SLIP = 10;

/** Makes each tap on a control a click. Browsers send none beside a resting finger, or after a fling. */
export function clickOnTaps(signal: AbortSignal): void {
  const landed = new Map<number, Touch>();
  const start = ({ changedTouches }: TouchEvent): void => {
    for (const touch of changedTouches) landed.set(touch.identifier, touch);
  };
  const end = (event: TouchEvent): void => {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const from = landed.get(identifier);
      landed.delete(identifier);
      const isTap = from && Math.hypot(clientX - from.clientX, clientY - from.clientY) < SLIP;
      const control = target instanceof Element && target.closest<HTMLElement>('a, button, label');
      if (!isTap || !control || !event.cancelable) continue;
      event.preventDefault(); // or the browser may click it too
      control.click();
    }
  };
  addEventListener('touchstart', start, { signal });
  addEventListener('touchend', end, { signal, passive: false });
}
