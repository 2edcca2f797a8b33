cmake_minimum_required(VERSION 3.21)
project(mane_wasm LANGUAGES C)

add_subdirectory(../.. library EXCLUDE_FROM_ALL)

# With no -O, since clang would then run any old wasm-opt, which may reject SIMD.
set(CMAKE_C_LINK_EXECUTABLE "<CMAKE_C_COMPILER> --target=wasm32-wasi <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
add_executable(mane.wasm imports.c ${CMAKE_BINARY_DIR}/layouts.c)
target_link_libraries(mane.wasm PRIVATE -Wl,--whole-archive mane -Wl,--no-whole-archive)
target_link_options(mane.wasm PRIVATE -mexec-model=reactor
  LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all,--stack-first,-z,stack-size=1048576
  LINKER:--max-memory=2147483648)
