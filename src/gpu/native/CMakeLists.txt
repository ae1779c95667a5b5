find_path(WGPU_INCLUDE_DIR wgpu.h PATH_SUFFIXES webgpu REQUIRED)
find_library(WGPU_LIBRARY wgpu_native REQUIRED)
add_library(orrery::wgpu UNKNOWN IMPORTED GLOBAL)
set_target_properties(orrery::wgpu PROPERTIES IMPORTED_LOCATION ${WGPU_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${WGPU_INCLUDE_DIR} IMPORTED_NO_SONAME ON)

orrery_library(gpu buffer.c commands.c device.c pipeline.c scope.c)
target_link_libraries(orrery_gpu PUBLIC orrery::base orrery::wgpu)

# A Vulkan driver for machines with no GPU, where the dependencies bring one.
find_file(ORRERY_LAVAPIPE lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATHS ${CMAKE_PREFIX_PATH}
          PATH_SUFFIXES share/vulkan/icd.d NO_DEFAULT_PATH)
