import { button } from './controls.js';
import { h, icon, required, type Icon } from './dom.js';
import type { Mount } from './room.js';
import { messageOf } from './toast.js';

/** A way into a room. */
export interface Door {
  readonly name: string;
  readonly label: string;
  readonly icon: Icon;
  readonly load: (() => Promise<Mount>) | undefined;
}

const LAST_ROOM = 'mane-studio room';

/** Puts the last room into an address that names none, and remembers the one that it names. */
function rememberRoom(first: string): void {
  try {
    if (location.hash) localStorage.setItem(LAST_ROOM, location.hash);
    else history.replaceState(null, '', localStorage.getItem(LAST_ROOM) ?? `#${first}`);
  } catch {
    // Without storage, the first room opens.
  }
}

/** Keeps open the room that the address names, or else the last one used, or else the first. */
export function route(doors: readonly Door[]): void {
  const links = doors.map((door) =>
    h(
      'a',
      { href: `#${door.name}`, title: door.label },
      icon(door.icon),
      h('span', {}, door.label),
    ),
  );
  required('.rooms').append(...links);

  let current: Door | undefined;
  let close: (() => void) | undefined;
  const follow = async (): Promise<void> => {
    rememberRoom(doors[0].name);
    const door = doors.find(({ name }) => `#${name}` === location.hash) ?? doors[0];
    if (!door || door === current) return;
    current = door;
    links.forEach((link, i) => (link.ariaCurrent = doors[i] === door ? 'page' : null));
    close?.();
    close = await open(door, reopen);
  };

  // One at a time, so that a room is never closed while it is still opening.
  let queue = follow();
  addEventListener('hashchange', () => {
    queue = queue.then(follow);
  });
  function reopen(): void {
    current = undefined;
    queue = queue.then(follow);
  }
}

/** Mounts a room, or says why it cannot. Returns what closes it. */
async function open(door: Door, reopen: () => void): Promise<() => void> {
  const stage = h('div', { class: 'stage', 'aria-busy': 'true' });
  const root = h('div', { class: 'room', 'data-room': door.name }, stage);
  const actions = required('.actions');
  const closing = new AbortController();
  required('main').replaceChildren(root);
  actions.replaceChildren();
  document.title = `${door.label} · Mane Studio`;

  try {
    if (!door.load) throw new Error('It is not in this build.');
    const mount = await door.load();
    const room = await mount({ root, stage, actions, signal: closing.signal, reopen });
    window.studio = {
      name: door.name,
      get state() {
        return room.state;
      },
    };
    return () => {
      window.studio = undefined;
      closing.abort();
      room.dispose();
    };
  } catch (error) {
    closing.abort();
    actions.replaceChildren();
    root.replaceChildren(
      h(
        'div',
        { class: 'notice', role: 'alert' },
        h('h2', {}, `The ${door.label} room could not open`),
        h('p', {}, messageOf(error)),
        // A page never fetches a module again once that has failed.
        button({ label: 'Try again', kind: 'primary', onClick: () => location.reload() }),
      ),
    );
    return () => undefined;
  } finally {
    stage.ariaBusy = null;
  }
}
