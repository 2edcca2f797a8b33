# Gives mane::static, mane::shared, mane::mane, which follows BUILD_SHARED_LIBS, and mane::gl.
# Also mane::scene_static, mane::scene_shared, mane::scene, which follows it too, and mane::io.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/mane-targets.cmake")

if(NOT TARGET mane::mane)
  add_library(mane::mane INTERFACE IMPORTED)
  add_library(mane::scene INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS AND TARGET mane::shared)
    target_link_libraries(mane::mane INTERFACE mane::shared)
    target_link_libraries(mane::scene INTERFACE mane::scene_shared)
  else()
    target_link_libraries(mane::mane INTERFACE mane::static)
    target_link_libraries(mane::scene INTERFACE mane::scene_static)
  endif()
endif()
