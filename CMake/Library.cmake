# The library's target, but for its links to ITK.

add_library(OpenCLFilters ${library_sources})
add_library(OpenCLFilters::OpenCLFilters ALIAS OpenCLFilters)
itkcl_configure_target(OpenCLFilters)
itkcl_unite(OpenCLFilters)
set_target_properties(OpenCLFilters PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} POSITION_INDEPENDENT_CODE ON)
# The speed is in the kernels, and -O3 would only slow the build.
target_compile_options(OpenCLFilters PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O2>)

include(GenerateExportHeader)
generate_export_header(OpenCLFilters
  EXPORT_FILE_NAME "${generated}/OpenCLFiltersExport.h" EXPORT_MACRO_NAME OpenCLFilters_EXPORT)
foreach(folder IN LISTS library_include_folders)
  target_include_directories(OpenCLFilters PUBLIC "$<BUILD_INTERFACE:${folder}>")
endforeach()
set(core "${PROJECT_SOURCE_DIR}/Modules/Core/src")
target_include_directories(OpenCLFilters PRIVATE "${core}" "${core}/Devices" "${core}/Memory" "${core}/Programs")
set_source_files_properties("${generated}/itkOpenCLEmbeddedSources.cxx" PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# VkFFT is one header. It only writes text, so optimising it would add minutes to the build for nothing.
find_path(VkFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES vkFFT VkFFT REQUIRED)
target_include_directories(OpenCLFilters SYSTEM PRIVATE "${VkFFT_INCLUDE_DIR}")
set_source_files_properties("${core}/Fourier/itkOpenCLFftPlan.cxx" PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

itkcl_precompile(OpenCLFilters <algorithm> <functional> <map> <memory> <mutex> <optional> <set> <itkImageBase.h>)

include("${CMAKE_CURRENT_LIST_DIR}/FindDependencies.cmake")
target_link_libraries(OpenCLFilters PUBLIC OpenCL::OpenCL Threads::Threads)

# Installs the headers that users need. Further arguments are those of install().
function(itkcl_install_headers destination)
  install(CODE "set(headers \"${library_headers}\")
    set(destination \"${destination}\")
    include(\"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/InstallHeaders.cmake\")" ${ARGN})
endfunction()
