# The viewer is the same program with another view_command, so that mane itself needs no GL to start.
pkg_check_modules(glfw QUIET IMPORTED_TARGET glfw3>=3.3)
target_sources(mane_program PRIVATE launch.c)
target_link_libraries(mane_program PRIVATE ${CMAKE_DL_LIBS})
if(NOT glfw_FOUND OR NOT TARGET mane_gl)
  message(STATUS "There is no GLFW or OpenGL ES here, so mane view is left out")
  return()
endif()

add_executable(mane_view ../main.c controls.c show.c view.c watch.c)
set_target_properties(mane_view PROPERTIES OUTPUT_NAME mane-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mane_view PRIVATE mane_cli mane_gl PkgConfig::glfw)
add_dependencies(mane_program mane_view)
