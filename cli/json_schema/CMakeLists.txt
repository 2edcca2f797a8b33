# The JSON Schemas of scenes and rigs, written by a tool that reads the program's tables of keys.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "A program built here cannot be run here, so the JSON Schemas are left out")
  return()
endif()

add_executable(write_schema descriptions.c write_schema.c)
target_link_libraries(write_schema PRIVATE mane_cli)

foreach(kind scene rig)
  set(page ${PROJECT_SOURCE_DIR}/docs/${kind}s.md)
  set(schema ${PROJECT_BINARY_DIR}/${kind}.schema.json)
  add_custom_command(OUTPUT ${schema} DEPENDS write_schema ${page} VERBATIM
                     COMMAND write_schema ${kind} ${page} ${schema})
  list(APPEND schemas ${schema})
endforeach()
add_custom_target(mane_schemas ALL DEPENDS ${schemas})
