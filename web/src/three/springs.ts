// The spring bones of a VRM that three-vrm has loaded.
import type { Object3D } from 'three';

interface Joint {
  readonly bone: Object3D;
  readonly settings: { stiffness: number; dragForce: number };
  reset(): void;
}

/** What Mane uses of three-vrm's `VRM`. */
export interface SprungVrm {
  readonly scene: Object3D;
  readonly springBoneManager?: {
    readonly joints: Set<Joint>;
    addJoint(joint: Joint): void;
    deleteJoint(joint: Joint): void;
  } | null;
  update(seconds: number): void;
}

/** The model itself, or what three-vrm's plugin has left in GLTFLoader's result. */
export function vrmOf(model: object): SprungVrm | undefined {
  const { userData } = model as { userData?: { vrm?: object } };
  const vrm = userData?.vrm ?? model;
  return 'humanoid' in vrm && 'update' in vrm ? (vrm as unknown as SprungVrm) : undefined;
}

/** Its joints, which are put back at rest. */
export function jointsAtRest(vrm: SprungVrm | undefined): Joint[] {
  const joints = [...(vrm?.springBoneManager?.joints ?? [])];
  for (const joint of joints) joint.reset();
  return joints;
}

/** Takes from three-vrm the joints of some bones, and of all below them. Returns what undoes it. */
export function takeJoints(vrm: SprungVrm | undefined, bones: Object3D[]): () => void {
  const manager = vrm?.springBoneManager;
  const below = new Set<Object3D>();
  for (const bone of bones) if (!below.has(bone)) bone.traverse((each) => below.add(each));
  const taken = [...(manager?.joints ?? [])].filter(({ bone }) => below.has(bone));
  for (const joint of taken) manager?.deleteJoint(joint);
  return () => {
    for (const joint of taken) {
      manager?.addJoint(joint);
      joint.bone.updateWorldMatrix(true, false);
      joint.reset();
    }
  };
}

/** Has `vrm.update` end with a call. Returns what undoes it. */
export function afterUpdate(vrm: SprungVrm, call: (seconds: number) => void): () => void {
  const own = vrm.update;
  let isOn = true;
  const hooked = (vrm.update = (seconds) => {
    own.call(vrm, seconds);
    if (isOn) call(seconds);
  });
  return () => {
    isOn = false;
    if (vrm.update === hooked) vrm.update = own;
  };
}
