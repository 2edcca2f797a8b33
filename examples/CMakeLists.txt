# Each example is a program of one file, and is run as a test.
file(GLOB examples CONFIGURE_DEPENDS *.c)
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
