find_package(PkgConfig REQUIRED)
pkg_check_modules(program_packages REQUIRED IMPORTED_TARGET yaml-0.1 assimp libpng jansson
                  libturbojpeg libwebp libwebpmux)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mane_program ${sources})
set_target_properties(mane_program PROPERTIES OUTPUT_NAME mane RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Of the library's insides the program includes only base/vector.h, which is all inline.
target_include_directories(mane_program PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(mane_program PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(mane_program PRIVATE mane PkgConfig::program_packages)

install(TARGETS mane_program)
