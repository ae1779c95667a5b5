foreach(name folds reduce_rows sort)
  orrery_gpu_test(ops_${name} SOURCES ${name}.c LIBRARIES orrery::compute)
endforeach()

# No primitive uses a subgroup operation. This shows that none leans on threads in lockstep either.
orrery_width_tests(ops_folds --awkward)
orrery_width_tests(ops_sort --awkward)
orrery_only_if_thorough(ops_folds_512 ops_sort_512)
orrery_keep_optimiser(ops_sort ops_sort_baseline ops_sort_128)
set_tests_properties(ops_sort_baseline PROPERTIES LABELS slow)
