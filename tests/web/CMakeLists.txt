include(${PROJECT_SOURCE_DIR}/cmake/Wasm.cmake)

# The folder is served as it is.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/public)
orrery_wasm(session SOURCES session.c LIBRARIES orrery::sim orrery::files)
orrery_wasm(codecs SOURCES codecs.c LIBRARIES orrery::files)
