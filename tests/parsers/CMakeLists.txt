include(${PROJECT_SOURCE_DIR}/cmake/Fuzz.cmake)

orrery_test(rule SOURCES rule.c LIBRARIES orrery::rule)
orrery_fuzzer(rule LIBRARIES orrery::rule)

find_program(BGOLLY bgolly DOC "Golly's batch program, the oracle for 2D rules")
orrery_test(rule_golly SOURCES rule_golly.c LIBRARIES orrery::rule)
target_compile_definitions(test_rule_golly PRIVATE BGOLLY="$<$<BOOL:${BGOLLY}>:${BGOLLY}>")
set_tests_properties(rule_golly PROPERTIES SKIP_REGULAR_EXPRESSION "bgolly was not found")

foreach(part interface layout limits unroll)
  orrery_test(wgsl_${part} SOURCES wgsl_${part}.c LIBRARIES orrery::wgsl)
endforeach()
orrery_fuzzer(wgsl RUNS 30000 LIBRARIES orrery::wgsl)
