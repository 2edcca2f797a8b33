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
# The shaders' whole-number constants, as an enum.
foreach(file base.glsl lights.glsl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${file})
  file(READ ${PROJECT_SOURCE_DIR}/shaders/${file} text)
  string(REGEX MATCHALL "const [a-z]+ [A-Z_]+ = [0-9]+(\\.0)?;" found "${text}")
  string(APPEND constants "${found}")
endforeach()
string(REGEX REPLACE "const [a-z]+ ([A-Z_]+ = [0-9]+)[.0;]*" "    \\1,\n" constants "${constants}")
file(CONFIGURE OUTPUT include/shader_constants.h CONTENT "enum {\n${constants}};\n")

add_library(mane_gl STATIC hair.c locks.c mesh.c objects.c passes.c renderer.c shadows.c sprite.c
            stage.c targets.c tint.c uniforms.c water.c shaders.c)
add_library(mane::gl ALIAS mane_gl)
set_target_properties(mane_gl PROPERTIES EXPORT_NAME gl)
# So that <mane/gl/gl.h> is found in a build tree as it is once installed.
foreach(header gl.h offscreen.h)
  configure_file(${header} include/mane/gl/${header} COPYONLY)
endforeach()
target_include_directories(mane_gl PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
# Of the library's insides the host includes only base/vector.h, which is all inline.
target_include_directories(mane_gl PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                   PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mane_gl PUBLIC $<BUILD_INTERFACE:mane> $<BUILD_INTERFACE:PkgConfig::gles>
                                     $<INSTALL_INTERFACE:mane::mane> $<INSTALL_INTERFACE:GLESv2>)
set(MANE_GL_FLAGS -lGLESv2 PARENT_SCOPE)

if(egl_FOUND)
  target_sources(mane_gl PRIVATE offscreen.c)
  target_link_libraries(mane_gl PUBLIC $<BUILD_INTERFACE:PkgConfig::egl> $<INSTALL_INTERFACE:EGL>)
  set(MANE_GL_FLAGS "-lGLESv2 -lEGL" PARENT_SCOPE)
endif()
