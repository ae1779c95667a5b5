# What is installed. It is linked from the objects that the build already has.
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Libraries")
include(GNUInstallDirs)
# The program's module, and the libraries that bundle.py adds.
set(private ${CMAKE_INSTALL_LIBDIR}/orrery)
set(data ${CMAKE_INSTALL_DATADIR}/orrery)

# What programs link, and not what the window keeps to itself.
get_property(modules GLOBAL PROPERTY ORRERY_MODULES)

# orrery_finds_private(TARGET FOLDER): once in FOLDER, it looks for libraries in the private one.
function(orrery_finds_private target folder)
  cmake_path(RELATIVE_PATH private BASE_DIRECTORY ${folder} OUTPUT_VARIABLE way)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
                        INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${way}")
  # The older RPATH would also apply to what the GPU's driver loads.
  target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--enable-new-dtags>)
endfunction()

add_custom_target(release)
include(Libraries.cmake)
include(Packages.cmake)
if(ORRERY_PROGRAM)
  include(Program.cmake)
endif()

set(root ${PROJECT_SOURCE_DIR})
install(DIRECTORY ${root}/include/orrery TYPE INCLUDE)
install(DIRECTORY ${root}/models ${root}/patterns ${root}/examples DESTINATION ${data}
        PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/studio DESTINATION ${data} OPTIONAL)
install(FILES ${root}/README.md ${root}/LICENSE TYPE DOC)
install(DIRECTORY ${root}/docs TYPE DOC)
