import { attempt } from './toast.js';

/** Binds keys by names such as `c`, `mod+z` and `mod+shift+z`. `mod` is Ctrl or ⌘. */
export function shortcuts(actions: Record<string, () => unknown>, signal: AbortSignal): void {
  const keyDown = (event: KeyboardEvent): void => {
    const typing = 'textarea, select, input:is([type=text], [type=number], :not([type]))';
    if (event.altKey || (event.target instanceof Element && event.target.matches(typing))) return;
    // Keys do not reach what the pointer cannot: a room under the shelf, or one that is recording.
    if (document.querySelector('dialog:modal, [inert]')) return;
    const mod = event.ctrlKey || event.metaKey ? 'mod+' : '';
    const shift = mod && event.shiftKey ? 'shift+' : ''; // some layouts need Shift for digits
    const action = actions[mod + shift + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    void attempt(action);
  };
  addEventListener('keydown', keyDown, { signal });
}
