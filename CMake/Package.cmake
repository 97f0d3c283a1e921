# Installation, and the package that find_package(OpenCLFilters) loads.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/OpenCLFilters")
set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/OpenCLFilters")

install(TARGETS OpenCLFilters EXPORT OpenCLFiltersTargets INCLUDES DESTINATION "${header_folder}")
install(FILES ${library_headers} DESTINATION "${header_folder}")
install(EXPORT OpenCLFiltersTargets NAMESPACE OpenCLFilters:: DESTINATION "${package_folder}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}")

configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/OpenCLFiltersConfig.cmake.in"
  "${generated}/OpenCLFiltersConfig.cmake" INSTALL_DESTINATION "${package_folder}")
write_basic_package_version_file("${generated}/OpenCLFiltersConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/OpenCLFiltersConfig.cmake" "${generated}/OpenCLFiltersConfigVersion.cmake"
  DESTINATION "${package_folder}")
