cmake_minimum_required(VERSION 3.21)
project(mane VERSION 0.1.0 DESCRIPTION "A hair engine" LANGUAGES C)

option(MANE_PROGRAM "Build the mane program, which needs the packages of `make deps`" ${PROJECT_IS_TOP_LEVEL})
option(MANE_DEVELOP "Build the tests, examples and benchmark" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(NOT MSVC)
  # A fused multiply-add rounds differently, and only some processors have one.
  add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wno-psabi
                      $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
endif()

add_subdirectory(src)
add_subdirectory(gl)
if(MANE_PROGRAM)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(program_packages yaml-0.1 assimp libpng jansson libturbojpeg libwebp libwebpmux
                      libzip expat)
  endif()
  if(NOT program_packages_FOUND)
    message(FATAL_ERROR "The mane program needs pkg-config, libyaml, Assimp, libpng, "
                        "libjpeg-turbo, libwebp, Jansson, libzip and Expat. "
                        "`make deps` installs them. -DMANE_PROGRAM=OFF builds the library alone.")
  endif()
  add_subdirectory(cli)
endif()
if(MANE_DEVELOP)
  if(TARGET mane_AVX2)
    # So that clang-tidy reads each kernel once, and not once for each back end.
    set_target_properties(mane_SCALAR mane_SSE2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
