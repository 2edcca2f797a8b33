find_package(PkgConfig REQUIRED)
pkg_check_modules(program_packages REQUIRED IMPORTED_TARGET yaml-0.1 assimp libpng jansson
                  libturbojpeg libexif libwebp libwebpmux libzip expat)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
find_package(meshoptimizer CONFIG REQUIRED)

add_library(mane_draco STATIC meshes/draco.cpp)
target_compile_features(mane_draco PRIVATE cxx_std_17)
target_link_libraries(mane_draco PRIVATE PkgConfig::draco)

file(GLOB sources CONFIGURE_DEPENDS *.c meshes/*.c sway/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(mane_cli OBJECT ${sources})
# For the inline headers that docs/architecture.md allows.
target_include_directories(mane_cli PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(mane_cli PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(mane_cli PUBLIC mane mane_draco meshoptimizer::meshoptimizer
                                      PkgConfig::program_packages)

add_executable(mane_program main.c)
set_target_properties(mane_program PROPERTIES OUTPUT_NAME mane RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mane_program PRIVATE mane_cli)

add_subdirectory(json_schema)
add_subdirectory(view)
