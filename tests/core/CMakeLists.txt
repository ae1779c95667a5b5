foreach(name array context kernel kernel_checks random read reduce)
  orrery_gpu_test(core_${name} SOURCES ${name}.c LIBRARIES orrery::compute)
endforeach()
