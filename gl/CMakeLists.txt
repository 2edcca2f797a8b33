file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(gles QUIET IMPORTED_TARGET GLOBAL glesv2)
  pkg_check_modules(egl QUIET IMPORTED_TARGET GLOBAL egl)
endif()
if(NOT gles_FOUND)
  return()
endif()

add_custom_command(OUTPUT shaders.c DEPENDS embed.cmake ${shaders} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=shaders.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
add_library(mane_gl STATIC EXCLUDE_FROM_ALL hair.c locks.c mesh.c objects.c renderer.c shadows.c
            sprite.c stage.c targets.c tint.c uniforms.c water.c shaders.c)
# Of the library's insides the host includes only base/vector.h, which is all inline.
target_include_directories(mane_gl PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mane_gl PUBLIC mane PkgConfig::gles)

if(egl_FOUND)
  add_library(mane_offscreen STATIC EXCLUDE_FROM_ALL offscreen.c)
  target_include_directories(mane_offscreen PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(mane_offscreen PUBLIC mane_gl PRIVATE PkgConfig::egl)
endif()
