import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { loadMane, type MeshArrays } from '../src/index.js';
import type { HairState } from '../studio/hair/state.js';
import type { HeadFile } from '../studio/hair/work.js';
import { partsOf, withParts } from '../studio/shell/mane-parts.js';
import { changedShare, count, decode, SHARED, useBrowser, WEB } from './browser.js';
import { Stylist, type Place } from './hair-stylist.js';
import { copyCharacter, drawNatively, hasProgram } from './program.js';
import { dropFiles, loseContext, reloadWithWork, type Files } from './studio-driver.js';

declare const studio: { state: HairState };

const open = useBrowser();
const GODETTE = `${SHARED}characters/Godette.vrm`;
const MARKUP = '<img src=x onerror="throw 1">';

/** The hair that hangs on the picture's left, and the crown. */
const [SIDE, CROWN]: Place[] = [[0.38, 0.55], [0.5, 0.3]]; // prettier-ignore
const ACROSS_THE_JAW: [Place, Place] = [[0.25, 0.55], [0.85, 0.55]]; // prettier-ignore

const brown = (r: number, g: number, b: number) => r > 30 && g > 0.6 * r && b < 0.6 * r;
const blue = (r: number, g: number, b: number) => b > 60 && r < 0.7 * b && g < b;

/** The mean red of the pixels that are hair in both pictures: in the second, over in the first. */
function lightening(a: PNG, b: PNG): number {
  let [before, after] = [0, 0];
  for (let i = 0; i < a.data.length; i += 4)
    if (brown(a.data[i], a.data[i + 1], a.data[i + 2]) && b.data[i + 2] < 0.6 * b.data[i])
      [before, after] = [before + a.data[i], after + b.data[i]];
  return after / before;
}

function objOf({ positions, indices }: MeshArrays, scale: number): string {
  const lines = (word: string, values: number[]) =>
    values.map((value, i) => (i % 3 ? ` ${value}` : `\r\n${word} ${value}`)).join('');
  const vertices = Array.from(positions, (metres) => scale * metres);
  const corners = Array.from(indices, (index) => index + 1);
  return lines('v', vertices) + lines('f', corners);
}

test('the mouse shakes, combs, cuts, sprays, soaks and dries, and strokes are undone', async () => {
  const stylist = await Stylist.enter(open);
  const [fresh, atFirst] = [await stylist.hair(), await stylist.look()];
  expect(count(atFirst, brown)).toBeGreaterThan(8000);

  await stylist.choose('Move');
  await stylist.stroke([0.5, 0.45], [0.7, 0.45], 0.2, async () => {
    expect((await stylist.hair()).headMoved).toBeGreaterThan(0.03);
    expect((await stylist.hair()).stray, 'the hair lags').toBeGreaterThan(fresh.stray + 0.02);
    expect(changedShare(atFirst, await stylist.look())).toBeGreaterThan(0.1);
  });
  await stylist.pass(3);
  expect((await stylist.hair()).headMoved).toBe(0);

  const [calm, whenCalm] = [await stylist.hair(), await stylist.look()];
  await stylist.choose('Comb');
  await stylist.choose('With gel');
  await stylist.stroke(SIDE, [0.22, 0.45]);
  await stylist.pass(0.5);
  expect((await stylist.hair()).gel).toBeGreaterThan(0.03);
  expect((await stylist.hair()).stray).toBeGreaterThan(calm.stray + 0.005);
  expect(changedShare(whenCalm, await stylist.look())).toBeGreaterThan(0.01);
  await stylist.push('Undo');
  expect((await stylist.hair()).gel).toBe(0);

  await stylist.choose('Scissors');
  await stylist.stroke(...ACROSS_THE_JAW);
  await stylist.pass(1.5);
  const cut = await stylist.hair();
  expect(cut.length).toBeLessThan(0.7 * fresh.length);
  expect(count(await stylist.look(), brown)).toBeLessThan(0.8 * count(whenCalm, brown));
  await stylist.page.keyboard.press('Control+z');
  expect((await stylist.hair()).length).toBe(fresh.length);
  await stylist.push('Redo');
  expect((await stylist.hair()).length).toBe(cut.length);

  await stylist.choose('Spray');
  await stylist.choose('Blue');
  await stylist.stroke(CROWN, [0.4, 0.45], 0.3);
  expect((await stylist.hair()).paint).toBeGreaterThan(0.02);
  expect(count(await stylist.look(), blue)).toBeGreaterThan(count(atFirst, blue) + 300);
  await stylist.push('Undo');
  expect((await stylist.hair()).paint).toBe(0);

  const dry = await stylist.look();
  expect(count(dry, blue)).toBeLessThan(count(atFirst, blue) + 30);
  await stylist.choose('Shower');
  await stylist.stroke(CROWN, CROWN, 3, async () => {
    expect((await stylist.hair()).drops).toBeGreaterThan(100);
  });
  await stylist.pass(1);
  const [wet, whenWet] = [await stylist.hair(), await stylist.look()];
  expect(wet.wetness).toBeGreaterThan(0.2);
  expect(lightening(dry, whenWet)).toBeLessThan(0.9);

  await stylist.choose('Dryer');
  await stylist.stroke(CROWN, CROWN, 4, async () => {
    expect(changedShare(whenWet, await stylist.look())).toBeGreaterThan(0.03);
  });
  expect((await stylist.hair()).wetness).toBeLessThan(wet.wetness / 2);
});

test('on a phone, a finger cuts and the keys spray, and a reload and the shelf keep it', async () => {
  const viewport = { width: 360, height: 560 };
  const stylist = await Stylist.enter(open, { viewport, hasTouch: true });
  const { page } = stylist;
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  const fresh = await stylist.hair();

  await page.getByRole('radio', { name: 'Scissors' }).tap();
  await stylist.swipe([await stylist.onPage([0.05, 0.55]), await stylist.onPage([0.95, 0.55])]);
  expect((await stylist.hair()).length).toBeLessThan(0.7 * fresh.length);
  await stylist.pass(1.5);

  await page.keyboard.press('4');
  await page.locator('.stage canvas').focus();
  await page.keyboard.down('Space');
  for (let i = 0; i < 8; i++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.up('Space');
  const { strands, length, paint } = await stylist.hair();
  expect(paint).toBeGreaterThan(0.01);

  await stylist.settled();
  const before = await stylist.look();
  await page.reload();
  await stylist.settled();
  expect(await stylist.hair()).toMatchObject({ strands, length, paint });
  expect(changedShare(before, await stylist.look(), 40)).toBeLessThan(0.02);

  await stylist.tab('Style');
  for (const style of ['Grass', 'Fur']) {
    await stylist.choose(style);
    await stylist.finishGrowing();
    await page.evaluate(() => studio.state.studio.orbitBy(0.1, 0));
  }
  const pictures = await stylist.shelf();
  expect(pictures, 'the fur and the haircut').toHaveLength(2);
  expect(count(pictures[1], brown)).toBeGreaterThan(1000);
  await stylist.takeFromShelf(1);
  expect(await stylist.hair()).toMatchObject({ strands, length, paint });
});

test('every change is one step, and what is saved comes back whole', async () => {
  const stylist = await Stylist.enter(open, { viewport: { width: 730, height: 420 } });
  const { page } = stylist;
  await page.evaluate(() => void (studio.state.studio.stage.draw = () => undefined)); // for speed
  const state = async () => {
    const { length, gel, paint, wetness } = await stylist.hair();
    const rest = await page.evaluate(() => {
      const { sitter, surroundings } = studio.state.studio;
      const head = typeof sitter.head === 'string' ? sitter.head : sitter.head.scale;
      return { dyed: sitter.look.dyed, stiffness: sitter.fibre.stiffness, head, ...surroundings };
    });
    return { length, gel, paint, isWet: wetness > 0, ...rest };
  };
  const states = [await state()];
  const step = async (change: () => Promise<unknown>) => {
    await change();
    states.push(await state());
    expect(states.at(-1)).not.toEqual(states.at(-2));
    return states.at(-1)!;
  };
  const use = (tool: string, ...way: Parameters<Stylist['stroke']>) =>
    step(() => stylist.choose(tool).then(() => stylist.stroke(...way)));

  await stylist.choose('With gel');
  await use('Comb', SIDE, [0.22, 0.45]);
  await use('Scissors', ...ACROSS_THE_JAW);
  await stylist.stroke([0.05, 0.2], [0.1, 0.2]); // beside the hair, which is no step
  const styled = await use('Spray', CROWN, [0.4, 0.45]);
  await stylist.tab('Colour');
  await step(() => page.getByLabel('Any dye').fill('#0000ff'));
  await stylist.tab('Feel');
  await step(() =>
    page.getByRole('slider', { name: 'Speed' }).evaluate((slider: HTMLInputElement) => {
      for (slider.value of ['1', '2', '3']) slider.dispatchEvent(new Event('input'));
      slider.dispatchEvent(new Event('change', { bubbles: true }));
    }),
  );
  const stiff = await step(() => page.getByRole('slider', { name: 'Stiffness' }).press('End'));
  expect(stiff).toMatchObject({ gel: styled.gel, length: styled.length, stiffness: 64 });
  await use('Shower', CROWN, CROWN, 0.5);

  const mane = await loadMane();
  const head = objOf(mane.mannequin(), 1.2);
  const moved = await step(() =>
    dropFiles(page, { 'big.obj': head }).then(() => stylist.finishGrowing()),
  );
  expect(moved).toMatchObject({ dyed: true, stiffness: 64, head: 1 });
  expect(moved.length / styled.length).toBeCloseTo(1.1, 0.4);
  expect(moved.paint / styled.paint).toBeCloseTo(1, 0.4);
  expect(moved.gel / styled.gel).toBeCloseTo(1, 0.4);
  expect(moved.isWet).toBe(true);
  await stylist.tab('Save');
  const scene = await stylist.download(() => stylist.push('Scene'));
  const file = await stylist.download(() => stylist.push('Hair'));

  for (const earlier of states.toReversed().slice(1)) {
    await page.keyboard.press('Control+z');
    expect(await state()).toEqual(earlier);
  }
  await stylist.choose('Scissors');
  await stylist.stroke([0.05, 0.2]); // which does not end Redo
  for (const later of states.slice(1, 3)) {
    await page.keyboard.press('Control+y');
    expect(await state()).toEqual(later);
  }

  for (const saved of [{ 'hair-scene.zip': scene }, { 'hair.mane': file }] as Files[]) {
    await stylist.push('Undo');
    await dropFiles(page, saved);
    await stylist.finishGrowing();
    expect(await state()).toEqual(moved);
  }

  await stylist.tab('Style');
  await page.getByLabel('Head scale').fill('1.25');
  await page.keyboard.press('Enter');
  await stylist.finishGrowing();
  const scaled = await state();
  expect(scaled).toMatchObject({ dyed: true, stiffness: 64, head: 1.25, isWet: true });
  expect(scaled.length / moved.length, 'it is grown again to fit').toBeCloseTo(1.25, 0.7);
  expect(scaled.paint / moved.paint).toBeCloseTo(1, 0.4);
  expect(scaled.gel / moved.gel).toBeCloseTo(1, 0.4);
});

test('a haircut outlasts Undo and Redo across a style, seven styles, and a reload', async () => {
  const stylist = await Stylist.enter(open);
  const { page } = stylist;
  await page.evaluate(() => void (studio.state.studio.stage.draw = () => undefined)); // for speed
  const length = async () => (await stylist.hair()).length;
  const press = async (name: string, times: number) => {
    for (let i = 0; i < times; i++) await stylist.push(name);
    return length();
  };
  const wear = async (style: string) => {
    await stylist.choose(style);
    await stylist.finishGrowing();
    return length();
  };
  const fresh = await length();
  await stylist.choose('Scissors');
  await stylist.stroke(...ACROSS_THE_JAW);
  const [cut, fur] = [await length(), await wear('Fur')];
  expect(await press('Undo', 2)).toBe(fresh);
  expect(await press('Redo', 2)).toBe(fur);
  expect(await press('Undo', 1)).toBe(cut);

  const styles = ['Grass', 'Bob', 'Afro', 'Long', 'Mane', 'Curly', 'Fur'];
  for (const style of styles) await wear(style);
  expect(await press('Undo', styles.length)).toBe(cut);

  await wear('Grass');
  await stylist.settled();
  await page.reload();
  await stylist.settled();
  await stylist.shelf();
  await stylist.takeFromShelf(1);
  expect(await length()).toBe(cut);
});

test('a groom is fitted to a head that is elsewhere, or else both are in view', async () => {
  const stylist = await Stylist.enter(open);
  const mane = await loadMane();
  const mesh = mane.mannequin();
  const groom = mane.grow(mesh, { style: 'bob', count: 300 }).write('hair');
  const aside = { ...mesh, positions: mesh.positions.map((x, i) => (i % 3 ? x : x + 2)) };
  await dropFiles(stylist.page, { 'bob.hair': groom, 'bust.obj': objOf(aside, 1) });
  await stylist.finishGrowing();
  expect(await stylist.message()).toContain('fitted the groom');
  const across = () => stylist.page.evaluate(() => studio.state.studio.sitter.skull.center.x);
  expect(await across()).toBeCloseTo(2, 1);

  await stylist.page.getByRole('switch', { name: 'Fit it to the head' }).click();
  await stylist.finishGrowing();
  expect(await stylist.message()).toContain('does not fit');
  expect(await across()).toBeCloseTo(0, 1);
  const reach = await stylist.page.evaluate(() => {
    const { stage, sitter } = studio.state.studio;
    sitter.mesh.geometry.computeBoundingSphere();
    const head = sitter.mesh.geometry.boundingSphere!.center;
    return [head, sitter.skull.center].map((middle) => stage.subject.distanceToPoint(middle));
  });
  expect(Math.max(...reach)).toBeLessThan(0);
});

test('a .mane file of the first release opens', async () => {
  const stylist = await Stylist.enter(open);
  await stylist.choose('Scissors');
  await stylist.stroke(...ACROSS_THE_JAW);
  const { strands, length } = await stylist.hair();
  await stylist.tab('Save');
  const file = await stylist.download(() => stylist.push('Hair'));
  await stylist.push('Undo');

  // A file with only the header, and then the parts that there were.
  const { STRD, SETS, WHOL, GUID, WORN } = partsOf(file);
  const old = withParts(file.subarray(0, 12), { STRD, SETS, WHOL, GUID, WORN });
  await dropFiles(stylist.page, { 'hair.mane': old });
  await stylist.finishGrowing();
  expect(await stylist.hair()).toMatchObject({ strands, length });
  expect(await stylist.page.evaluate(() => studio.state.studio.sitter.head)).toBe('mannequin');
});

test('the panel sets the style, colour, wind and material, and saves them', async () => {
  const stylist = await Stylist.enter(open);
  const { page } = stylist;
  const wavy = await stylist.hair();
  await stylist.choose('Bob');
  await stylist.finishGrowing();
  expect((await stylist.hair()).length).toBeLessThan(0.7 * wavy.length);

  await stylist.tab('Colour');
  await page.getByRole('radiogroup', { name: 'Dye' }).getByRole('radio', { name: 'Blue' }).click();
  const picture = await stylist.look();
  expect(count(picture, blue)).toBeGreaterThan(8000);

  await stylist.tab('Save');
  const saved = decode(await stylist.download(() => stylist.push('Picture')));
  expect([saved.width, saved.height]).toEqual([picture.width, picture.height]);
  const files = unzipSync(await stylist.download(() => stylist.push('Scene')));
  const file = await stylist.download(() => stylist.push('Hair'));
  const groom = (await loadMane()).readGroom('hair.mane', file);
  expect(groom.strandCount).toBe((await stylist.hair()).strands);
  if (hasProgram) {
    const size = `camera.size=[${saved.width}, ${saved.height}]`;
    const drawn = drawNatively(files, 'run', 'scene.yaml', '--frames', '0', '--set', size);
    expect(changedShare(saved, drawn, 64)).toBeLessThan(0.03);
  }

  await stylist.tab('Feel');
  await page.getByRole('slider', { name: 'Speed' }).fill('3');
  await stylist.pass(1);
  const blown = await stylist.hair();
  expect(blown.stray).toBeGreaterThan(0.02);
  await page.getByRole('slider', { name: 'Stiffness' }).press('End');
  await stylist.pass(1);
  expect((await stylist.hair()).stray).toBeLessThan(blown.stray / 2);
});

test('a groom and a head come in, a bad file loses nothing, and names stay text', async () => {
  const stylist = await Stylist.enter(open);
  const { page } = stylist;
  await stylist.choose('Scissors');
  await stylist.stroke(...ACROSS_THE_JAW);
  const work = await stylist.hair();

  // In centimetres, which the room has to notice.
  const mane = await loadMane();
  const mesh = mane.mannequin();
  const grown = mane.grow(mesh, { style: 'bob', count: 300 }).strands();
  const points = grown.points.map((metres) => 100 * metres);
  const groom = mane.createGroom({ offsets: grown.offsets, points }).write('hair');
  const head = objOf(mesh, 100);

  const bad: [string, Uint8Array | string, RegExp][] = [
    [`${MARKUP}.hair`, groom.subarray(0, 500), /short|truncated|ends/],
    ['head.glb', 'not a mesh', /cannot be read as a mesh/],
    ['head.obj', '# nothing', /no triangles/],
    ['notes.txt', groom, /Try a \.hair/],
    ['empty.mane', '', /empty/],
  ];
  for (const [name, data, reason] of bad) {
    await dropFiles(page, { [name]: data });
    const message = await stylist.message();
    expect(message).toContain(name);
    expect(message).toMatch(reason);
    expect(await stylist.hair()).toEqual(work);
  }

  await dropFiles(page, { [`${MARKUP}.HAIR`]: groom, 'bust.obj': head });
  await stylist.finishGrowing();
  expect(await stylist.message()).toContain(MARKUP);
  expect(await page.locator('.file-card').first().innerText()).toContain(MARKUP);
  expect(await page.getByLabel('Groom scale').inputValue()).toBe('0.01');
  expect(await page.getByLabel('Head scale').inputValue()).toBe('0.01');
  expect((await stylist.hair()).length).toBeGreaterThan(0.1);
  expect(count(await stylist.look(), brown)).toBeGreaterThan(5000);

  await stylist.push('Undo');
  expect((await stylist.hair()).length).toBe(work.length);

  // This cube is compressed with Draco.
  await stylist.choose('Grass');
  await stylist.finishGrowing();
  await dropFiles(stylist.page, {
    'cube.glb': readFileSync(`${WEB}../tests/files/draco_cube.glb`),
  });
  await stylist.finishGrowing();
  const corners = () => studio.state.studio.sitter.mesh.geometry.index?.count;
  expect(await stylist.page.evaluate(corners)).toBe(36);
});

test.skipIf(!existsSync(GODETTE))(
  'a packed VRM is understood and saved whole, and work of version 1 opens',
  async () => {
    const stylist = await Stylist.enter(open);
    const { page } = stylist;
    const seen = () =>
      page.evaluate(() => {
        studio.state.studio.draw();
        const { mesh, skull, facing } = studio.state.studio.sitter;
        const before = studio.state.studio.stage.camera.position.z - skull.center.z;
        return { triangles: mesh.geometry.index!.count / 3, crown: skull.center.y, facing, before };
      });
    const choose = async (style: string) => {
      await stylist.choose(style);
      await stylist.finishGrowing();
      await stylist.settled();
      return seen();
    };

    // It faces -Z and has modelled hair. This copy is in centimetres, and compressed with meshopt.
    const folder = mkdtempSync(join(tmpdir(), 'mane-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    copyCharacter(GODETTE, folder, 'centimetres');
    copyCharacter(join(folder, 'centimetres.glb'), folder, 'packed');
    await dropFiles(page, { 'hers.vrm': readFileSync(join(folder, 'packed.glb')) });
    await stylist.finishGrowing();
    await stylist.settled();
    const wavy = await seen();
    expect(await page.getByLabel('Head scale').inputValue()).toBe('0.01');
    expect(wavy.crown).toBeCloseTo(1.2, 0.7);
    expect(wavy.before, 'the camera is before her face').toBeLessThan(0);

    const model = () =>
      page.evaluate(() => JSON.stringify((studio.state.studio.sitter.head as HeadFile).model));
    const whole = await model();
    expect(whole.includes('"joints":[')).toBe(true);
    await stylist.tab('Save');
    const file = await stylist.download(() => stylist.push('Hair'));
    await stylist.push('Undo');
    await dropFiles(page, { 'hair.mane': file });
    await stylist.finishGrowing();
    await stylist.settled();
    await page.reload();
    await stylist.settled();
    expect((await model()) === whole, 'her parts and bones come back').toBe(true);
    expect((await choose('Fur')).triangles, 'her own hair is back').toBeGreaterThan(wavy.triangles);
    const bob = await choose('Bob');
    expect(bob.triangles).toBe(wavy.triangles);

    const hair = await stylist.hair();
    const old = await page.evaluateHandle(() => {
      const { head, fibre, face, clip, ...work } = studio.state.studio.capture();
      const { name, positions, indices, scale, up } = head as HeadFile;
      const { diameter, pinned, stiffness, friction } = fibre;
      return {
        ...work,
        head: { name, positions, indices, scale, up },
        fibre: { diameter, pinned, stiffness, friction },
      };
    });
    await reloadWithWork(page, 'hair', old);
    await stylist.settled();
    expect(await stylist.hair()).toMatchObject({ strands: hair.strands, length: hair.length });
    expect(await seen()).toMatchObject({ triangles: bob.triangles, crown: bob.crown, facing: 0 });
    expect((await choose('Afro')).crown).toBeCloseTo(bob.crown, 0.7);
  },
);

test('a lost context, a minute in a hidden tab and a slow device are survived', async () => {
  // A GPU's name keeps the room from starting at its lowest detail.
  const stylist = await Stylist.enter(
    open,
    { viewport: { width: 360, height: 360 }, hasTouch: true },
    (page) =>
      page.addInitScript(() => {
        const { getParameter } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.getParameter = function (name: number) {
          return name === 0x9246 ? 'Some GPU' : getParameter.call(this, name);
        };
      }),
  );
  const { page } = stylist;
  const level = () => page.evaluate(() => studio.state.studio.level);
  const [best, fine] = [await level(), await stylist.hair()];
  await page.evaluate(() => {
    const { stage } = studio.state.studio;
    stage.draw = () => undefined; // Its time is told, and need not be spent.
    for (let i = 0; i < 16; i++) runFrame(250);
    delete (stage as Partial<typeof stage>).draw;
  });
  expect(await level()).toBe(best + 3);
  expect((await stylist.hair()).strands).toBeLessThan(fine.strands / 2);

  await stylist.pass(1);
  const before = await stylist.look();
  expect(count(before, brown)).toBeGreaterThan(2000);
  await loseContext(page);
  expect(changedShare(before, await stylist.look(), 40)).toBeLessThan(0.005);

  // A hidden tab gets no frames, and then one that is a minute long.
  await page.evaluate(() => studio.state.studio.set({ wind: { speed: 6, from: 90, gust: 0 } }));
  await stylist.look(60_000);
  const { stray } = await stylist.hair();
  expect(stray).toBeGreaterThan(0.003);
  expect(stray, 'it has had a moment of wind, not a minute').toBeLessThan(0.08);
});
