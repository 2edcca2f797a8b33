// Keeps a player's sprite in step with the work: at once where it can, and else by making another.
import type { Image, LayerDef } from '../../src/index.js';
import type { Flat, Plan, Scene, SpritePlayer } from '../../src/player/index.js';
import { TEXTURES } from '../../src/player/defs.js';
import { frameOf } from '../../src/player/scene.js';
import { messageOf, toast } from '../shell/toast.js';
import type { Builder } from './builder.js';
import type { Layer, Work } from './drawing.js';
import type { Editor } from './editor.js';
import type { Planner } from './planner.js';
import { rowsOf } from './tree.js';

/** What `tuneLayer` can change. */
// prettier-ignore
const WAVE = new Set<string>([
  'strength', 'frequency', 'phase', 'staggered', 'power', 'variance', 'direction', 'travel',
  'spread', 'leftStrength', 'leftRate',
] satisfies (keyof LayerDef)[]);

const serials = new WeakMap<Image, number>();
let serial = 0;

/** The same for two plans that one sprite can play. */
function structureOf({ sprite, layers, wind, gust }: Plan, ids: string[]): string {
  const defs = layers.map(({ def }) => def);
  const uncut = layers.map(({ flat }) => flat && !flat.finding && flat.marks);
  // Physics remembers the wind that blew before, and so would differ from the saved rig's.
  const air = defs.some((def) => def.physics) && [wind, gust];
  return JSON.stringify([sprite, ids, defs, air, uncut], (key, value) => {
    if (!value || !TEXTURES.some((each) => each === key)) return WAVE.has(key) ? null : value;
    if (!serials.has(value)) serials.set(value, serial++);
    return serials.get(value);
  });
}

/** What each of a sprite's layers is known by: the id of the work's layer, and which part of it. */
function idsOf({ layers }: Plan, { drawing }: Work): string[] {
  return layers.map(({ place }, index) => {
    const steps = place.match(/\d+/g) ?? [];
    const layer = steps.reduce<Partial<Layer>>(
      (group, i) => group.layers?.[Number(i)] ?? {},
      drawing,
    );
    return `${layer.id} ${index - layers.findIndex((first) => first.place === place)}`;
  });
}

function describe(planner: Planner, work: Work) {
  const { drawing } = work;
  const isEmpty = !rowsOf(drawing).some(({ layer, shows }) => shows && layer.image);
  const plan = planner.plan(work, isEmpty ? { ...drawing, fit: false } : drawing);
  const ids = idsOf(plan, work);
  return { work, plan, ids, structure: structureOf(plan, ids) };
}

type Description = ReturnType<typeof describe>;

export class Playback {
  /** What the playing sprite was made from. */
  #built: Description | undefined;
  #clouds = '';
  #played: Work | undefined;
  #building: { structure: string; stop: AbortController; done: Promise<void> } | undefined;

  constructor(
    private readonly builder: Builder,
    private readonly planner: Planner,
    private readonly editor: Editor,
    private readonly player: SpritePlayer,
    private readonly changed: () => void,
  ) {}

  get isBuilding(): boolean {
    return this.#building !== undefined;
  }

  /** The flat pictures of the playing sprite. */
  get flats(): Flat[] {
    return this.#built?.plan.layers.flatMap(({ flat }) => flat ?? []) ?? [];
  }

  /** The scene, once it is that of the work. */
  async scene(): Promise<Scene> {
    while (this.#building) await this.#building.done;
    if (!this.player.scene) throw new Error('The drawing cannot be played.');
    return this.player.scene;
  }

  sync(): void {
    const { work, isSettled } = this.editor;
    if (work === this.#played && !this.#building) return;
    try {
      const wanted = describe(this.planner, work);
      const isSame = wanted.structure === this.#built?.structure;
      this.#tune(wanted, isSettled && isSame);
      this.#played = undefined;
      if (isSettled && isSame) {
        this.stop();
        this.#built = wanted;
        this.#played = work;
      } else if (isSettled && wanted.structure !== this.#building?.structure) this.#build(wanted);
    } catch (error) {
      this.#fail(error);
    }
    this.changed();
  }

  stop(): void {
    this.#building?.stop.abort();
    this.#building = undefined;
  }

  /** With `fully`, it also does what is too slow for the middle of a drag. */
  #tune({ plan, ids }: Description, fully: boolean): void {
    const { scene } = this.player;
    if (!scene || !this.#built) return;
    const { sprite } = scene;
    const { plan: built, ids: builtIds } = this.#built;
    let kept = 0;
    built.layers.forEach(({ def: old }, index) => {
      const def = plan.layers[ids.indexOf(builtIds[index])]?.def;
      if (!def?.image || def.image !== old.image) return;
      if (def.effect === old.effect && def.anchor === old.anchor) sprite.tuneLayer(index, def);
      sprite.place([def.at[0] - old.at[0], def.at[1] - old.at[1]], 0, index);
      kept++;
    });
    if (kept === 0 && !fully) return; // It is another drawing.
    if (!built.layers.some(({ def }) => def.physics)) sprite.setWind(plan.wind, plan.gust);
    const clouds = JSON.stringify([plan.clouds]);
    if (clouds !== this.#clouds) sprite.setClouds(plan.clouds);
    this.#clouds = clouds;
    Object.assign(scene, { background: plan.background }, fully && frameOf(sprite, plan));
  }

  #build(wanted: Description): void {
    this.stop();
    const stop = new AbortController();
    const make = async () => {
      // Lets the page show that it is busy, and a run of quick changes make one sprite.
      await new Promise((resolve) => setTimeout(resolve, 50));
      stop.signal.throwIfAborted();
      if (await this.planner.cuts.complete(wanted.plan, stop.signal)) {
        stop.signal.throwIfAborted();
        wanted = describe(this.planner, wanted.work);
        building.structure = wanted.structure;
      }
      const scene = await this.builder.build(wanted.plan, stop.signal);
      if (stop.signal.aborted) return scene.sprite.dispose();
      this.#building = undefined;
      this.#built = wanted;
      this.#played = wanted.work;
      this.#clouds = JSON.stringify([wanted.plan.clouds]);
      this.player.show(scene);
      this.editor.refresh(); // The wave may have changed meanwhile, and a cut has new numbers.
    };
    const done = make()
      .catch((error: unknown) => stop.signal.aborted || this.#fail(error))
      .then(this.changed);
    const building = (this.#building = { structure: wanted.structure, stop, done });
  }

  #fail(error: unknown): void {
    this.stop();
    toast(
      messageOf(error).replace(/^./, (first) => first.toUpperCase()),
      'error',
    );
    if (this.#built && this.#built.work !== this.editor.work) this.editor.revert(this.#built.work);
  }
}
