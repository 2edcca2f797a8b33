file(GLOB sources CONFIGURE_DEPENDS */*.c)
file(GLOB kernels CONFIGURE_DEPENDS */*.wide.c)
list(FILTER sources EXCLUDE REGEX "\\.wide\\.c$")

include(CheckSymbolExists)
foreach(processor X64 ARM64 WASM)
  check_symbol_exists(MN_${processor} ${CMAKE_CURRENT_SOURCE_DIR}/base/processor.h MANE_${processor})
endforeach()
if(APPLE AND CMAKE_OSX_ARCHITECTURES MATCHES "x86_64" AND CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  # A universal build is for both, so that neither check holds.
  set(MANE_X64 ON)
  set(MANE_ARM64 ON)
endif()
list(FILTER sources EXCLUDE REGEX "/(pool_[a-z]+|pair)\\.c$")

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The static library is one object, from which --gc-sections can then drop what is not called.
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

add_library(mane_objects OBJECT ${sources} base/pool_$<IF:$<BOOL:${MANE_WASM}>,alone,threads>.c)
target_include_directories(mane_objects PRIVATE ${PROJECT_SOURCE_DIR}/include .)
set(objects $<TARGET_OBJECTS:mane_objects>)
if(NOT MANE_WASM AND NOT WIN32)
  find_package(Threads REQUIRED)
  target_link_libraries(mane_objects PRIVATE Threads::Threads)
endif()

# Each *.wide.c file is compiled once for each back end of base/wide.h.
# The sanitize preset leaves out the pointer checks there, which keep vectors out of registers.
function(mane_add_back_end name)
  add_library(mane_${name} OBJECT ${kernels})
  target_include_directories(mane_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include .)
  target_compile_definitions(mane_${name} PRIVATE MN_WIDE_${name})
  target_compile_options(mane_${name} PRIVATE ${MANE_KERNEL_OPTIONS} ${ARGN})
  set(objects ${objects} $<TARGET_OBJECTS:mane_${name}> PARENT_SCOPE)
endfunction()

if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  set(avx2_options /arch:AVX2)
  set(avx512_options /arch:AVX512)
elseif(APPLE)
  set(avx2_options "SHELL:-Xarch_x86_64 -mavx2" -Qunused-arguments)
  set(avx512_options "SHELL:-Xarch_x86_64 -mavx512dq" -Qunused-arguments)
elseif(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # With its usual tuning, gcc 12 copies structs in half registers, which stalls the next load.
  # On Windows it aligns the stack to 16 bytes, and moves registers there as if to 32.
  set(avx2_options -mavx2 -mtune=skylake-avx512 $<$<BOOL:${WIN32}>:-Wa,-muse-unaligned-vector-move>)
else()
  set(avx2_options -mavx2 $<$<NOT:$<BOOL:${MSVC}>>:-mtune=skylake-avx512>)
endif()
if(NOT avx512_options)
  set(avx512_options ${avx2_options} -mavx512dq -mavx512vl -mprefer-vector-width=512)
endif()

if(MANE_WASM)
  mane_add_back_end(WASM)
elseif((MANE_X64 OR MANE_ARM64) AND NOT MSVC)
  # Here the scalar one only checks the others, so it is built quickly and small.
  mane_add_back_end(SCALAR $<$<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:Release,RelWithDebInfo>>:-Os>
                           $<$<C_COMPILER_ID:Clang,AppleClang>:-fno-unroll-loops>)
else()
  mane_add_back_end(SCALAR)
endif()
if(MANE_ARM64)
  mane_add_back_end(NEON)
endif()
if(MANE_X64)
  mane_add_back_end(SSE2)
  mane_add_back_end(AVX2 ${avx2_options})
  set(kernels solver/solver.wide.c solver/contact.wide.c solver/damp.wide.c solver/pair.c
              field/compose.wide.c)
  mane_add_back_end(AVX512 ${avx512_options})
  # They have one source, so the presets with sanitizers instrument only the two that run by default.
  target_compile_options(mane_SCALAR PRIVATE ${MANE_SPARE_KERNEL_OPTIONS})
  target_compile_options(mane_SSE2 PRIVATE ${MANE_SPARE_KERNEL_OPTIONS})
endif()

include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
