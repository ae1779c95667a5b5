# Every module in one static library, and in one shared library.

# The system's name for something that a module links: png for PNG::PNG, zip for /lib/libzip.so.
function(orrery_system_name item result)
  string(REGEX REPLACE "^\\$<.*:m>$" m item "${item}")
  get_filename_component(name "${item}" NAME_WE)
  string(REGEX REPLACE "^lib|^.*::" "" name "${name}")
  string(TOLOWER "${name}" name)
  set(also_zlib z)
  set(also_threads pthread)
  set(also_wgpu wgpu_native)
  if(DEFINED also_${name})
    set(name ${also_${name}})
  endif()
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# The system's libraries that a module needs, itself or through other modules.
function(orrery_needs module result)
  set(needs "")
  get_property(items TARGET orrery_${module} PROPERTY LINK_LIBRARIES)
  foreach(item IN LISTS items)
    string(REPLACE orrery:: "" other "${item}")
    if(other IN_LIST modules)
      orrery_needs(${other} names)
    else()
      orrery_system_name("${item}" names)
    endif()
    list(APPEND needs ${names})
  endforeach()
  list(REMOVE_DUPLICATES needs)
  if(WIN32)
    list(REMOVE_ITEM needs m pthread)
  endif()
  set(${result} ${needs} PARENT_SCOPE)
endfunction()

foreach(module IN LISTS modules)
  orrery_needs(${module} needs_of_${module})
  list(APPEND needs_of_static ${needs_of_${module}})
  list(APPEND objects $<TARGET_OBJECTS:orrery_${module}>)
endforeach()
list(REMOVE_DUPLICATES needs_of_static)
list(TRANSFORM modules PREPEND orrery:: OUTPUT_VARIABLE module_targets)

add_library(orrery_static STATIC ${objects})
set_target_properties(orrery_static PROPERTIES OUTPUT_NAME orrery LINKER_LANGUAGE C)
add_dependencies(release orrery_static)
install(TARGETS orrery_static)
if(NOT UNIX)
  return()
endif()

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/orrery/*.h)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
add_custom_command(OUTPUT ${exports}
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${headers}" -DOUTPUT=${exports} -DMACH_O=${APPLE}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Exports.cmake
  DEPENDS ${headers} Exports.cmake VERBATIM)

# The soname's number changes only if a released function or struct does.
add_library(orrery_shared SHARED ${objects} ${exports})
set_target_properties(orrery_shared PROPERTIES OUTPUT_NAME orrery LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
# These bring the system's libraries. Their archives have nothing to add to the objects.
target_link_libraries(orrery_shared PRIVATE ${module_targets})
if(APPLE)
  target_link_options(orrery_shared PRIVATE LINKER:-exported_symbols_list,${exports})
else()
  target_link_options(orrery_shared PRIVATE LINKER:--version-script=${exports},--no-undefined)
endif()
orrery_finds_private(orrery_shared ${CMAKE_INSTALL_LIBDIR})
add_dependencies(release orrery_shared)
install(TARGETS orrery_shared)

# For bundle.py, and not installed otherwise.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_library(nourl SHARED nourl.c)
  add_dependencies(release nourl)
endif()
