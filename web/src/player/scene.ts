// Makes the sprite of a rig, and finds its frame.
import type { Mane, Rgba, Sprite, Vec2 } from '../index.js';
import type { Plan } from './reader.js';

/** A sprite, and the rectangle of it that is shown. */
export interface Scene {
  sprite: Sprite;
  size: Vec2;
  origin?: Vec2;
  background?: Rgba;
}

/** Finding a layer's locks can take a second, so the page gets a turn between layers. */
async function createSprite(
  mane: Mane,
  plan: Plan,
  signal?: AbortSignal,
  like?: Sprite,
): Promise<Sprite> {
  const sprite = mane.createSprite(plan.sprite);
  try {
    sprite.setWind(plan.wind, plan.gust);
    sprite.setClouds(plan.clouds);
    for (const { name, def } of plan.layers) {
      if (def.locks || def.physics || def.leader)
        await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      try {
        sprite.addLayer(def, like);
      } catch (cause) {
        const reason = cause instanceof Error ? cause.message : String(cause);
        throw new Error(`layer “${name.slice(0, 80)}” cannot be used: ${reason}`, { cause });
      }
    }
    return sprite;
  } catch (error) {
    sprite.dispose();
    throw error;
  }
}

/** For `size: fit`, the box around the layers' rectangles and every frame. It poses the sprite. */
export function frameOf(sprite: Sprite, plan: Plan): { origin: Vec2; size: Vec2 } {
  if (plan.size !== 'fit') return { origin: [0, 0], size: plan.size };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const hold = (low: Vec2, high: Vec2) => {
    if (low[0] === high[0]) return;
    [left, top] = [Math.min(left, Math.floor(low[0])), Math.min(top, Math.floor(low[1]))];
    [right, bottom] = [Math.max(right, Math.ceil(high[0])), Math.max(bottom, Math.ceil(high[1]))];
  };
  for (const { def, flat } of plan.layers) {
    const { width = 0, height = 0 } = flat?.image ?? def.image ?? {};
    hold(def.at, [def.at[0] + width, def.at[1] + height]);
  }
  if (left > right) throw new Error('no layer shows, so there is nothing to fit the size to');
  for (let frame = 0; frame <= plan.lastFrame && !plan.keepsCanvas; frame++) {
    sprite.setTime(frame / plan.fps);
    const { low, high } = sprite.bounds();
    hold(low, high);
  }
  return { origin: [left, top], size: [right - left, bottom - top] };
}

/** Locks that `like` has found already are not found again. */
export async function createScene(
  mane: Mane,
  plan: Plan,
  signal?: AbortSignal,
  like?: Sprite,
): Promise<Scene> {
  const sprite = await createSprite(mane, plan, signal, like);
  let kept = false;
  try {
    const frame = { ...frameOf(sprite, plan), background: plan.background };
    // Outside a loop, physics cannot go back to before the frames that were measured.
    kept =
      plan.size !== 'fit' || plan.sprite.loop > 0 || !plan.layers.some(({ def }) => def.physics);
    return { ...frame, sprite: kept ? sprite : await createSprite(mane, plan, signal, sprite) };
  } finally {
    if (!kept) sprite.dispose();
  }
}
