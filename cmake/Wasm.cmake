# orrery_wasm(NAME [WAITS] SOURCES ... LIBRARIES ...) makes NAME.wasm, with no generated JavaScript:
# src/base/web/instantiate.ts starts it. It exports the functions marked ORR_EXPORT.
# With WAITS, the library's blocking calls work, if exports are called through waits.ts.
function(orrery_wasm name)
  cmake_parse_arguments(WASM "WAITS" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${WASM_SOURCES})
  orrery_configure(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  # An export is declared in TypeScript, not in a header.
  target_compile_options(${name} PRIVATE -Wno-missing-prototypes)
  target_link_libraries(${name} PRIVATE ${WASM_LIBRARIES})
  target_link_options(${name} PRIVATE
    --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=1MB
    # As much stack as Windows gives, placed so that an overflow traps before it reaches any data.
    -sSTACK_SIZE=1MB -Wl,--stack-first
    # The pinned binaryen is not the very version that Emscripten names.
    -Wno-version-check)
  if(WASM_WAITS)
    target_link_options(${name} PRIVATE
      -sASYNCIFY -sASYNCIFY_IMPORTS=gpu.waitForMap,gpu.createPipeline,gpu.waitForPipeline)
  endif()
endfunction()
