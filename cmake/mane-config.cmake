# Gives mane::static, mane::shared, mane::mane, which follows BUILD_SHARED_LIBS, and mane::gl.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/mane-targets.cmake")

if(NOT TARGET mane::mane)
  add_library(mane::mane INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS AND TARGET mane::shared)
    target_link_libraries(mane::mane INTERFACE mane::shared)
  else()
    target_link_libraries(mane::mane INTERFACE mane::static)
  endif()
endif()
