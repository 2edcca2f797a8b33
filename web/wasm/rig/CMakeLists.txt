# The reader of sprite rigs is a small module of its own, which the player loads when it needs it.
add_executable(mane-rig.wasm host.c made_cuts.c ../imports.c ../heap.c)
set_source_files_properties(../heap.c PROPERTIES COMPILE_OPTIONS -fno-builtin)
target_compile_options(mane-rig.wasm PRIVATE -fno-lto)
target_link_libraries(mane-rig.wasm PRIVATE mane_scene_unsealed)
target_link_options(mane-rig.wasm PRIVATE LINKER:--export=malloc,--export=free,--export=mane_default_layer_def_into)
finish_module(mane-rig.wasm)

# So is the cutter of flat pictures, which is built for speed. With its SLP vectoriser, clang 14
# makes WebAssembly that finds another face than native code does.
file(GLOB cutter CONFIGURE_DEPENDS ../../../src/cutter/*.c)
set_source_files_properties(${cutter} TARGET_DIRECTORY mane
                            PROPERTIES COMPILE_OPTIONS "-O2;-fno-slp-vectorize")
add_bound_module(mane-cutter.wasm mane cutter-exports.txt)
finish_module(mane-cutter.wasm)
