# A stand-alone project, built against the installed package:
#   cmake -S Examples -B examples -DCMAKE_PREFIX_PATH=<prefix> && cmake --build examples
cmake_minimum_required(VERSION 3.20)
project(OpenCLFiltersExamples C CXX)

find_package(OpenCLFilters REQUIRED)
find_package(ITK REQUIRED COMPONENTS ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF)
include("${ITK_USE_FILE}")

foreach(example IN ITEMS Segment OwnKernel Lungs Nuclei Register)
  add_executable(${example} ${example}.cxx)
  target_link_libraries(${example} PRIVATE OpenCLFilters::OpenCLFilters ${ITK_LIBRARIES})
endforeach()
