cmake_minimum_required(VERSION 3.21)
project(mane VERSION 0.1.0 DESCRIPTION "A hair engine" LANGUAGES C)

# The number in the shared libraries' names. It changes only if compiled programs would break.
set(MANE_ABI 1)

option(MANE_PROGRAM "Build the mane program, which needs the packages of `make deps`" ${PROJECT_IS_TOP_LEVEL})
option(MANE_GL "Build mane_gl, where there is OpenGL ES" ${PROJECT_IS_TOP_LEVEL})
option(MANE_INSTALL "Add the rules that install Mane" ${PROJECT_IS_TOP_LEVEL})
option(MANE_DEVELOP "Build the tests, examples and benchmark" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
# A fused multiply-add rounds differently, and only some processors have one.
if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  if(MSVC_VERSION LESS 1935)
    message(FATAL_ERROR "Mane needs Visual Studio 2022 17.5 or later, for C's atomics.")
  endif()
  add_compile_options(/fp:precise /experimental:c11atomics /utf-8)
elseif(MSVC)
  add_compile_options(/clang:-ffp-contract=off)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wno-psabi
                      $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
endif()

add_subdirectory(src)
add_subdirectory(scene)
if(MANE_GL)
  add_subdirectory(gl)
endif()
if(MANE_PROGRAM)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(program_packages yaml-0.1 assimp libpng jansson libturbojpeg libwebp libwebpmux
                      libexif libzip expat zlib draco)
  endif()
  find_package(meshoptimizer CONFIG QUIET)
  if(NOT program_packages_FOUND OR NOT meshoptimizer_FOUND)
    message(FATAL_ERROR "The mane program needs pkg-config, libyaml, Assimp, Draco, "
                        "meshoptimizer, libpng, libjpeg-turbo, libexif, libwebp, Jansson, libzip, "
                        "zlib and Expat. "
                        "`make deps` installs them. -DMANE_PROGRAM=OFF builds the library alone.")
  endif()
  # One small file is C++, for Draco. Programs are still linked as C, with C's flags.
  enable_language(CXX)
  set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
  add_subdirectory(io)
  add_subdirectory(cli)
endif()
if(MANE_INSTALL)
  include(cmake/install.cmake)
endif()
if(MANE_INSTALL AND MANE_PROGRAM AND PROJECT_IS_TOP_LEVEL)
  include(cmake/deb.cmake)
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
