// What one of three's loaders has read, as the mesh of a scene.
import {
  InterpolateDiscrete,
  PropertyBinding,
  type AnimationClip,
  type KeyframeTrack,
  type Object3D,
} from 'three';
import type { Channel, ChannelProperty, Input, MeshFile } from '../index.js';
import { Rig, type Model } from './model.js';

const PROPERTIES: Record<string, ChannelProperty | undefined> = {
  position: 'translation',
  quaternion: 'rotation',
  scale: 'scale',
  morphTargetInfluences: 'morph-weights',
};

/** None for a track that moves no node, such as one of a material. */
function channelsOf(track: KeyframeTrack, root: Object3D, objects: unknown[]): Input<Channel>[] {
  const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
  const node = objects.indexOf(PropertyBinding.findNode(root, nodeName));
  const property = PROPERTIES[propertyName];
  if (node < 0 || !property) return [];
  // GLTFLoader keeps a cubic key's slopes beside its value, and marks the track so.
  const isCubic =
    'isInterpolantFactoryMethodGLTFCubicSpline' in Reflect.get(track, 'createInterpolant');
  const isStep = track.getInterpolation() === InterpolateDiscrete;
  const interpolation = isCubic ? 'cubic' : isStep ? 'step' : 'linear';
  const width = track.getValueSize() / (isCubic ? 3 : 1);
  return [{ node, property, interpolation, width, times: track.times, values: track.values }];
}

/** A model's nodes, parts and clips, for a scene's `files` or `decodeMesh`. It has no materials. */
export function meshFileOf(model: Model & { animations?: AnimationClip[] }): Input<MeshFile> {
  const rig = new Rig(model, true);
  const objects = rig.nodes.map((_, node) => rig.objectOf(node));
  return {
    nodes: rig.nodesInWorld(),
    parts: rig.parts,
    stances: objects.map((object) => ({
      translation: object?.position.toArray(),
      rotation: object?.quaternion.toArray(),
      scale: object?.scale.toArray(),
    })),
    clips: (model.animations ?? []).map(({ name, duration, tracks }) => ({
      name,
      duration,
      channels: tracks.flatMap((track) => channelsOf(track, rig.object, objects)),
    })),
    hasLinearColors: true,
    scale: 'isObject3D' in model ? 0 : 1, // only glTF says that it is in metres
    facing: [0, 0, rig.vrm.facesBack ? -1 : 1],
  };
}
