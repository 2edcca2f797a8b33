import { CircleAlert, Check } from 'lucide';
import { h, icon, required } from './dom.js';

const SHOWN_MS = { note: 3500, error: 9000 };
const MOST_SHOWN = 3;

/** Shows a sentence for a few seconds, or until it is clicked. */
export function toast(message: string, kind: 'note' | 'error' = 'note'): void {
  const list = required('.toasts');
  const element = h(
    'div',
    { class: `toast ${kind}` },
    icon(kind === 'error' ? CircleAlert : Check),
    h('span', {}, message),
  );
  const others = [...list.children].filter((other) => other.textContent !== message);
  list.replaceChildren(...others.slice(1 - MOST_SHOWN), element);
  const dismiss = (): void => {
    element.remove();
  };
  element.addEventListener('click', dismiss);
  setTimeout(dismiss, SHOWN_MS[kind]);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs what the user asked for. If it throws, the reason is shown, after `subject` if given. */
export async function attempt(action: () => unknown, subject?: string): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast(subject ? `${subject}: ${messageOf(error)}` : messageOf(error), 'error');
  }
}
