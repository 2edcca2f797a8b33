#include <mane/mane.h>

int main() {
    mane_world_def def = mane_default_world_def();
    mane_world *world = nullptr;
    bool failed = mane_world_create(&def, &world, nullptr) || mane_world_step(world, 0.1, nullptr);
    mane_world_destroy(world);
    return failed;
}
