// What the readers of layered files share.
import { parse } from 'yaml';
import { checkRig, type RigLayer } from '../../../src/player/index.js';
import { allShown } from '../drawing.js';

/** An error that says which layer it is about. */
class LayerError extends Error {}

/**
 * Reads one layer. A name may end in rig keys, which go over the file's `own`. A hidden layer that
 * cannot be read is left out, and one that shows is refused by name.
 */
export async function readLayer(
  title: string,
  own: Record<string, unknown>,
  shows: boolean,
  fill: (layer: RigLayer, shows: boolean) => Promise<RigLayer>,
): Promise<RigLayer[]> {
  const seen = shows && !own.hidden;
  try {
    // "Hair {copy}" has no keys.
    const [, name = title, keys = '{}'] = /^([^{]*)(\{(?=.*:).*\}) *$/s.exec(title) ?? [];
    const asked = parse(keys, { logLevel: 'error' }) as object;
    const layer = { name: name.trimEnd(), ...own, ...asked };
    await checkRig({ layers: allShown([{ ...layer, ...(!own.layers && { image: 'unread' }) }]) });
    return [await fill(layer, seen)];
  } catch (cause) {
    if (!seen) return [];
    if (cause instanceof LayerError || !(cause instanceof Error)) throw cause;
    const [reason] = cause.message.replace(/^the rig: layers\.0[. ]/, '').split('\n');
    throw new LayerError(`layer “${title.slice(0, 80)}”: ${reason?.trim()}`, { cause });
  }
}
