file(GLOB sources CONFIGURE_DEPENDS */*.c)
file(GLOB kernels CONFIGURE_DEPENDS */*.wide.c)
list(FILTER sources EXCLUDE REGEX "\\.wide\\.c$")

add_library(mane ${sources})
add_library(mane::mane ALIAS mane)
target_include_directories(mane PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
find_package(Threads REQUIRED)
target_link_libraries(mane PRIVATE Threads::Threads PUBLIC $<$<NOT:$<C_COMPILER_ID:MSVC>>:m>)

# Each *.wide.c file is compiled once for each back end of base/wide.h.
function(mane_add_back_end name)
  add_library(mane_${name} OBJECT ${kernels})
  target_include_directories(mane_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include .)
  target_compile_definitions(mane_${name} PRIVATE MN_WIDE_${name})
  target_compile_options(mane_${name} PRIVATE ${ARGN})
  target_sources(mane PRIVATE $<TARGET_OBJECTS:mane_${name}>)
endfunction()

if(kernels)
  mane_add_back_end(SCALAR)
  include(CheckSymbolExists)
  check_symbol_exists(__x86_64__ "" MANE_X64)
  if(MANE_X64)
    mane_add_back_end(SSE2)
    # With its usual tuning, gcc 12 copies structs in half registers, which stalls the next load.
    mane_add_back_end(AVX2 -mavx2 -mtune=skylake-avx512)
  endif()
endif()

install(TARGETS mane)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/mane TYPE INCLUDE)
