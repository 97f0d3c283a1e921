# The library as a package of its own, which find_package(OpenCLFilters) loads.

include("${CMAKE_CURRENT_LIST_DIR}/Sources.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Library.cmake")

# Read as text: an installed ITK has no itk_module(), and one defined here would replace that of a parent project.
set(module_file "${PROJECT_SOURCE_DIR}/itk-module.cmake")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${module_file}")
file(READ "${module_file}" module_text)
string(REGEX MATCH " DEPENDS[^_]*TEST_DEPENDS" module_text "${module_text}")
string(REGEX MATCHALL "ITK[A-Za-z0-9]+" itk_dependencies "${module_text}")
itkcl_use_itk(OpenCLFilters PUBLIC ${itk_dependencies})
set_target_properties(OpenCLFilters PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/OpenCLFilters")
set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/OpenCLFilters")

install(TARGETS OpenCLFilters EXPORT OpenCLFiltersTargets INCLUDES DESTINATION "${header_folder}")
itkcl_install_headers("${header_folder}")
install(EXPORT OpenCLFiltersTargets NAMESPACE OpenCLFilters:: DESTINATION "${package_folder}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
# The library holds VkFFT, whose terms are the comment at the head of its file.
file(READ "${VkFFT_INCLUDE_DIR}/vkFFT.h" head LIMIT 4096)
string(REGEX REPLACE "\n#if.*" "" terms "${head}")
file(WRITE "${PROJECT_BINARY_DIR}/LICENSE.VkFFT" "${terms}")
install(FILES "${PROJECT_BINARY_DIR}/LICENSE.VkFFT" DESTINATION "${CMAKE_INSTALL_DOCDIR}")

file(READ "${CMAKE_CURRENT_LIST_DIR}/FindDependencies.cmake" find_dependencies)
configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/OpenCLFiltersConfig.cmake.in"
  "${generated}/OpenCLFiltersConfig.cmake" INSTALL_DESTINATION "${package_folder}")
write_basic_package_version_file("${generated}/OpenCLFiltersConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/OpenCLFiltersConfig.cmake" "${generated}/OpenCLFiltersConfigVersion.cmake"
  DESTINATION "${package_folder}")
