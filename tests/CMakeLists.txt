find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support INTERFACE _XOPEN_SOURCE=700 SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support INTERFACE mane PkgConfig::cmocka)

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(print_hash print_hash.c)
target_link_libraries(print_hash PRIVATE mane)

add_executable(write_samples readers/write_samples.c)
target_link_libraries(write_samples PRIVATE mane)

if(MANE_PROGRAM)
  add_subdirectory(cli)
endif()
add_subdirectory(gl)
