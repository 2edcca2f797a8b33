pkg_check_modules(cli_packages REQUIRED IMPORTED_TARGET libpng jansson libwebp libwebpmux libzip)

file(GLOB sources CONFIGURE_DEPENDS commands/*.c input/*.c output/*.c system/*.c sway/*.c)
add_library(mane_cli OBJECT ${sources})
target_compile_definitions(mane_cli PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(mane_cli PUBLIC mane_io_unsealed PkgConfig::cli_packages)

add_executable(mane_program main.c)
set_target_properties(mane_program PROPERTIES OUTPUT_NAME mane RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mane_program PRIVATE mane_cli)

add_subdirectory(json_schema)
add_subdirectory(view)
