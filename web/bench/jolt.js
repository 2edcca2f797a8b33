// The sway scene in npm's jolt-physics, set up as bench/jolt_rods.cpp sets up the native one.
import loadJolt from 'jolt-physics';
import { FRAMES, LENGTH, RADIUS, SEGMENTS } from './scene.js';

const Jolt = await loadJolt();
const [BALL, HAIR] = [0, 1];
const BUNCH_POINTS = 100 * (SEGMENTS + 1); // A small body stays in the cache.

function createPhysics() {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(BALL, HAIR);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 1);
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    trees,
    1,
    pairs,
    2,
  );
  return new Jolt.JoltInterface(settings);
}

/**
 * @param {Float32Array} points
 * @param {import('../dist/index.js').Material} fibre
 */
function describeBunch(points, fibre) {
  const stiffnessPerMass = (fibre.youngsModulus * fibre.diameter ** 2) / (16 * fibre.density);
  const compliance = (LENGTH / SEGMENTS) ** 2 / (4 * stiffnessPerMass);
  const bunch = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  const segment = new Jolt.SoftBodySharedSettingsRodStretchShear(0, 0, 0);
  const joint = new Jolt.SoftBodySharedSettingsRodBendTwist(0, 0, compliance);
  for (let i = 0; 3 * i < points.length; i++) {
    const fromRoot = i % (SEGMENTS + 1);
    const segments = bunch.mRodStretchShearConstraints.size();
    [vertex.mPosition.x, vertex.mPosition.y, vertex.mPosition.z] = points.subarray(3 * i);
    vertex.mInvMass = fromRoot ? 1 : 0;
    bunch.mVertices.push_back(vertex);
    for (const end of [0, 1]) {
      segment.set_mVertex(end, i - 1 + end);
      joint.set_mRod(end, segments - 1 + end);
    }
    if (fromRoot >= 1) bunch.mRodStretchShearConstraints.push_back(segment);
    if (fromRoot >= 2) bunch.mRodBendTwistConstraints.push_back(joint);
  }
  bunch.CalculateRodProperties();
  bunch.Optimize();
  return bunch;
}

/**
 * @param {Float32Array} points
 * @param {import('../dist/index.js').Material} fibre
 * @returns {import('./scene.js').Solver}
 */
export function joltSolver(points, fibre) {
  const physics = createPhysics();
  const bodies = physics.GetPhysicsSystem().GetBodyInterface();
  const place = new Jolt.RVec3(0, 0, 0);
  const upright = new Jolt.Quat(0, 0, 0, 1);
  const ball = bodies.CreateBody(
    new Jolt.BodyCreationSettings(
      new Jolt.SphereShape(RADIUS),
      place,
      upright,
      Jolt.EMotionType_Kinematic,
      BALL,
    ),
  );
  bodies.AddBody(ball.GetID(), Jolt.EActivation_Activate);
  const vertices = Array.from({ length: Math.ceil(points.length / 3 / BUNCH_POINTS) }, (_, i) => {
    const own = points.subarray(3 * i * BUNCH_POINTS, 3 * (i + 1) * BUNCH_POINTS);
    const settings = new Jolt.SoftBodyCreationSettings(
      describeBunch(own, fibre),
      place,
      upright,
      HAIR,
    );
    settings.mFriction = fibre.friction;
    settings.mAllowSleeping = settings.mUpdatePosition = false;
    const body = bodies.CreateSoftBody(settings);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
    return Array.from({ length: own.length / 3 }, (_, k) => motion.GetVertex(k));
  }).flat();
  const roots = vertices.filter((_, i) => i % (SEGMENTS + 1) === 0);
  const positions = vertices.map((vertex) => vertex.mPosition);
  return {
    aim(x) {
      place.SetX(x);
      bodies.MoveKinematic(ball.GetID(), place, upright, 1 / FRAMES);
      const velocity = ball.GetLinearVelocity();
      for (const root of roots) root.mVelocity = velocity;
    },
    step: () => physics.Step(1 / FRAMES, 1),
    points: () => positions.flatMap((at) => [at.GetX(), at.GetY(), at.GetZ()]),
  };
}
