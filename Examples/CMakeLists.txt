# A stand-alone project, built against the installed package:
#   cmake -S Examples -B examples -DCMAKE_PREFIX_PATH=<prefix> && cmake --build examples
cmake_minimum_required(VERSION 3.20)
project(OpenCLFiltersExamples C CXX)

find_package(OpenCLFilters REQUIRED)
find_package(ITK REQUIRED COMPONENTS ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF)
if(ITK_VERSION_MAJOR LESS 6)
  include("${ITK_USE_FILE}")
  set(itk ${ITK_LIBRARIES})
else()
  itk_generate_factory_registration(ImageIO)
  set(itk ITK::ITKImageIO)
endif()

foreach(example IN ITEMS Segment OwnKernel Lungs Nuclei Register)
  add_executable(${example} ${example}.cxx)
  target_link_libraries(${example} PRIVATE OpenCLFilters::OpenCLFilters ${itk})
endforeach()
