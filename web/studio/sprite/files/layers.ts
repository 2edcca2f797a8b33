// The keys that a dropped picture's name gives its layer.
import { parse } from 'yaml';
import { checkRig, type RigLayer } from '../../../src/player/index.js';
import { messageOf } from '../../shell/toast.js';
import { allShown } from '../drawing.js';

/** A name may end in rig keys. "Hair {copy}" has none. */
export async function layerNamed(title: string): Promise<RigLayer> {
  try {
    const [, name = title, keys = '{}'] = /^([^{]*)(\{(?=.*:).*\}) *$/s.exec(title) ?? [];
    const layer = { name: name.trimEnd(), ...(parse(keys, { logLevel: 'error' }) as object) };
    await checkRig({ layers: allShown([{ ...layer, image: 'unread' }]) });
    return layer;
  } catch (cause) {
    const [reason] = messageOf(cause)
      .replace(/^the rig: layers\.0[. ]/, '')
      .split('\n');
    throw new Error(`layer “${title.slice(0, 80)}”: ${reason.trim()}`, { cause });
  }
}
