find_package(PkgConfig REQUIRED)
pkg_check_modules(program_packages REQUIRED IMPORTED_TARGET yaml-0.1 assimp libpng jansson
                  libturbojpeg libwebp libwebpmux libzip expat)

file(GLOB sources CONFIGURE_DEPENDS *.c sway/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(mane_cli OBJECT ${sources})
# For the inline headers that docs/architecture.md allows.
target_include_directories(mane_cli PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(mane_cli PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(mane_cli PUBLIC mane PkgConfig::program_packages)

add_executable(mane_program main.c)
set_target_properties(mane_program PROPERTIES OUTPUT_NAME mane RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mane_program PRIVATE mane_cli)

add_subdirectory(json_schema)
add_subdirectory(view)
