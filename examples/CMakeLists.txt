# Each is a whole program, and a test of what it prints.
function(orrery_example name library output)
  add_executable(example_${name} ${name}.c)
  orrery_configure(example_${name})
  target_link_libraries(example_${name} PRIVATE ${library})
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}"
                       FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
  orrery_offer_lavapipe(example_${name})
endfunction()

orrery_example(scale orrery::compute "0.0, 2.5, ... 2499997.5")
orrery_example(life orrery::automata "Generation 1103: 116 cells within 501 x 525")
orrery_example(algebra orrery::compute "pi is about 3.14, and the centre is at x = 1100.0")
orrery_example(own_device orrery::compute "each column: 8 6 5 3 1 0 0 0")
orrery_example(sort_and_draw "orrery::compute;orrery::draw;orrery::files" "from Mug to Kettle")
orrery_example(sweep orrery::sim "infection=0.2: ")
