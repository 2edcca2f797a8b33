# The scene library. It uses only libmane's public API, so that it can be linked to any build of that.
function(mane_add_scene_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src
                                            ${PROJECT_SOURCE_DIR})
endfunction()

# The base has no state and exports nothing, so the file adapters can link a copy of their own.
file(GLOB base CONFIGURE_DEPENDS base/*.c)
file(GLOB sources CONFIGURE_DEPENDS api/*.c keys/*.c assets/*.c play/*.c output/*.c rig/*.c)
mane_add_scene_objects(mane_scene_base ${base} ${PROJECT_SOURCE_DIR}/src/base/scalar.c)
mane_add_scene_objects(mane_scene_objects ${sources})
# Layered files are read for the file adapters and the Studio, and are no part of the library.
file(GLOB layered CONFIGURE_DEPENDS layered/*.c psd/*.c)
mane_add_scene_objects(mane_scene_layered ${layered})
set_target_properties(mane_scene_layered PROPERTIES EXCLUDE_FROM_ALL ON)
set(objects $<TARGET_OBJECTS:mane_scene_base> $<TARGET_OBJECTS:mane_scene_objects>)

# For this tree alone, whose program and fuzzers call the library's insides.
add_library(mane_scene_unsealed STATIC EXCLUDE_FROM_ALL ${objects})
target_include_directories(mane_scene_unsealed PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_link_libraries(mane_scene_unsealed PUBLIC mane)

if(MANE_CAN_SEAL)
  mane_seal_objects(mane_scene$<CONFIG>.o --localize-hidden)
  mane_add_library(mane_scene_static STATIC mane_scene$<CONFIG>.o)
  add_dependencies(mane_scene_static mane_scene_unsealed)
else()
  mane_add_library(mane_scene_static STATIC ${objects})
endif()
target_link_libraries(mane_scene_static PUBLIC mane_static)
set_target_properties(mane_scene_static PROPERTIES EXPORT_NAME scene_static
                                                   OUTPUT_NAME mane_scene$<$<BOOL:${MSVC}>:_static>)
add_library(mane::scene_static ALIAS mane_scene_static)

if(TARGET mane_shared)
  mane_add_library(mane_scene_shared SHARED ${objects})
  target_link_libraries(mane_scene_shared PUBLIC mane_shared)
  set_target_properties(mane_scene_shared PROPERTIES EXPORT_NAME scene_shared OUTPUT_NAME mane_scene
    VERSION ${MANE_ABI}.${PROJECT_VERSION} SOVERSION ${MANE_ABI} INSTALL_RPATH "$ORIGIN")
  add_library(mane::scene_shared ALIAS mane_scene_shared)
  if(WIN32)
    mane_list_exports(mane_scene.def ${PROJECT_SOURCE_DIR}/include/mane/scene.h
                      ${PROJECT_SOURCE_DIR}/include/mane/scene_bones.h
                      ${PROJECT_SOURCE_DIR}/include/mane/scene_rig.h)
    target_sources(mane_scene_shared PRIVATE mane_scene.def)
  endif()
endif()

mane_choose_library(mane::scene mane_scene)
