# For ITK's Modules/Remote folder. Configure ITK with -DModule_OpenCLFilters=ON and these two variables.
set(OpenCLFilters_GIT_REPOSITORY "" CACHE STRING "The git repository of the OpenCLFilters module")
set(OpenCLFilters_GIT_TAG "main" CACHE STRING "Its commit, tag or branch")
mark_as_advanced(OpenCLFilters_GIT_REPOSITORY OpenCLFilters_GIT_TAG)

if(Module_OpenCLFilters AND NOT OpenCLFilters_GIT_REPOSITORY)
  # A copy that is there already needs no fetching.
  if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/OpenCLFilters/itk-module.cmake")
    message(FATAL_ERROR "Module_OpenCLFilters needs OpenCLFilters_GIT_REPOSITORY, the URL of its git repository.")
  endif()
  return()
endif()

itk_fetch_module(OpenCLFilters
  "Drop-in OpenCL versions of ITK's filters, for filtering, segmentation and registration. Needs C++17 and OpenCL 1.2."
  MODULE_COMPLIANCE_LEVEL 2
  GIT_REPOSITORY "${OpenCLFilters_GIT_REPOSITORY}"
  GIT_TAG "${OpenCLFilters_GIT_TAG}"
)
