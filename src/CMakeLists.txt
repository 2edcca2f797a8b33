file(GLOB sources CONFIGURE_DEPENDS */*.c)
file(GLOB kernels CONFIGURE_DEPENDS */*.wide.c)
list(FILTER sources EXCLUDE REGEX "\\.wide\\.c$")

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" MANE_X64)
check_symbol_exists(__wasm_simd128__ "" MANE_WASM)
list(FILTER sources EXCLUDE REGEX "/pool_[a-z]+\\.c$")

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The static library is one object, from which --gc-sections can then drop what is not called.
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

add_library(mane_objects OBJECT ${sources} base/pool_$<IF:$<BOOL:${MANE_WASM}>,alone,posix>.c)
target_include_directories(mane_objects PRIVATE ${PROJECT_SOURCE_DIR}/include .)
set(objects $<TARGET_OBJECTS:mane_objects>)
if(NOT MANE_WASM)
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

if(MANE_WASM)
  mane_add_back_end(WASM)
elseif(MANE_X64)
  # Here the scalar one only checks the others, so it is built quickly and small.
  mane_add_back_end(SCALAR $<$<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:Release,RelWithDebInfo>>:-Os>
                           $<$<C_COMPILER_ID:Clang>:-fno-unroll-loops>)
  mane_add_back_end(SSE2)
  # With its usual tuning, gcc 12 copies structs in half registers, which stalls the next load.
  mane_add_back_end(AVX2 -mavx2 -mtune=skylake-avx512)
  # The thread preset runs AVX2 alone, and spends as little as it can on the others.
  target_compile_options(mane_SCALAR PRIVATE ${MANE_SPARE_KERNEL_OPTIONS})
  target_compile_options(mane_SSE2 PRIVATE ${MANE_SPARE_KERNEL_OPTIONS})
else()
  mane_add_back_end(SCALAR)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
