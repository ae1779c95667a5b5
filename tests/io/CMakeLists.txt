foreach(name rle text_formats macrocell npy host picture_pattern published_patterns)
  orrery_test(${name} SOURCES ${name}.c LIBRARIES orrery::io)
endforeach()
