import { Cat, Layers, Waves } from 'lucide';
import type { Mount } from './shell/room.js';
import { route } from './shell/router.js';

const modules = import.meta.glob<Mount>('./*/room.ts', { import: 'mount' });

route(
  [
    { name: 'hair', label: 'Hair', icon: Waves },
    { name: 'salon', label: 'Salon', icon: Cat },
    { name: 'sprite', label: 'Sprite', icon: Layers },
  ].map((door) => ({ ...door, load: modules[`./${door.name}/room.ts`] })),
);
