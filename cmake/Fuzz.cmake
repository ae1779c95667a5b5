# orrery_fuzzer(NAME [RUNS N] LIBRARIES ...) builds tests/fuzz/NAME.c, which defines
# LLVMFuzzerTestOneInput, as fuzz_NAME. CTest runs it on mutants of tests/fuzz/seeds/NAME/.
include_guard(GLOBAL)

option(ORRERY_LIBFUZZER "Link fuzzers with Clang's libFuzzer instead of the seeded driver" OFF)

function(orrery_fuzzer name)
  cmake_parse_arguments(FUZZ "" "RUNS" "LIBRARIES" ${ARGN})
  if(NOT FUZZ_RUNS)
    set(FUZZ_RUNS 100000)
  endif()
  set(folder ${PROJECT_SOURCE_DIR}/tests/fuzz)
  file(GLOB seeds CONFIGURE_DEPENDS ${folder}/seeds/${name}/*)

  add_executable(fuzz_${name} ${folder}/${name}.c)
  orrery_configure(fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE ${FUZZ_LIBRARIES})

  if(ORRERY_LIBFUZZER)
    # Coverage has to come from the code under test, not only from the entry point.
    foreach(library IN LISTS FUZZ_LIBRARIES)
      get_target_property(aliased ${library} ALIASED_TARGET)
      if(aliased)
        target_compile_options(${aliased} PRIVATE -fsanitize=fuzzer-no-link)
        target_link_options(${aliased} INTERFACE -fsanitize=fuzzer-no-link)
      endif()
    endforeach()
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    # libFuzzer adds what it finds to the first folder, which keeps the seeds as they are.
    set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
    file(MAKE_DIRECTORY ${corpus})
    set(inputs -seed=1 ${corpus} ${folder}/seeds/${name})
  else()
    target_sources(fuzz_${name} PRIVATE ${folder}/driver.c)
    set(inputs ${seeds})
  endif()
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} -runs=${FUZZ_RUNS} ${inputs})
endfunction()
