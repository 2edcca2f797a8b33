cmake_minimum_required(VERSION 3.21)
project(mane_wasm LANGUAGES C)

set(CMAKE_C_FLAGS_MINSIZEREL "-Oz -flto -fno-slp-vectorize -DNDEBUG")
# Atomic instructions work on any memory, so mane-threads.wasm can have the very same code.
string(APPEND CMAKE_C_FLAGS " -matomics")
add_subdirectory(../.. library EXCLUDE_FROM_ALL)

# All is built for size, but for the innermost loops.
file(GLOB hot ../../src/solver/*.wide.c ../../src/water/*.wide.c ../../src/sprite/draw_*.wide.c
     ../../src/sprite/walk.c ../../src/modelled/loads.c)
set_source_files_properties(${hot} TARGET_DIRECTORY mane PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto;-fslp-vectorize")

# Code that has no long loops is smaller still if it calls even the functions on vectors.
foreach(names
    "character/(assemble|bind|character|head|model|names|pieces|roles|rules|scalp_map|skeleton)"
    "character/(skull|stance)"
    "field/(cut_limbs|limbs)"
    "follow/(choose|followers|shapes|tiers)"
    "formats/(alembic_frames|alembic_tour|chains|dxf|export|gltf|gltf_buffer|gltf_json|look|mane)"
    "formats/(alembic_write|morph|names|rings|usd)"
    "groom/(groom|mend|repair|resample|scalp|splines|transform)"
    "grow/(clump|count|def|dreadlocks|drives|face|face_regions|ground|grow|head|mannequin|mass)"
    "grow/(combing|course|plaits|roots|sprouts|style_fit|styles|ties|zones)"
    "salon/(accessories|comb|create|imitate|journal|length|load|refresh|reshape|salon|save|slots)"
    "salon/(atlas|lock_paint|spray)"
    "sim/(asset|body|character|colliders|detail|direction|drape|frame|hair|instance|path|prepare)"
    "sim/(prepare_water|rejoin|setters|settle|skin|snapshot|state|views|water|weather|world)"
    "solver/(guides|obstacle|posture|rods)")
  file(GLOB cold ../../src/*/*.c)
  list(FILTER cold INCLUDE REGEX "/${names}\\.c$")
  set_source_files_properties(${cold} TARGET_DIRECTORY mane
                              PROPERTIES COMPILE_OPTIONS "-fno-inline;-Wno-pass-failed")
endforeach()

# The solver has the one copy of each WIDE_SHARED function, as src/base/wide.h explains.
set_source_files_properties(../../src/solver/solver.wide.c TARGET_DIRECTORY mane
                            PROPERTIES COMPILE_DEFINITIONS MN_GIVES_SHARED)
target_compile_definitions(mane_WASM PRIVATE MN_TAKES_SHARED)
target_compile_options(mane_WASM PRIVATE -Wno-static-in-inline)

# With no -O, since clang would then run wasm-opt without telling it of SIMD.
set(CMAKE_C_LINK_EXECUTABLE "<CMAKE_C_COMPILER> --target=wasm32-wasi <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")

# A module that exports the calls that web/build has bound. Any further arguments are its sources.
function(add_bound_module module library exports)
  add_executable(${module} ${PROJECT_SOURCE_DIR}/imports.c ${PROJECT_SOURCE_DIR}/heap.c
                           ${CMAKE_BINARY_DIR}/layouts.c ${ARGN})
  target_compile_options(${module} PRIVATE -fno-lto)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/heap.c PROPERTIES COMPILE_OPTIONS -fno-builtin)
  target_link_libraries(${module} PRIVATE ${library})
  set_target_properties(${module} PROPERTIES LINK_DEPENDS ${CMAKE_BINARY_DIR}/${exports})
  target_link_options(${module} PRIVATE @${CMAKE_BINARY_DIR}/${exports})
endfunction()

find_program(WASM_OPT wasm-opt REQUIRED)

# Links and shrinks a module. Any further arguments are passes that wasm-opt runs first.
function(finish_module module)
  set_target_properties(${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
  # In the code that is built for size, strength reduction and inlining add bytes and no speed.
  target_link_options(${module} PRIVATE -mexec-model=reactor
    LINKER:-mllvm,-disable-lsr,-mllvm,-inline-threshold=0
    LINKER:--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576
    LINKER:--max-memory=2147483648)
  # This takes off a fourteenth. Larger functions are not inlined, since V8 then runs them slower.
  add_custom_command(TARGET ${module} POST_BUILD VERBATIM
    COMMAND ${WASM_OPT} ${ARGN} -O3 -O3 --traps-never-happen --low-memory-unused
            --one-caller-inline-max-function-size 40
            --flexible-inline-max-function-size 5 --enable-simd --enable-bulk-memory
            --enable-nontrapping-float-to-int --enable-sign-ext --enable-threads
            $<TARGET_FILE:${module}> -o $<TARGET_FILE:${module}>)
endfunction()

add_bound_module(mane.wasm mane exports.txt pool.c)
target_include_directories(mane.wasm PRIVATE ../../src)
# Rebuilding the control flow first makes the main module about 900 bytes smaller when gzipped.
finish_module(mane.wasm --flatten --rereloop)
# This also writes mane-threads.wasm.
set_property(TARGET mane.wasm APPEND PROPERTY LINK_DEPENDS ${CMAKE_BINARY_DIR}/scene-exports.txt)
find_program(NODE node REQUIRED)
add_custom_command(TARGET mane.wasm POST_BUILD VERBATIM
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/../build/finish.js $<TARGET_FILE:mane.wasm>)

# Pages have 3D hair or 2D sprites far more often than both, and so load only the one.
add_bound_module(mane-sprite.wasm mane sprite-exports.txt)
finish_module(mane-sprite.wasm)

# What drives the hair that a character has, with no growing, tools or water.
add_bound_module(mane-modelled.wasm mane modelled-exports.txt)
finish_module(mane-modelled.wasm)

# All of those and the scene library, so that only those who play scenes load that.
add_bound_module(mane-scene.wasm mane_scene_unsealed scene-exports.txt scene/host.c)
foreach(objects mane_scene_base mane_scene_objects)
  target_include_directories(${objects} PRIVATE scene)
endforeach()
finish_module(mane-scene.wasm)

add_subdirectory(rig)
add_subdirectory(layers)
