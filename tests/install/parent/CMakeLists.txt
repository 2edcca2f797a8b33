# A user's project, in C or in C++ alone. It finds an installed Mane, or fetches one from MANE_URL.
cmake_minimum_required(VERSION 3.21)
project(parent LANGUAGES ${LANGUAGE})

if(MANE_URL)
  include(FetchContent)
  FetchContent_Declare(mane GIT_REPOSITORY ${MANE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mane)
else()
  find_package(mane 0.1 REQUIRED)
endif()

get_directory_property(options COMPILE_OPTIONS)
get_target_property(handed_on mane::mane INTERFACE_COMPILE_OPTIONS)
if(CMAKE_BUILD_TYPE OR CMAKE_C_STANDARD OR CMAKE_INSTALL_LIBDIR OR options OR handed_on)
  message(FATAL_ERROR "Mane has changed this project's settings")
endif()

if(LANGUAGE STREQUAL C)
  add_executable(hello hello.c)
else()
  add_executable(hello hello.cpp)
endif()
target_link_libraries(hello PRIVATE mane::mane)

if(WITH_GL)
  add_executable(draw draw.c)
  target_link_libraries(draw PRIVATE mane::gl)
endif()
