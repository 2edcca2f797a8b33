// The shelf: a room's saved works, to open or to delete.
import { Image, LibraryBig, Trash2, X } from 'lucide';
import { button } from './controls.js';
import { h, icon } from './dom.js';
import type { RoomContext } from './room.js';
import type { SavedWork } from './saved-work.js';
import { attempt } from './toast.js';
import { dateOf, keysOf, readPicture, removeWorks } from './work-store.js';

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Puts the shelf's button first in the masthead. */
export function offerShelf(work: SavedWork, { root, actions, reopen }: RoomContext): void {
  const list = h('ul');
  const close = (): void => dialog.close();
  const dialog = h(
    'dialog',
    { class: 'shelf', 'aria-label': 'Shelf', closedby: 'any' },
    h(
      'header',
      {},
      h('h2', {}, 'Shelf'),
      button({ label: 'Close', icon: X, kind: 'icon', onClick: close }),
    ),
    h('p', {}, 'When you start afresh, your old work is kept here, in this browser.'),
    list,
  );

  const card = async (key: string): Promise<HTMLElement> => {
    const [picture, date, isOpen] = [await readPicture(key), dateOf(key), key === work.key];
    const name = isOpen ? 'Open now' : date ? DATES.format(date) : 'Earlier work';
    const face = h(
      'button',
      { type: 'button', class: 'work', 'aria-current': isOpen && 'true' },
      h('span', { class: 'picture' }, picture ? h('img', { src: picture, alt: '' }) : icon(Image)),
      name,
    );
    const take = async (): Promise<void> => {
      close();
      if (isOpen) return;
      await work.leaveFor(key);
      reopen();
    };
    face.addEventListener('click', () => void attempt(take));
    const remove = async (): Promise<void> => {
      if (!confirm('Delete this work for good?')) return;
      await removeWorks([key]);
      item.remove();
    };
    const bin = button({ label: `Delete ${name}`, icon: Trash2, kind: 'icon', onClick: remove });
    const item = h('li', {}, face, !isOpen && bin);
    return item;
  };
  const show = async (): Promise<void> => {
    await work.flush();
    list.replaceChildren(...(await Promise.all((await keysOf(work.room)).map(card))));
    if (dialog.isConnected) dialog.showModal();
  };

  root.append(dialog);
  actions.prepend(button({ label: 'Shelf', icon: LibraryBig, kind: 'icon', onClick: show }));
}
