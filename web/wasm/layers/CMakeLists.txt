# The readers of layered files need the compositor and the cutter, and only the Studio loads them.
add_executable(mane-layers.wasm host.c ../imports.c $<TARGET_OBJECTS:mane_scene_layered>)
target_include_directories(mane_scene_layered PRIVATE ../scene)
target_include_directories(mane-layers.wasm PRIVATE ../scene)
target_compile_options(mane-layers.wasm PRIVATE -fno-lto)
target_compile_options(mane_scene_layered PRIVATE -O2)
target_link_libraries(mane-layers.wasm PRIVATE mane_scene_unsealed)
target_link_options(mane-layers.wasm PRIVATE LINKER:--export=malloc,--export=free)
finish_module(mane-layers.wasm)
