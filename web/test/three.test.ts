// The three.js adapter, by its pixels. Each test is one function that runs in the page.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changedShare, SHARED, useBrowser } from './browser.js';
import type * as Page from './pages/three.js';

const open = useBrowser();
const SIDE = 64;
const FOX = `${SHARED}meshes/Fox.glb`;

type Pixels = number[];

/** The place of each pixel. */
const ALL = Array.from({ length: SIDE ** 2 }, (_, i) => 4 * i);

async function inPage<T>(script: (page: typeof Page, side: number) => T | Promise<T>): Promise<T> {
  const page = await open();
  const warnings: string[] = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  await page.route('**/Fox.glb', (route) => route.fulfill({ body: readFileSync(FOX) }));
  const module = await page.evaluateHandle<typeof Page>(`import('/test/pages/three.ts')`);
  const result = await module.evaluate(script, SIDE);
  // GL errors come as warnings.
  expect(warnings.filter((text) => /INVALID_|THREE\./.test(text))).toEqual([]);
  return result;
}

const changed = (a: Pixels, b: Pixels, tolerance?: number) =>
  changedShare({ data: a }, { data: b }, tolerance);

/** The places of the pixels that differ clearly. */
function differing(a: Pixels, b: Pixels): number[] {
  const differs = (i: number) => [0, 1, 2].some((k) => Math.abs(a[i + k] - b[i + k]) > 40);
  return ALL.filter(differs);
}

const mean = (pixels: Pixels, places: number[]) =>
  [0, 1, 2].map((k) => places.reduce((sum, i) => sum + pixels[i + k], 0) / places.length);

test('hair looks as on the CPU at any quality, and takes each kind of light', async () => {
  const shots = await inPage(({ Bench, THREE, FEW }, side) => {
    const bench = new Bench(side);
    const head = bench.mannequin();
    head.material = new THREE.MeshBasicMaterial({ color: 0 });
    bench.scene.background = null;
    const bald = bench.shot();
    const hair = bench.grow(head, { ...FEW, style: 'bob', strands: 1500, look: { melanin: 0.3 } });
    const lit = bench.shot();
    const triangles = () => (bench.shot(), bench.renderer.info.render.triangles);
    const many = triangles();
    hair.quality = { share: 0.01, pieces: 4, resolution: 0.5 };
    const [coarse, few] = [bench.shot(), triangles()];
    const body = head.geometry.index?.count ?? 0; // its triangles, drawn three times
    bench.key.visible = bench.ambient.visible = false;
    const dark = bench.shot();
    const under = (light: InstanceType<typeof THREE.Light>) => {
      light.position.set(0.5, 2, 1);
      bench.scene.add(light);
      const shot = bench.shot();
      light.removeFromParent();
      return shot;
    };
    const spot = new THREE.SpotLight(0xff0000, 8, 0, 0.4);
    const astray = under(spot);
    spot.target = bench.key.target;
    const red = [
      under(spot),
      under(new THREE.PointLight(0xff0000, 8)),
      under(new THREE.AmbientLight(0xff0000, 3)),
      under(new THREE.HemisphereLight(0xff0000, 0x000040, 4)),
    ];
    const outOfRange = under(new THREE.PointLight(0xff0000, 8, 0.5));
    bench.useEnvironment(0xff0000);
    red.push(bench.shot());
    return {
      bald,
      lit,
      coarse,
      saving: (few - body) / (many - body),
      dark,
      unlit: [astray, outOfRange],
      red,
    };
  });

  const hair = differing(shots.bald, shots.lit);
  expect(hair.length).toBeGreaterThan(0.03 * SIDE ** 2);
  // The picture's mean from `mane run`, for the full style with the same camera, lights and look.
  const cpu = [6.6, 5.04, 3.4];
  mean(shots.lit, ALL).forEach((x, k) => expect(Math.abs(x / cpu[k] - 1)).toBeLessThan(0.15));
  expect(shots.saving).toBeLessThan(0.5);
  // Within the hair, since its outline widens by half of a coarse pixel.
  expect(Math.abs(mean(shots.coarse, hair)[0] / mean(shots.lit, hair)[0] - 1)).toBeLessThan(0.15);
  const [dark] = mean(shots.dark, hair);
  expect(dark).toBeLessThan(15);
  for (const shot of shots.unlit) expect(mean(shot, hair)[0]).toBeLessThan(dark + 3);
  for (const shot of shots.red) expect(mean(shot, hair)[0]).toBeGreaterThan(dark + 50);
});

test('hair moves, changes its look, gets wet, and is cut and painted', async () => {
  const shots = await inPage(({ Bench, FEW }, side) => {
    const bench = new Bench(side);
    const head = bench.mannequin();
    const bald = bench.shot();
    const hair = bench.grow(head, { ...FEW, look: { melanin: 0.2 } });
    const still = bench.shot();
    hair.hair.soak();
    const wet = bench.shot();
    hair.hair.soak({ wetness: 0 });
    const drops = Array.from({ length: 20 }, (_, i) => [i / 50 - 0.2, 1.7, 0]);
    hair.world.addDrops(drops.map((position) => ({ position, radius: 0.01, mass: 0.005 })));
    const raining = bench.shot();
    hair.world.clearDrops();
    Object.assign(hair.look, { dyed: true, color: [0.05, 0.8, 0.05] });
    const green = bench.shot();
    hair.look.toon = true;
    const toon = bench.shot();
    hair.look.toon = false;
    hair.wind = [8, 0, 0];
    bench.run(hair, 15);
    const blown = bench.shot();
    hair.visible = false;

    const styled = bench.grow(head, { ...FEW, salon: true });
    const plain = bench.shot();
    styled.salon?.spray(undefined, { colors: [[0.05, 0.05, 0.8]] });
    styled.salon?.endStroke();
    bench.shot();
    styled.salon?.undo();
    const undone = bench.shot();
    styled.salon?.spray(undefined, { colors: [[0.05, 0.8, 0.05]] });
    const painted = bench.shot();
    styled.salon?.cut([0, 1.55, 0], [0, -1, 0]);
    const justCut = bench.shot();
    styled.salon?.sweepFloor();
    const swept = bench.shot();
    styled.visible = false;
    bench.grow(head, { ...FEW, salon: styled.salon?.save() });
    const loaded = bench.shot();
    const ofSalon = { plain, undone, painted, justCut, swept, loaded };
    return { bald, still, wet, raining, green, toon, blown, ...ofSalon };
  });

  const covered = (shot: Pixels) => differing(shots.bald, shot);
  const hair = covered(shots.still);
  expect(mean(shots.wet, hair)[0]).toBeLessThan(0.9 * mean(shots.still, hair)[0]);
  expect(
    changed(shots.still.slice(-SIDE * 40), shots.raining.slice(-SIDE * 40), 4),
  ).toBeGreaterThan(0.03);
  for (const shot of [shots.green, shots.toon, shots.painted, shots.loaded]) {
    const [red, green] = mean(shot, covered(shot));
    expect(green).toBeGreaterThan(1.5 * red);
  }
  expect(changed(shots.plain, shots.undone, 4)).toBe(0);
  expect(changed(shots.green, shots.toon)).toBeGreaterThan(0.05);
  const across = (shot: Pixels) =>
    covered(shot).reduce((sum, i) => sum + ((i / 4) % SIDE), 0) / covered(shot).length;
  expect(across(shots.blown)).toBeGreaterThan(across(shots.green) + 3);
  expect(covered(shots.justCut).length).toBeGreaterThan(0.8 * covered(shots.painted).length);
  expect(covered(shots.swept).length).toBeLessThan(0.5 * covered(shots.painted).length);
  expect(changed(shots.swept, shots.loaded, 60)).toBeLessThan(0.01);
});

test('hair casts and takes shadows, and meshes hide it', async () => {
  const shots = await inPage(({ Bench, THREE, FEW }, side) => {
    const bench = new Bench(side);
    bench.renderer.shadowMap.enabled = bench.key.castShadow = true;
    const head = bench.mannequin();
    bench
      .add(new THREE.PlaneGeometry(3, 3), new THREE.MeshLambertMaterial())
      .position.set(0, 1.4, -0.25);
    const bald = bench.shot();
    const hair = bench.grow(head, { ...FEW, look: { melanin: 0.2 } });
    const casting = bench.shot();
    hair.quality = { occlusion: true };
    const occluding = bench.shot();
    hair.castShadow = false;
    const plain = bench.shot();

    const roof = bench.add(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
    roof.position.lerpVectors(bench.key.position, bench.key.target.position, 0.3);
    roof.castShadow = true;
    const shaded = bench.shot();
    hair.receiveShadow = false;
    const unshaded = bench.shot();
    roof.removeFromParent();

    // Walls over the left half: one that cuts through the head, and one well before it.
    bench.aim([0, 1.45, 1.2], [0, 1.45, 0]);
    const walls = [0, 0.6].map((z) => {
      const wall = bench.add(
        new THREE.PlaneGeometry(0.3, 0.8),
        new THREE.MeshBasicMaterial({ color: 0x00ff00 }),
      );
      wall.position.set(-0.15, 1.45, z);
      const shot = bench.shot();
      wall.removeFromParent();
      return shot;
    });
    return { bald, casting, occluding, plain, shaded, unshaded, walls };
  });

  const shadow = differing(shots.plain, shots.casting);
  expect(shadow.length).toBeGreaterThan(0.02 * SIDE ** 2);
  expect(mean(shots.casting, shadow)[0]).toBeLessThan(mean(shots.plain, shadow)[0] - 40);
  const dimmed = ALL.filter((i) => shots.occluding[i] < shots.casting[i] - 8);
  expect(dimmed.length).toBeGreaterThan(0.02 * SIDE ** 2);
  const hair = differing(shots.bald, shots.plain);
  expect(mean(shots.shaded, hair)[0]).toBeLessThan(0.8 * mean(shots.unshaded, hair)[0]);

  const left = ALL.filter((i) => (i / 4) % SIDE < SIDE / 2);
  const [through, before] = shots.walls.map((shot) => left.filter((i) => shot[i] > 30).length);
  expect(before).toBe(0);
  expect(through).toBeGreaterThan(0.1 * left.length);
});

test('a character of many meshes takes at most 20 draw calls, and none out of sight', async () => {
  const calls = await inPage(({ Bench, THREE, FEW }) => {
    const bench = new Bench(32);
    const fill = new THREE.DirectionalLight();
    bench.scene.add(fill, new THREE.PointLight().translateY(3), new THREE.HemisphereLight());
    bench.renderer.shadowMap.enabled = bench.key.castShadow = fill.castShadow = true;
    const floor = bench.add(new THREE.BoxGeometry(9, 0.1, 9), new THREE.MeshLambertMaterial());
    floor.castShadow = true;
    const model = new THREE.Group().add(bench.mannequin());
    for (let i = 0; i < 24; i++)
      model.add(
        bench.add(
          new THREE.BoxGeometry(0.02, 0.02, 0.02).translate(0, 1.3, 0.1),
          floor.material as never,
        ),
      );
    bench.scene.add(model);
    const hair = bench.grow(model, { ...FEW, hair: { guides: 16, drape: false } });
    hair.world.addDrops([{ position: [0, 1.7, 0], radius: 0.01, mass: 0.005 }]);

    const gl = bench.renderer.getContext() as unknown as Record<string, (...given: []) => void>;
    let count = 0;
    for (const name of ['Arrays', 'Elements'].flatMap((of) => [
      `draw${of}`,
      `draw${of}Instanced`,
    ])) {
      const draw = gl[name].bind(gl);
      gl[name] = (...given) => (count++, draw(...given));
    }
    const drawn = (visible: boolean) => {
      [hair.visible, count] = [visible, 0];
      bench.shot();
      return count;
    };
    const seen = (['lowest', 'low', 'medium', 'high'] as const).map((quality) => {
      hair.quality = quality;
      hair.quality = { skyInterval: 1, pieces: 4 };
      return drawn(true) - drawn(false);
    });
    hair.world.clearDrops();
    bench.renderer.shadowMap.enabled = false;
    bench.aim([0, 1.5, 2], [0, 1.5, 5]);
    bench.shot();
    return { seen, unseen: drawn(true) - drawn(false) };
  });

  expect(Math.min(...calls.seen)).toBeGreaterThan(8);
  expect(Math.max(...calls.seen)).toBeLessThanOrEqual(20);
  expect(calls.unseen).toBe(0);
});

test('the camera that draws hair chooses its detail, unless the world is given views', async () => {
  const seen = await inPage(({ Bench, THREE, FEW }, side) => {
    const bench = new Bench(side);
    const hair = bench.grow(bench.mannequin(), {
      ...FEW,
      strands: 3000,
      hair: { guides: 16, drape: false },
    });
    const from = (distance: number) => {
      bench.aim([0, 1.45, distance], [0, 1.45, 0]);
      bench.shot();
      bench.run(hair, 1);
      bench.shot();
      return { ...hair.hair.readDetail(), triangles: bench.renderer.info.render.triangles };
    };
    const [near, far] = [from(0.5), from(40)];
    bench.camera = new THREE.OrthographicCamera(-1, 1, 1, -1);
    const flat = from(40);
    hair.world.setDetail({ views: [] });
    return { near, far, flat, full: from(40) };
  });

  expect(seen.far.level).toBe(5);
  expect(seen.near.level).toBeLessThan(4);
  // A metre is 32 pixels in the flat view, and 32 / (40 tan 15°) in the far one.
  expect(seen.flat.pixels / seen.far.pixels).toBeCloseTo(40 * Math.tan(Math.PI / 12), 0);
  expect(seen.far.strandCount).toBeLessThan(seen.near.strandCount);
  expect([seen.full.level, seen.full.strandCount]).toEqual([0, 3000]);
  expect(seen.full.triangles).toBeGreaterThan(seen.flat.triangles);
});

test('a transparent skin neither paints over hair nor shows what is behind it', async () => {
  const shots = await inPage(({ Bench, THREE, FEW }, side) => {
    const bench = new Bench(side);
    const head = bench.mannequin();
    // three sorts by the middles of things, and from below the head's is nearer than the hair's.
    bench.aim([0.3, 1.2, 1.1], [0, 1.47, 0]);
    head.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, 1.3, 0.3), 1);
    const bald = bench.shot();
    bench.grow(head, { ...FEW, look: { color: new THREE.Color(0.05, 0.8, 0.05) } });
    const opaque = bench.shot();
    Object.assign(head.material, { transparent: true, needsUpdate: true });
    const transparent = bench.shot();
    Object.assign(head.material, { depthWrite: false });
    head.renderOrder = 3;
    return { bald, opaque, blended: [transparent, bench.shot()] };
  });

  const hair = differing(shots.bald, shots.opaque);
  const [red, green] = mean(shots.opaque, hair);
  expect(green, 'a Color dyes it').toBeGreaterThan(1.5 * red);
  for (const shot of shots.blended)
    expect(differing(shots.opaque, shot).length).toBeLessThan(0.15 * hair.length);
});

test('hair is the same through any camera, target and depth buffer', async () => {
  const shots = await inPage(({ Bench, THREE, FEW }, side) => {
    const bench = new Bench(side);
    const { renderer } = bench;
    const hair = bench.grow(bench.mannequin(), FEW);
    bench.camera = new THREE.PerspectiveCamera(3, 1, 5, 20);
    bench.aim([0, 1.45, 12], [0, 1.45, 0]);
    const plain = bench.shot();
    const same: Record<string, number[]> = {};

    const target = new THREE.WebGLRenderTarget(side, side, {
      colorSpace: THREE.SRGBColorSpace,
      samples: 4,
    });
    renderer.setRenderTarget(target);
    same.target = bench.shot();
    renderer.setRenderTarget(null);
    renderer.setDrawingBufferSize(side / 2, side / 2, 2);
    same.pixelRatio = bench.shot();
    renderer.setDrawingBufferSize(side, side, 1);
    const other = new Bench(side, { reversedDepthBuffer: true, antialias: true });
    Object.assign(other, { scene: bench.scene, camera: bench.camera.clone() });
    same.reversed = other.shot();
    const half = 12 * Math.tan(THREE.MathUtils.degToRad(1.5));
    bench.camera = new THREE.OrthographicCamera(-half, half, half, -half);
    bench.aim([0, 1.45, 12], [0, 1.45, 0]);
    same.orthographic = bench.shot();

    renderer.toneMapping = THREE.LinearToneMapping;
    renderer.toneMappingExposure = 4;
    const exposed = bench.shot();
    renderer.toneMapping = THREE.NoToneMapping;
    hair.visible = false;
    return { plain, same, exposed, bald: bench.shot() };
  });

  const hair = differing(shots.bald, shots.plain);
  expect(hair.length).toBeGreaterThan(0.1 * SIDE ** 2);
  for (const [name, shot] of Object.entries(shots.same)) {
    expect(differing(shots.plain, shot).length, name).toBeLessThan(0.15 * hair.length);
    expect(mean(shot, hair)[0] / mean(shots.plain, hair)[0], name).toBeCloseTo(1, 0.8);
  }
  expect(mean(shots.exposed, hair)[0]).toBeGreaterThan(1.5 * mean(shots.plain, hair)[0]);
});

test('a lost context is survived, and dispose frees everything', async () => {
  const result = await inPage(async ({ Bench, THREE, FEW }, side) => {
    const bench = new Bench(side);
    const { renderer, mane } = bench;
    const ball = bench.add(new THREE.IcosahedronGeometry(0.15), new THREE.MeshBasicMaterial());
    ball.position.y = 1.43;
    const fur = {
      ...FEW,
      style: 'fur',
      strands: 300,
      hair: { guides: 8, drape: false },
      body: { meshDetail: 0.05 },
    } as const;
    const used = () => {
      bench.shot();
      return { ...renderer.info.memory, programs: renderer.info.programs?.length };
    };
    const [bald, before] = [bench.shot(), used()];
    const hair = bench.grow(ball, { ...fur, salon: { maxLength: 0 } });
    const first = bench.shot();
    await bench.loseContext(() => bench.shot());
    const [restored, during] = [bench.shot(), used()];
    hair.dispose();
    hair.dispose();
    const followers = bench.grow(ball, fur);
    bench.shot();
    followers.dispose();

    const world = mane.createWorld();
    const round = (i: number) => {
      bench.grow(ball, { ...fur, world: i % 2 ? world : undefined }).dispose();
      try {
        bench.grow(ball, { ...fur, world: i % 2 ? world : undefined, salon: new Uint8Array(9) });
      } catch (error) {
        return String(error);
      }
    };
    const refusal = round(0);
    const memory = [mane.memoryBytes];
    for (let i = 0; i < 200; i++) round(i);
    memory.push(mane.memoryBytes);
    const left = {
      children: ball.children.length,
      disposed: [hair.world.disposed, world.disposed],
    };
    return { bald, first, restored, before, during, after: used(), memory, refusal, left };
  });

  expect(changed(result.bald, result.first)).toBeGreaterThan(0.02);
  expect(changed(result.first, result.restored, 2)).toBe(0);
  expect(result.during.textures).toBeGreaterThan(result.before.textures);
  expect(result.after).toEqual(result.before);
  expect(result.refusal).toMatch(/ManeError/);
  expect(result.memory[1]).toBe(result.memory[0]);
  expect(result.left).toEqual({ children: 0, disposed: [true, false] });
});

test('hair stands on a head whatever its hierarchy, scale and up axis', async () => {
  const { wanted, got } = await inPage(({ Bench, THREE, FEW }) => {
    const bench = new Bench(8);
    const options = { ...FEW, style: 'bob', hair: { guides: 20, drape: false } } as const;
    const upright = bench.mannequin();
    const zUp = new THREE.Mesh(
      upright.geometry
        .clone()
        .rotateX(Math.PI / 2)
        .scale(100, 100, 100),
    );
    zUp.rotation.x = -Math.PI / 2;
    zUp.scale.setScalar(0.01);
    const model = new THREE.Group().add(zUp);
    bench.scene.add(model);
    const hairs = [upright, model].map((wearer) => {
      wearer.position.set(3, 0, 1);
      wearer.rotation.y = 2;
      return bench.grow(wearer === model ? zUp : wearer, options);
    });
    const [wanted, got] = hairs.map(({ hair }) => {
      const { min, max } = new THREE.Box3().setFromArray(hair.readPoints());
      return [...min, ...max];
    });
    return { wanted, got };
  });
  expect(wanted[0]).toBeGreaterThan(2.8);
  got.forEach((x, i) => expect(x).toBeCloseTo(wanted[i], 1.7));
});

test.skipIf(!existsSync(FOX))('fur stays on a running fox that is in centimetres', async () => {
  const result = await inPage(async ({ Bench, THREE, FEW }, side) => {
    const bench = new Bench(side);
    const fox = await bench.load('/Fox.glb');
    const hair = bench.grow(fox, {
      ...FEW,
      style: 'fur',
      strands: 2400,
      look: { dyed: true, color: [0.05, 0.8, 0.05] },
    });
    bench.camera = new THREE.PerspectiveCamera(30, 1, 10, 1000);
    bench.aim([320, 60, 0], [0, 40, 0]);
    fox.position.z = 10;
    bench.run(hair, 8);
    const furry = bench.shot();
    hair.visible = false;
    return { unit: hair.unit, furry, bald: bench.shot() };
  });

  expect(result.unit).toBe(0.01);
  const fox = ALL.filter((i) => result.bald[i] !== result.bald[0]);
  const fur = ALL.filter(
    (i) => result.furry[i + 1] > 1.3 * Math.max(result.furry[i], result.furry[i + 2]),
  );
  const onFox = fur.filter((i) => fox.includes(i)).length;
  expect(onFox).toBeGreaterThan(0.5 * fox.length);
  expect(onFox).toBeGreaterThan(0.6 * fur.length);
});
