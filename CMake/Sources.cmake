# The library's files. Sources, kernels and operations are found by their folders and names, so a new filter edits no list.

# A folder uses only those before it, by C++ include, kernel include and operation name. Testing/test_layout.py checks it.
set(library_folders
  Core Graph Catalogue Primitives Pipeline
  Filtering/Custom Filtering/Intensity Filtering/Statistics Filtering/Smoothing Filtering/Features Filtering/Morphology
  Filtering/Grid Filtering/Frequency Filtering/Restoration
  Segmentation/Labels Segmentation/Thresholds Segmentation/Components Segmentation/Distance Segmentation/Watersheds
  Segmentation/Structure Segmentation/LevelSets Segmentation/Measures
  Registration/Transforms Registration/Resampling Registration/Metrics Registration/Dense Registration/Methods
  Factory)
list(TRANSFORM library_folders PREPEND "${PROJECT_SOURCE_DIR}/Modules/")
foreach(kind IN ITEMS include include/*.h src/*.cxx src/*/*.cxx src/itkOpenCL*Operations.cxx kernels/*)
  list(TRANSFORM library_folders APPEND "/${kind}" OUTPUT_VARIABLE patterns)
  file(GLOB found CONFIGURE_DEPENDS ${patterns})
  string(MAKE_C_IDENTIFIER "${kind}" name)
  set(found_${name} ${found})
endforeach()
set(generated "${PROJECT_BINARY_DIR}/generated")

# The list is longer than a command line of Windows may be.
file(CONFIGURE OUTPUT "${generated}/kernels.txt" CONTENT "${found_kernels__}")
add_custom_command(OUTPUT "${generated}/itkOpenCLEmbeddedSources.cxx"
  COMMAND "${CMAKE_COMMAND}" "-DLIST=${generated}/kernels.txt" "-DOUTPUT=${generated}/itkOpenCLEmbeddedSources.cxx"
    -P "${CMAKE_CURRENT_LIST_DIR}/EmbedKernels.cmake"
  DEPENDS ${found_kernels__} "${generated}/kernels.txt" "${CMAKE_CURRENT_LIST_DIR}/EmbedKernels.cmake"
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

include("${CMAKE_CURRENT_LIST_DIR}/Signatures.cmake")

set(library_sources ${found_src___cxx} ${found_src_____cxx}
  "${generated}/itkOpenCLEmbeddedSources.cxx" "${generated}/itkOpenCLAllOperations.cxx")
set(library_headers ${found_include___h} "${generated}/OpenCLFiltersExport.h" "${generated}/itkOpenCLOverrideTable.h")
set(library_include_folders ${found_include} "${generated}")
