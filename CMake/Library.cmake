# The library. Sources, kernels and operations are found by their folders and names, so a new filter edits no list.

set(library_folders Core Pipeline Filtering/* Segmentation Registration Factory)
list(TRANSFORM library_folders PREPEND "${PROJECT_SOURCE_DIR}/Modules/")
foreach(kind IN ITEMS include include/*.h src/*.cxx src/itkOpenCL*Operations.cxx kernels/*.cl)
  list(TRANSFORM library_folders APPEND "/${kind}" OUTPUT_VARIABLE patterns)
  file(GLOB found CONFIGURE_DEPENDS ${patterns})
  string(MAKE_C_IDENTIFIER "${kind}" name)
  set(found_${name} ${found})
endforeach()
set(library_headers ${found_include___h})
set(generated "${PROJECT_BINARY_DIR}/generated")

add_custom_command(OUTPUT "${generated}/itkOpenCLEmbeddedSources.cxx"
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${found_kernels___cl}" "-DOUTPUT=${generated}/itkOpenCLEmbeddedSources.cxx"
    -P "${CMAKE_CURRENT_LIST_DIR}/EmbedKernels.cmake"
  DEPENDS ${found_kernels___cl} "${CMAKE_CURRENT_LIST_DIR}/EmbedKernels.cmake"
  COMMENT "Embedding the kernels" VERBATIM)

# src/itkOpenCL<Name>Operations.cxx defines Describe<Name>Operations(Catalogue &).
set(declarations "")
set(calls "")
foreach(file IN LISTS found_src_itkOpenCL_Operations_cxx)
  string(REGEX REPLACE ".*/itkOpenCL(.*)\\.cxx" "Describe\\1" function "${file}")
  string(APPEND declarations "void ${function}(Catalogue & catalogue);\n")
  string(APPEND calls "  ${function}(catalogue);\n")
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/itkOpenCLAllOperations.cxx.in" "${generated}/itkOpenCLAllOperations.cxx" @ONLY)

add_library(OpenCLFilters ${found_src___cxx}
  "${generated}/itkOpenCLEmbeddedSources.cxx" "${generated}/itkOpenCLAllOperations.cxx")
add_library(OpenCLFilters::OpenCLFilters ALIAS OpenCLFilters)
itkcl_configure_target(OpenCLFilters)
set_target_properties(OpenCLFilters PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} POSITION_INDEPENDENT_CODE ON)
# The speed is in the kernels, and -O3 would only slow the build.
target_compile_options(OpenCLFilters PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O2>)

include(GenerateExportHeader)
generate_export_header(OpenCLFilters
  EXPORT_FILE_NAME "${generated}/OpenCLFiltersExport.h" EXPORT_MACRO_NAME OpenCLFilters_EXPORT)
list(APPEND library_headers "${generated}/OpenCLFiltersExport.h")
foreach(folder IN LISTS found_include generated)
  target_include_directories(OpenCLFilters PUBLIC "$<BUILD_INTERFACE:${folder}>")
endforeach()
set_source_files_properties("${generated}/itkOpenCLEmbeddedSources.cxx" PROPERTIES
  INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/Modules/Core/src" SKIP_PRECOMPILE_HEADERS ON)

# An installed ITK has no itk_module(), so this one reads the dependencies from itk-module.cmake.
function(itk_module)
  cmake_parse_arguments(PARSE_ARGV 1 module "ENABLE_SHARED;EXCLUDE_FROM_DEFAULT" DESCRIPTION DEPENDS)
  set(itk_dependencies ${module_DEPENDS} PARENT_SCOPE)
endfunction()
include("${PROJECT_SOURCE_DIR}/itk-module.cmake")
itkcl_use_itk(OpenCLFilters PUBLIC ${itk_dependencies})
itkcl_precompile(OpenCLFilters <algorithm> <functional> <map> <memory> <mutex> <optional> <set> <itkImageBase.h>)

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(OpenCLFilters PUBLIC OpenCL::OpenCL Threads::Threads)
