# The reader of sprite rigs is a small module of its own, which the player loads when it needs it.
add_executable(mane-rig.wasm host.c ../imports.c)
target_compile_options(mane-rig.wasm PRIVATE -fno-lto)
target_link_libraries(mane-rig.wasm PRIVATE mane_scene_unsealed)
target_link_options(mane-rig.wasm PRIVATE LINKER:--export=malloc,--export=free)
finish_module(mane-rig.wasm)
