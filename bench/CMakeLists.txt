set(MANE_JOLT "" CACHE PATH "Where conda-forge's jolt-physics is installed, for the benchmark")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mane_bench ${sources})
set_target_properties(mane_bench PROPERTIES OUTPUT_NAME bench)
target_include_directories(mane_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(mane_bench PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(mane_bench PRIVATE mane)

if(TARGET mane_offscreen)
  target_link_libraries(mane_bench PRIVATE mane_offscreen)
  target_compile_definitions(mane_bench PRIVATE BENCH_MESA)
endif()

if(TARGET mane_cli)
  target_link_libraries(mane_bench PRIVATE mane_cli)
  target_compile_definitions(mane_bench PRIVATE BENCH_RIG="${PROJECT_SOURCE_DIR}/scenes/anime/meadow.yaml"
                                                BENCH_PROGRAM="$<TARGET_FILE:mane_program>")
  add_dependencies(mane_bench mane_program)
endif()

if(MANE_JOLT)
  find_library(jolt Jolt PATHS ${MANE_JOLT}/lib NO_DEFAULT_PATH NO_CACHE)
  if(NOT jolt)
    message(FATAL_ERROR "There is no Jolt in ${MANE_JOLT}. `make jolt` installs one.")
  endif()
  enable_language(CXX)
  add_library(jolt_rods STATIC jolt_rods.cpp)
  target_compile_features(jolt_rods PRIVATE cxx_std_17)
  target_include_directories(jolt_rods SYSTEM PRIVATE ${MANE_JOLT}/include)
  # The settings that the package was built with. Its own CMake file gives a Release build others.
  target_compile_definitions(jolt_rods PRIVATE NDEBUG JPH_SHARED_LIBRARY JPH_OBJECT_STREAM
                                               JPH_CROSS_PLATFORM_DETERMINISTIC)
  target_compile_options(jolt_rods PRIVATE -fno-rtti -mavx2 -mbmi -mf16c -mlzcnt -mpopcnt)
  target_link_libraries(jolt_rods PRIVATE mane ${jolt})
  target_link_libraries(mane_bench PRIVATE jolt_rods)
  target_compile_definitions(mane_bench PRIVATE BENCH_JOLT)
endif()
