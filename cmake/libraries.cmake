# Makes the libraries, all from the one list of `objects`.

function(mane_add_library name kind)
  add_library(${name} ${kind} ${ARGN})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(NOT MSVC)
    target_link_libraries(${name} PUBLIC m)
  endif()
  if(Threads_FOUND)
    target_link_libraries(${name} PRIVATE Threads::Threads)
  endif()
endfunction()

# Makes `alias` the static or the shared build of a library, as BUILD_SHARED_LIBS says.
function(mane_choose_library alias library)
  if(BUILD_SHARED_LIBS AND TARGET ${library}_shared)
    add_library(${alias} ALIAS ${library}_shared)
  else()
    add_library(${alias} ALIAS ${library}_static)
  endif()
  # A parent project builds only the one that it links.
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT MANE_INSTALL)
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Joins the objects into one, in which the names that the options of objcopy pick are local.
function(mane_seal_objects output)
  add_custom_command(OUTPUT ${output} DEPENDS ${objects} COMMAND_EXPAND_LISTS VERBATIM
    COMMAND ${CMAKE_LINKER} -r -o ${output} ${objects}
    COMMAND ${CMAKE_OBJCOPY} ${ARGN} ${output})
endfunction()

# A DLL's exports, read from the headers given, so that its objects can be those of the static library.
function(mane_list_exports output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(header ${ARGN})
    file(READ ${header} text)
    string(REGEX REPLACE "\nMANE_DEFAULT\\([^,]+, ([a-z0-9_]+)" "\nMANE_API \\1_into(" text "${text}")
    string(REGEX MATCHALL "\nMANE_API [^(]+" declarations "${text}")
    list(APPEND names ${declarations})
  endforeach()
  list(TRANSFORM names REPLACE ".*[ *\n]" "")
  list(JOIN names "\n" names)
  file(CONFIGURE OUTPUT ${output} CONTENT "EXPORTS\n${names}\n")
endfunction()

# For this tree alone, whose tests and benchmark call the library's insides.
mane_add_library(mane STATIC EXCLUDE_FROM_ALL ${objects})
set_target_properties(mane PROPERTIES OUTPUT_NAME mane_unsealed)

# A bare linker can join neither link-time code nor a foreign target's, and a parent project may
# ask for either in ways that do not show here.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY
   AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION AND NOT CMAKE_C_COMPILER_TARGET
   AND NOT CMAKE_C_FLAGS MATCHES "-flto|-m32")
  set(MANE_CAN_SEAL ON PARENT_SCOPE)
  mane_seal_objects(mane$<CONFIG>.o --wildcard --localize-symbol=mn_*)
  mane_add_library(mane_static STATIC mane$<CONFIG>.o)
  add_dependencies(mane_static mane)
else()
  mane_add_library(mane_static STATIC ${objects})
endif()
# Under MSVC, mane.lib is the DLL's import library.
set_target_properties(mane_static PROPERTIES EXPORT_NAME static
                                             OUTPUT_NAME mane$<$<BOOL:${MSVC}>:_static>)
add_library(mane::static ALIAS mane_static)

get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(can_share AND CMAKE_POSITION_INDEPENDENT_CODE)
  mane_add_library(mane_shared SHARED ${objects})
  set_target_properties(mane_shared PROPERTIES EXPORT_NAME shared OUTPUT_NAME mane
    VERSION ${MANE_ABI}.${PROJECT_VERSION} SOVERSION ${MANE_ABI})
  add_library(mane::shared ALIAS mane_shared)
  if(WIN32)
    file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/mane/*.h)
    list(FILTER headers EXCLUDE REGEX "/scene[a-z_]*\\.h$")
    mane_list_exports(mane.def ${headers})
    target_sources(mane_shared PRIVATE mane.def)
  endif()
endif()

mane_choose_library(mane::mane mane)
