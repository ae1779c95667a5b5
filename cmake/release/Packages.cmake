# The files for find_package and pkg-config. They find everything from where they lie.
include(CMakePackageConfigHelpers)
set(for_cmake ${CMAKE_INSTALL_LIBDIR}/cmake/orrery)
set(for_pkg_config ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
string(REGEX REPLACE "[^/]+" ".." up_to_prefix ${for_pkg_config})
if(APPLE)
  set(rpath [[-Wl,-rpath,${libdir}]])
  set(archive [[${libdir}/liborrery.a]])
else()
  # pkgconf escapes a space in a folder's name in these spellings, and not in the usual ones.
  set(rpath [[--for-linker=-rpath=${libdir}:${bundledir}]])
  set(archive -l:liborrery.a)
endif()

function(orrery_pkg_config name description libraries private_libraries)
  configure_file(orrery.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${for_pkg_config})
endfunction()

# Each module is the one archive, from which a linker takes what it uses, and that module's needs.
foreach(module IN LISTS modules ITEMS static)
  list(JOIN needs_of_${module} " " needs)
  string(APPEND module_lines "orrery_import_module(${module} ${needs})\n")
  string(REGEX REPLACE "([^ ]+)" "-l\\1" flags "${needs}")
  orrery_pkg_config(orrery-${module} "orrery::${module}, linked statically" "${archive} ${flags}" "")
endforeach()
orrery_pkg_config(orrery "${PROJECT_DESCRIPTION}" -lorrery "${flags}")

configure_package_config_file(orreryConfig.cmake.in orreryConfig.cmake INSTALL_DESTINATION ${for_cmake}
  PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(orreryConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/orreryConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/orreryConfigVersion.cmake DESTINATION ${for_cmake})
