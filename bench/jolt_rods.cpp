#include "rods.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <vector>

namespace {

enum Layer : JPH::ObjectLayer { BALL, HAIR, LAYER_COUNT };

// Jolt runs all of a body's substeps together, so a small body stays in the cache.
constexpr uint32_t BUNCH_STRANDS = 100;

// Jolt's global state, which lasts as long as the program.
struct Runtime {
    JPH::Factory factory;
    Runtime() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }
    ~Runtime() { JPH::UnregisterTypes(); }
};

JPH::Vec3 to_jolt(mane_vec3 v) { return {v.x, v.y, v.z}; }

// Vertices weigh 1 kg, so EI is scaled to keep the fibre's ratio of stiffness to mass. The
// constraint measures half of a joint's angle, hence the 4.
float joint_compliance(const rods_def &def) {
    float segment = (to_jolt(def.points[1]) - to_jolt(def.points[0])).Length();
    const mane_material &fibre = def.material;
    float stiffness_per_mass =
        fibre.youngs_modulus * fibre.diameter * fibre.diameter / (16 * fibre.density);
    return segment * segment / (4 * stiffness_per_mass);
}

JPH::Ref<JPH::SoftBodySharedSettings> describe_bunch(const rods_def &def, uint32_t first) {
    JPH::Ref<JPH::SoftBodySharedSettings> bunch = new JPH::SoftBodySharedSettings;
    const mane_vec3 *points = def.points + size_t{first} * def.strand_points;
    uint32_t count = std::min(BUNCH_STRANDS, def.strands - first) * def.strand_points;
    float compliance = joint_compliance(def);
    auto &segments = bunch->mRodStretchShearConstraints;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from_root = i % def.strand_points, segment = segments.size();
        bunch->mVertices.emplace_back(JPH::Float3(points[i].x, points[i].y, points[i].z),
                                      JPH::Float3(0, 0, 0), rods_lightness(&def, from_root));
        if (from_root >= 1)
            segments.emplace_back(i - 1, i);
        if (from_root >= 2)
            bunch->mRodBendTwistConstraints.emplace_back(segment - 1, segment, compliance);
    }
    bunch->CalculateRodProperties();
    // That holds any segment with a fixed end, and a clamp is to hold only the first.
    for (size_t first_free = 1; def.clamped && first_free < segments.size();
         first_free += def.strand_points - 1)
        segments[first_free].mInvMass = 1;
    bunch->Optimize();
    return bunch;
}

struct Rods {
    rods_def def;
    JPH::BroadPhaseLayerInterfaceTable trees{LAYER_COUNT, 1};
    JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    JPH::ObjectLayerPairFilterTable pairs{LAYER_COUNT};
    JPH::TempAllocatorImpl scratch{64 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
    JPH::Body *ball;
    std::vector<JPH::SoftBodyMotionProperties *> bunches;

    explicit Rods(const rods_def &given) : def(given) {
        uint32_t most_bodies = def.strands / BUNCH_STRANDS + 2;
        pairs.EnableCollision(BALL, HAIR);
        system.Init(most_bodies, 0, 4096, 4096, trees, any_tree, pairs);
        JPH::BodyInterface &bodies = system.GetBodyInterface();
        ball = bodies.CreateBody({new JPH::SphereShape(def.ball_radius), to_jolt(def.ball_center),
                                  JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, BALL});
        bodies.AddBody(ball->GetID(), JPH::EActivation::Activate);
        for (uint32_t first = 0; first < def.strands; first += BUNCH_STRANDS)
            add_bunch(first);
        system.OptimizeBroadPhase();
    }

    void add_bunch(uint32_t first) {
        JPH::SoftBodyCreationSettings settings(describe_bunch(def, first), JPH::RVec3::sZero(),
                                               JPH::Quat::sIdentity(), HAIR);
        settings.mNumIterations = def.passes;
        settings.mFriction = def.material.friction;
        settings.mAllowSleeping = false;
        settings.mUpdatePosition = false; // so that vertices stay in world space
        JPH::Body *body = system.GetBodyInterface().CreateSoftBody(settings);
        system.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);
        bunches.push_back(
            static_cast<JPH::SoftBodyMotionProperties *>(body->GetMotionProperties()));
    }

    void aim(mane_vec3 center) {
        system.GetBodyInterface().MoveKinematic(ball->GetID(), to_jolt(center),
                                                JPH::Quat::sIdentity(), def.frame_time);
        for (JPH::SoftBodyMotionProperties *bunch : bunches)
            for (size_t root = 0; root < bunch->GetVertices().size(); root += def.strand_points)
                bunch->GetVertex(root).mVelocity = ball->GetLinearVelocity();
    }

    void step() { system.Update(def.frame_time, 1, &scratch, &jobs); }

    void read_points(mane_vec3 *points) const {
        for (const JPH::SoftBodyMotionProperties *bunch : bunches)
            for (const JPH::SoftBodyVertex &vertex : bunch->GetVertices()) {
                JPH::Vec3 place = vertex.mPosition;
                *points++ = {place.GetX(), place.GetY(), place.GetZ()};
            }
    }
};

} // namespace

const peer *jolt_peer(void) {
    static Runtime runtime;
    return peer_of<Rods, true>();
}
