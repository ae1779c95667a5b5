if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

find_package(cmocka CONFIG REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_subdirectory(support)
add_subdirectory(io)
add_subdirectory(files)
add_subdirectory(parsers)
add_subdirectory(fuzz)
add_subdirectory(automata)
