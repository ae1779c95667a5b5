foreach(name folds reduce_rows sort)
  orrery_gpu_test(ops_${name} SOURCES ${name}.c LIBRARIES orrery::compute)
endforeach()

# No primitive uses a subgroup operation. This shows that none leans on threads in lockstep either:
# lavapipe's own subgroups are of 8, and these are of 4 and 16.
foreach(bits 128 512)
  foreach(name folds sort)
    add_test(NAME ops_${name}_${bits} COMMAND test_ops_${name} --awkward)
    set_tests_properties(ops_${name}_${bits} PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=${bits})
    orrery_offer_lavapipe(ops_${name}_${bits})
  endforeach()
endforeach()
