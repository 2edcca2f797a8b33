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

target_link_libraries(test_program_fit PRIVATE mane_io_unsealed)
target_link_libraries(test_modelled_samples PRIVATE mane_io_unsealed)
target_link_libraries(test_threaded_host PRIVATE mane_io_unsealed)

# Those of characters and layered files are in Python, which makes their files more easily.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS ../characters/test_*.py ../layered/test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "MANE=$<TARGET_FILE:mane_program>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/characters")
endforeach()
# This needs the packages that Debian installs for its own Python.
add_test(NAME test_flat_pictures COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/../figures/test_flat_pictures.py)
set_tests_properties(test_flat_pictures PROPERTIES ENVIRONMENT MANE=$<TARGET_FILE:mane_program> COST 100)
foreach(name test_program_running test_program_loops)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE mane_cli)
endforeach()
