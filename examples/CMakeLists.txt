# Each example is a program of one file, and is run as a test.
file(GLOB examples CONFIGURE_DEPENDS *.c)
list(FILTER examples EXCLUDE REGEX "/scene\\.c$")
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE mane::mane)
  add_test(NAME example_${name} COMMAND ${name})
endforeach()

# A hair of 16 cm, for which the exact answer is a drop of 14.4 cm.
set_tests_properties(example_hello PROPERTIES PASS_REGULAR_EXPRESSION "fell 14\\.[0-9] cm"
                                              FAIL_REGULAR_EXPRESSION "Sanitizer")
set_tests_properties(example_character PROPERTIES PASS_REGULAR_EXPRESSION "forward [1-9] cm"
                                                  FAIL_REGULAR_EXPRESSION "Sanitizer")
set_tests_properties(example_lion PROPERTIES PASS_REGULAR_EXPRESSION "wears 3 beads"
                                             FAIL_REGULAR_EXPRESSION "Sanitizer")

if(TARGET mane::io)
  add_executable(scene_example scene.c)
  target_link_libraries(scene_example PRIVATE mane::io)
  add_test(NAME example_scene COMMAND scene_example ${CMAKE_CURRENT_SOURCE_DIR}/scene.yaml)
  set_tests_properties(example_scene PROPERTIES PASS_REGULAR_EXPRESSION "frame 20: .* -0\\.14"
                                                FAIL_REGULAR_EXPRESSION "Sanitizer")
endif()
