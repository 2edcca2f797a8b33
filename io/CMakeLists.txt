# The file adapters. They are installed only as a shared library, which brings the others it needs.
pkg_check_modules(io_packages REQUIRED IMPORTED_TARGET yaml-0.1 assimp libpng jansson libturbojpeg
                  libexif libwebp libzip expat zlib stb)
find_library(MANE_TINYEXR tinyexr REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)

add_library(mane_draco STATIC meshes/draco.cpp)
target_compile_features(mane_draco PRIVATE cxx_std_17)
target_link_libraries(mane_draco PRIVATE PkgConfig::draco)
set(outside mane_draco meshoptimizer::meshoptimizer PkgConfig::io_packages ${MANE_TINYEXR})

file(GLOB sources CONFIGURE_DEPENDS *.c meshes/*.c skinned/*.c)
add_library(mane_io_objects OBJECT ${sources})
target_compile_definitions(mane_io_objects PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(mane_io_objects PRIVATE mane_scene_base ${outside})

set(objects $<TARGET_OBJECTS:mane_io_objects> $<TARGET_OBJECTS:mane_scene_layered>)

# For this tree alone.
add_library(mane_io_unsealed STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(mane_io_unsealed PUBLIC mane_scene_unsealed ${outside})

if(TARGET mane_scene_shared)
  mane_add_library(mane_io SHARED ${objects} $<TARGET_OBJECTS:mane_scene_base>)
  target_link_libraries(mane_io PUBLIC mane_scene_shared PRIVATE ${outside})
  target_link_options(mane_io PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
  set_target_properties(mane_io PROPERTIES EXPORT_NAME io VERSION ${MANE_ABI}.${PROJECT_VERSION}
                                           SOVERSION ${MANE_ABI} INSTALL_RPATH "$ORIGIN")
  add_library(mane::io ALIAS mane_io)
endif()
