import { Color, Mesh } from 'three';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { Document, visit } from 'yaml';
import type { Look } from '../../src/index.js';
import { DRYING_SECONDS } from './sitter.js';
import { BACKDROP } from './stage.js';
import type { Studio } from './studio.js';
import { airOf } from './weather.js';
import { writeWorkFile } from './work-file.js';
import { stylesIn } from './work.js';

const LONGER_SIDE = 1280;

function hairKeys(file: string, look: Look): object {
  const { melanin, redness, color, roughness, width, variation, toon } = look;
  return {
    file,
    look: { ...(look.dyed ? { color } : { melanin, redness }), roughness, width, variation, toon },
    wetting: { drying_time: DRYING_SECONDS },
  };
}

/** A scene that makes the same picture with `mane run`, and the files that it names. */
export function sceneFiles(studio: Studio): Record<string, Uint8Array | string> {
  const { sitter, stage, surroundings } = studio;
  const { head, look, still } = sitter;
  const { camera } = stage;
  const work = studio.captureStill();
  const face = stylesIn(work.face).map((style) => ({
    file: `${style}.mane`,
    ...work.face[style]!,
  }));
  const skin = { color: new Color(surroundings.skin).toArray(), sheen: 0.3, subsurface: 0.6 };
  const file = head === 'mannequin' ? { mesh: head } : { mesh: 'head.ply', scale: 1, up: 'y' };
  const height = LONGER_SIDE / Math.max(camera.aspect, 1);

  const scene = new Document({
    duration: 3,
    body: head === 'none' ? undefined : { ...file, ...skin },
    hair: [hairKeys('hair.mane', look), ...face.map(({ file, look }) => hairKeys(file, look))],
    air: airOf(surroundings.wind, sitter.facing),
    camera: {
      position: camera.position
        .clone()
        .sub(stage.subject.center)
        .add(sitter.bounds.center)
        .toArray(),
      target: sitter.bounds.center.toArray(),
      fov: camera.fov,
      size: [height * camera.aspect, height].map(Math.round),
    },
    background: BACKDROP,
  });
  scene.commentBefore = ' mane run scene.yaml -o hair.png -o hair.webp';
  visit(scene, {
    Seq(_, list) {
      list.flow = list.items.length > 1;
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number') scalar.value = Number(scalar.value.toPrecision(5));
    },
  });

  const files = {
    'scene.yaml': scene.toString({ flowCollectionPadding: false }),
    'hair.mane': writeWorkFile(work),
    ...Object.fromEntries(face.map(({ file, salon }) => [file, salon])),
  };
  if (typeof head === 'string') return files;
  // The head as the hair knows it, upright and in metres, whatever file it came from.
  const options = { binary: true, littleEndian: true } as const;
  const ply = new PLYExporter().parse(new Mesh(still), () => undefined, options);
  return ply ? { ...files, 'head.ply': new Uint8Array(ply) } : files;
}
