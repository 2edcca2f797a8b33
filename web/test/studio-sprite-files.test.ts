// What the Sprite room opens and saves.
import { writePsdBuffer, type Psd } from 'ag-psd';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import type { SpriteState } from '../studio/sprite/room.js';
import { changedShare, decode } from './browser.js';
import { decodeAnimation, decodeVideo } from './movies.js';
import { hasProgram, runNatively } from './program.js';
import {
  block,
  hair,
  meanDifference,
  paint,
  png,
  skirt,
  sway,
  halved,
  overWhite,
  tassels,
  type Picture,
} from './sprite-files.js';
import { type Files } from './studio-driver.js';
import {
  openRoom,
  idle,
  drop,
  drawing,
  selected,
  order,
  press,
  tab,
  look,
  release,
  pullHandle,
  save,
  setTime,
  ora,
  figure,
  type Place,
} from './sprite-room.js';

declare const studio: { state: SpriteState };

const MARKUP = '<img src=x onerror="throw 1">';

test('an opened rig keeps its colliders', async () => {
  const page = await openRoom();
  const physics = { colliders: [{ center: [20, 60.5], radius: 9 }] };
  const rig = strToU8(JSON.stringify({ layers: [{ image: 'a.png', sway: { physics } }] }));
  await drop(page, { 'a.zip': zipSync({ 'rig.yaml': rig, 'a.png': png(tassels()) }) });
  expect((await selected(page)).effect.physics).toEqual(physics);
});

test.runIf(hasProgram)('mane sway plays the zip that the room saves', async () => {
  const page = await openRoom();
  await drop(page, { 'Zoë の髪.ora': figure });
  await setTime(page, 0.5);
  const [zip, picture] = [await save(page, 'Rig'), decode((await save(page, 'Picture')).data)];
  const frame = (index: number) => sway({ [zip.name]: zip.data }, zip.name, index);
  expect(meanDifference(picture, frame(12))).toBeLessThan(0.01);
  expect(meanDifference(picture, frame(36)), 'it moves').toBeGreaterThan(0.1);
});

test.runIf(hasProgram)('each kind of loop holds the frames that mane sway draws', async () => {
  const sky = paint(901, 30, (x, y) => [x / 4, 90 + 4 * y, 250 - x / 8, 255]);
  const rig = `{duration: 1, fps: 5, size: [901, 120], layers: [{image: sky.png, at: [0, 90]},
    {image: hair.png, at: [9, 0], sway: {strength: 0.4, frequency: 0.3}}]}`;
  const files = { 'rig.yaml': strToU8(rig), 'sky.png': png(sky), 'hair.png': png(hair()) };
  const command = ['sway', 'rig.yaml', '-o', 'a.json', '-o', '####.png'];
  const names = ['a.json', 'a.sheet.png', ...[0, 1, 2, 3, 4].map((i) => `000${i}.png`)];
  const [json, ...pictures] = runNatively(files, command, ...names);
  const [sheet, ...frames] = pictures.map(decode);
  const worst = (got: Picture[], wanted: Picture[]) =>
    Math.max(...wanted.map((frame, i) => meanDifference(got[i], frame)));
  const opacities = ({ data }: Picture) => [...data].filter((_, i) => i % 4 === 3);

  const page = await openRoom();
  await drop(page, { 'a.zip': zipSync(files) });
  const saved = unzipSync((await save(page, 'Sheet')).data);
  expect(JSON.parse(strFromU8(saved['a.json']))).toEqual(JSON.parse(String(json)));
  expect(meanDifference(decode(Buffer.from(saved['a.sheet.png'])), sheet)).toBeLessThan(0.01);

  const expectWebp = async () => {
    const webp = await decodeAnimation(page, (await save(page, 'WebP')).data, 'image/webp');
    expect([webp.frames.length, webp.seconds]).toEqual([5, 1]);
    expect(worst(webp.frames, frames)).toBeLessThan(0.6);
    expect(opacities(webp.frames[3]).join()).toBe(opacities(frames[3]).join());
  };
  await expectWebp();

  const gif = await decodeAnimation(page, (await save(page, 'GIF')).data, 'image/gif');
  expect([gif.frames.length, gif.seconds]).toEqual([25, 1]);
  const hard = opacities(frames[3]).map((alpha) => (alpha < 128 ? 0 : 255));
  expect(opacities(gif.frames[15]).join()).toBe(hard.join());
  const soft = (image: Picture) => halved(image, 90);
  expect(meanDifference(soft(gif.frames[15]), soft(frames[3])), 'blotches').toBeLessThan(1.3);

  const video = await decodeVideo(page, (await save(page, 'Video')).data, 0.7);
  expect(video.seconds).toBeCloseTo(1);
  const errors = frames.map((frame) => meanDifference(video.frame, overWhite(frame, 902, 120)));
  expect(errors[3]).toBeLessThan(Math.min(1.5, errors[2], errors[4]));

  await tab(page, 'Motion');
  await page.evaluate(() => studio.state.editor.select(2));
  const speed = page.getByRole('slider', { name: 'Speed', exact: true });
  expect(await speed.getAttribute('aria-valuetext'), 'one swing in the loop').toBe('1 Hz');

  // As in Safari, which gives a PNG for any type that it does not know.
  await page.evaluate(() => {
    const { convertToBlob } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.convertToBlob = function () {
      return convertToBlob.call(this);
    };
  });
  await expectWebp();
  await page.getByRole('radio', { name: 'Half' }).check();
  await page.getByText('451 × 60 pixels, 1 s').waitFor();
  expect(decode((await save(page, 'Picture')).data).width).toBe(451);
});

test.runIf(hasProgram)('OpenRaster, and the rig saved from it, match mane sway', async () => {
  const file = ora(`
    <text name="note" visibility="hidden"/>
    <layer name="gone" src="gone.png" visibility="hidden"/>
    <stack name="Hair" x="50" opacity="0.8">
      <layer name="Left {sway: {strength: 0.3}}" src="hair.png" x="-6" y="0"/>
      <layer name="Hair clip" src="red.png" x="60" y="5" composite-op="svg:multiply"/>
      <layer name="Right {copy}" src="hair.png" x="50" y="10"/>
    </stack>
    <stack isolation="auto"><layer src="green.png" x="70" y="70" composite-op="svg:difference"/></stack>
    <layer name="grass" src="hair.png" x="90" y="55"/>
    <layer name="skirt_2" src="skirt.png" x="30" y="80"/>`);
  const page = await openRoom();
  await drop(page, { 'My girl.ora': file });
  await setTime(page, 0.5);
  const picture = async () => decode((await save(page, 'Picture')).data);
  expect(meanDifference(await picture(), sway({ 'a.ora': file }, 'a.ora', 12))).toBeLessThan(0.5);

  await pullHandle(page, 'swing', -30, 0);
  await release(page);
  await tab(page, 'Scene');
  await page.getByRole('slider', { name: 'Length' }).press('Home');
  await page.getByRole('slider', { name: 'Gusts' }).press('End');
  await page.getByRole('switch', { name: 'Clouds' }).check();
  await page.getByRole('switch', { name: 'Fit the canvas' }).check();
  const [rig, tuned] = [await save(page, 'Rig'), await picture()];
  expect(rig.name).toBe('my-girl.zip');
  expect(meanDifference(tuned, sway(unzipSync(rig.data), 'rig.yaml', 12))).toBeLessThan(0.01);

  // The keys come as soon as the recording has begun.
  const work = await drawing(page);
  await page.evaluate(() => {
    const undo = () => dispatchEvent(new KeyboardEvent('keydown', { key: 'z', ctrlKey: true }));
    new MutationObserver((_, observer) => {
      observer.disconnect();
      undo();
    }).observe(document.querySelector('.room')!, { attributeFilter: ['inert'] });
  });
  const { data: gif } = await save(page, 'GIF');
  expect(await drawing(page)).toEqual(work);
  expect([gif.toString('latin1', 0, 6), gif.readUInt16LE(6)]).toEqual(['GIF89a', tuned.width]);
  const frames = gif.toString('hex').split('21f904').slice(1);
  expect([frames.length, frames[0].slice(-999) === frames[9].slice(-999)]).toEqual([25, false]);

  await press(page, 'New');
  await page.getByText('Drop a drawing here').waitFor();
  await drop(page, { [rig.name]: rig.data });
  expect(meanDifference(tuned, await picture())).toBe(0);
});

test('what a layered file cannot draw is named, and the rest opens', async () => {
  const page = await openRoom();
  const children = [
    { name: '007', imageData: block(9, 9, [9, 9, 9]), blendMode: 'dissolve' as const },
  ];
  const cases: [string, Files[string], string][] = [
    [
      'a.ora',
      ora('<layer name="&lt;img onerror=x>" src="no.png"/><layer name="007" src="red.png"/>'),
      '"<img onerror=x>": no.png is not drawn, since it is missing',
    ],
    [
      'b.ora',
      ora('<layer name="v" src="stack.xml"/><layer name="007" src="red.png"/>'),
      '"v" is left out, since it is neither PNG',
    ],
    [
      'c.ora',
      ora('<layer name="007" src="red.png" composite-op="krita:vivid_light"/>'),
      'vivid-light, is drawn as linear-light',
    ],
    [
      'a.psd',
      writePsdBuffer({ width: 9, height: 9, children }),
      '"007": its blend mode, dissolve, is drawn as normal',
    ],
  ];
  for (const [name, data, message] of cases) {
    await drop(page, { [name]: data });
    expect(await page.locator('.toast.error').last().textContent()).toContain(message);
    expect(await order(page)).toEqual(['007']);
  }
  expect(await page.locator('img[onerror]').count()).toBe(0);
});

test.runIf(hasProgram)('a PSD is drawn and moves as in mane sway', async () => {
  const size = { units: 'Pixels', value: 3 } as const;
  const stroke = [
    { enabled: true, size, position: 'outside' as const, color: { r: 0, g: 0, b: 99 } },
  ];
  const { data } = hair();
  const shade = paint(64, 80, (x, y) => [150, 150, 220, x < 30 ? data[4 * (64 * y + x) + 3] : 0]);
  const lock = [
    { name: 'colour', left: 30, top: 9, imageData: hair(), effects: { stroke } },
    { name: 'shadow', left: 30, top: 9, imageData: shade, blendMode: 'linear burn' as const },
  ];
  const children = [
    { name: 'paper', imageData: block(140, 100, [200, 200, 100]) },
    { name: 'Hair', children: lock },
  ];
  const file = writePsdBuffer({ width: 140, height: 100, children }, { compress: true });
  const page = await openRoom();
  await drop(page, { 'a.psd': file });
  expect((await drawing(page)).layers[1]).toMatchObject({ name: 'Hair', together: true });
  await setTime(page, 0.5);
  const picture = decode((await save(page, 'Picture')).data);
  expect(meanDifference(picture, sway({ 'a.psd': file }, 'a.psd', 12))).toBeLessThan(0.5);
});

test('PNG and PSD layers come in, bad files lose nothing, and names stay text', async () => {
  const page = await openRoom();
  const mask = {
    left: 100,
    top: 0,
    imageData: paint(20, 40, () => [0, 0, 0, 255]),
    defaultColor: 255,
  };
  const psd = (...children: NonNullable<Psd['children']>) =>
    writePsdBuffer({ width: 140, height: 100, children }, { noBackground: true });
  await drop(page, {
    'a.psd': psd(
      { name: 'paper', imageData: block(140, 100, [200, 200, 100]) },
      {
        name: 'Hair',
        blendMode: 'pass through',
        children: [
          { name: 'left', left: 4, top: 9, imageData: hair(6) },
          {
            name: 'shadow',
            left: 100,
            top: 60,
            imageData: block(30, 30, [0, 255, 255]),
            blendMode: 'multiply',
            opacity: 0.6,
          },
        ],
      },
      { name: 'badge', left: 100, top: 0, imageData: block(40, 40, [255, 0, 0]), mask },
      { name: 'tint', left: 90, top: 20, imageData: block(50, 30, [0, 0, 255]), clipping: true },
      { name: 'sketch', imageData: block(140, 100, [0, 0, 0]), hidden: true },
    ),
  });
  expect(await order(page)).toEqual(['paper', { Hair: ['left', 'shadow'] }, 'badge', 'sketch']);
  expect(await selected(page)).toMatchObject({ at: [10, 15], effect: { kind: 'sway', locks: {} } });
  const shot = decode((await save(page, 'Picture')).data);
  const pixel = ([x, y]: Place) => [...shot.data.subarray(4 * (140 * y + x))].slice(0, 3).join();
  const places: Place[] = [[110, 70], [110, 30], [130, 10], [130, 30], [130, 45]]; // prettier-ignore
  expect(places.map(pixel)).toEqual([
    '80,200,100',
    '200,200,100',
    '255,0,0',
    '0,0,255',
    '200,200,100',
  ]);

  await tab(page, 'Layers');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Add')]);
  await chooser.setFiles(
    Object.entries({ '2 skirt': skirt(), [MARKUP]: hair(6), '10 CON': hair() }).map(
      ([name, image]) => ({ name: `${name}.png`, mimeType: 'image/png', buffer: png(image) }),
    ),
  );
  await idle(page);
  expect((await drawing(page)).layers.slice(4)).toMatchObject([
    { name: MARKUP, at: [6, 6], effect: { kind: 'still' } },
    { name: '2 skirt', effect: { kind: 'flutter' } },
    { name: '10 CON' },
  ]);
  await page.getByText(MARKUP).click();
  const entries = unzipSync((await save(page, 'Rig')).data);
  expect(parse(strFromU8(entries['rig.yaml'])).layers[4].name).toBe(MARKUP);
  expect(Object.keys(entries).filter((name) => !/^[a-z\d-]+\.png$/.test(name))).toEqual([
    'rig.yaml',
  ]);

  const huge = png(hair());
  huge.writeUInt32BE(30000, 16);
  const layer = (keys: string) => ora(`<layer src="red.png" ${keys}/>`);
  const bad: [string, Files[string], string][] = [
    [`${MARKUP}.txt`, 'words', `${MARKUP}.txt: Try a .png`],
    ['a.png', png(hair()).subarray(0, 40), 'a.png: it is damaged'],
    ['b.png', huge, '30,000 by 80 pixels, and the limit is 8,192'],
    ['a.ora', 'words', 'not a zip'],
    ['b.ora', ora('<layer>'), 'not valid XML'],
    [
      'e.ora',
      layer('name="e {sway: {strength: 9}}"'),
      '"e {sway: {strength: 9}}": layers.0.sway.strength must be from 0 to 4',
    ],
    ['f.ora', ora('<stack>'.repeat(18) + '</stack>'.repeat(18)), 'more than 16 deep'],
    ['g.ora', ora('<stack/>'.repeat(1025)), 'over 1,024 layers'],
    ['a.psd', psd().subarray(0, 20), 'not a Photoshop file'],
    ['a.zip', zipSync({ 'rig.yaml': strToU8('layers: [{image: a.png}]') }), 'a.png is missing'],
  ];
  const [work, picture] = [await drawing(page), await look(page)];
  for (const [name, data, message] of bad) {
    await drop(page, { [name]: data });
    expect(await page.locator('.toast.error').last().textContent()).toContain(message);
  }
  expect(await page.locator('img[onerror]').count()).toBe(0);
  expect(await drawing(page)).toEqual(work);
  expect(changedShare(picture, await look(page), 2)).toBe(0);
  await press(page, 'Undo');
  expect((await drawing(page)).layers).toHaveLength(4);
});
