pkg_check_modules(test_packages REQUIRED IMPORTED_TARGET assimp libpng jansson libturbojpeg libwebpdemux libzip)

add_library(program_support OBJECT program.c pictures.c)
target_link_libraries(program_support PUBLIC test_support PkgConfig::test_packages)
target_compile_definitions(program_support PUBLIC MANE_PROGRAM="$<TARGET_FILE:mane_program>")

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  mane_add_test(${name} ${source})
  target_link_libraries(${name} PRIVATE program_support)
  add_dependencies(${name} mane_program)
endforeach()
