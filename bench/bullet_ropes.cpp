#include "rods.h"

#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

enum Group { BALL = 1, HAIR = 2 };

constexpr uint32_t BUNCH_STRANDS = 10;

// Bullet's own are 0.25 m each, which is more than the ball.
constexpr btScalar MARGIN = 0.001f, FIELD_CELL = 0.02f;

btVector3 to_bullet(mane_vec3 v) { return {v.x, v.y, v.z}; }

struct Ropes {
    rods_def def;
    btSoftBodyRigidBodyCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btSphereShape sphere{def.ball_radius};
    btRigidBody ball{0, nullptr, &sphere};
    btSoftRigidDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    std::vector<std::unique_ptr<btSoftBody>> bunches;

    explicit Ropes(const rods_def &given) : def(given) {
        world.getWorldInfo().m_gravity = {0, -9.81f, 0};
        world.getWorldInfo().m_sparsesdf.setDefaultVoxelsz(FIELD_CELL);
        world.getWorldInfo().m_sparsesdf.Reset(); // which takes that up
        ball.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        ball.setActivationState(DISABLE_DEACTIVATION);
        ball.setFriction(1); // it is multiplied by the rope's
        ball.setCenterOfMassTransform(
            btTransform(btQuaternion::getIdentity(), to_bullet(def.ball_center)));
        world.addRigidBody(&ball, BALL, HAIR);
        for (uint32_t first = 0; first < def.strands; first += BUNCH_STRANDS)
            add_bunch(first);
    }

    ~Ropes() {
        for (auto &bunch : bunches)
            world.removeSoftBody(bunch.get());
        world.removeRigidBody(&ball);
    }

    void add_bunch(uint32_t first) {
        uint32_t count = std::min(BUNCH_STRANDS, def.strands - first) * def.strand_points;
        std::vector<btVector3> places;
        std::vector<btScalar> masses; // 0 holds a node
        for (uint32_t i = 0; i < count; i++) {
            float lightness = rods_lightness(&def, i % def.strand_points);
            places.push_back(to_bullet(def.points[size_t{first} * def.strand_points + i]));
            masses.push_back(lightness > 0 ? 1 / lightness : 0);
        }
        auto bunch = std::make_unique<btSoftBody>(&world.getWorldInfo(), count, places.data(),
                                                  masses.data());
        btSoftBody::Material *bending = bunch->appendMaterial();
        bending->m_kLST = def.link_stiffness;
        // The links that CreateRope and generateBendingConstraints(2) would make, root first.
        for (uint32_t i = 0; i < count; i++) {
            if (i % def.strand_points >= 2)
                bunch->appendLink(i - 2, i, bending);
            if (masses[i] > 0)
                bunch->appendLink(i - 1, i);
        }
        bunch->m_cfg.piterations = def.passes;
        bunch->m_cfg.kDF = def.material.friction;
        bunch->m_cfg.kKHR = 1; // as hard against a kinematic body as against any other
        bunch->getCollisionShape()->setMargin(MARGIN);
        bunch->setActivationState(DISABLE_DEACTIVATION);
        world.addSoftBody(bunch.get(), HAIR, BALL);
        bunches.push_back(std::move(bunch));
    }

    void aim(mane_vec3 center) {
        btVector3 &place = ball.getWorldTransform().getOrigin();
        btVector3 velocity = (to_bullet(center) - place) / def.frame_time;
        place = to_bullet(center);
        for (auto &bunch : bunches)
            for (int root = 0; root < bunch->m_nodes.size(); root += def.strand_points)
                bunch->m_nodes[root].m_v = velocity;
    }

    void step() { world.stepSimulation(def.frame_time, 0); }

    void read_points(mane_vec3 *points) const {
        for (const auto &bunch : bunches)
            for (int i = 0; i < bunch->m_nodes.size(); i++) {
                const btVector3 &place = bunch->m_nodes[i].m_x;
                *points++ = {place.x(), place.y(), place.z()};
            }
    }
};

} // namespace

const peer *bullet_peer(void) { return peer_of<Ropes, false>(); }
