foreach(name folds reduce_rows sort)
  orrery_gpu_test(ops_${name} SOURCES ${name}.c LIBRARIES orrery::compute $<$<NOT:$<BOOL:${MSVC}>>:m>)
endforeach()
