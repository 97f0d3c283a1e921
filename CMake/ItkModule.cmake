# The library as one of ITK's modules: a consumer names it among the components of find_package(ITK).

if(is_top_level)
  list(APPEND CMAKE_MODULE_PATH "${ITK_CMAKE_DIR}")
  option(BUILD_SHARED_LIBS "Build a shared library" ${ITK_BUILD_SHARED})
  # Otherwise ITK downloads these, for a style that is not this project's.
  option(ITK_USE_KWSTYLE "Use ITK's KWStyle" OFF)
  option(ITK_USE_CLANG_FORMAT "Use ITK's clang-format" OFF)
elseif(OpenCLFilters_BUILD_COMMAND_LINE)
  message(FATAL_ERROR "itkcl cannot be built inside ITK's tree. Build OpenCLFilters against the finished ITK for it.")
endif()

set(OpenCLFilters_LIBRARIES OpenCLFilters)
file(READ "${CMAKE_CURRENT_LIST_DIR}/FindDependencies.cmake" OpenCLFilters_EXPORT_CODE_BUILD)
set(OpenCLFilters_EXPORT_CODE_INSTALL "${OpenCLFilters_EXPORT_CODE_BUILD}")
include("${CMAKE_CURRENT_LIST_DIR}/Sources.cmake")
set(OpenCLFilters_INCLUDE_DIRS ${library_include_folders})

# The library's target comes afterwards, because ITK's macros would give it a second export header.
if(is_top_level)
  # ITK 6 gives this folder to consumers, who refuse one that is missing.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
  include(ITKModuleExternal)
  install(EXPORT ${OpenCLFilters-targets} DESTINATION "${ITK_INSTALL_PACKAGE_DIR}/Modules/Targets" COMPONENT Development)
else()
  itk_module_impl()
  set_property(GLOBAL APPEND PROPERTY ITKTargets_MODULES OpenCLFilters)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Library.cmake")
itk_module_link_dependencies()
itk_module_target(OpenCLFilters)
itkcl_install_headers("${OpenCLFilters_INSTALL_INCLUDE_DIR}" COMPONENT Development)
if(is_top_level AND BUILD_TESTING)
  add_subdirectory(test tests)
endif()
