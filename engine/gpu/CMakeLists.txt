find_package(VulkanLoader CONFIG REQUIRED GLOBAL)
sprawl_room(PUBLIC sprawl_core Vulkan::Loader PRIVATE sprawl_platform)
set_source_files_properties(memory_allocator.cpp PROPERTIES COMPILE_OPTIONS "-w;-O1")

# The loader looks in neither environment by itself.
sprawl_link_resource(software_driver.json ${SPRAWL_PREFIX}/share/vulkan/icd.d/lvp_icd.x86_64.json)
set(layer ${SPRAWL_CHECK_PREFIX}/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json)
if(SPRAWL_CHECK_PREFIX AND EXISTS ${layer})
  file(READ ${layer} manifest)
  string(REPLACE "\"libVkLayer" "\"${SPRAWL_CHECK_PREFIX}/lib/libVkLayer" manifest "${manifest}")
  file(WRITE ${SPRAWL_RESOURCES}/layers/validation.json "${manifest}")
endif()
