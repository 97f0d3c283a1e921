# Image and transform files, for itkcl and the Python package. It is the only part that links ITK's IO.

find_package(nlohmann_json REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_path(NIFTI2_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI2_LIBRARY nifti2 REQUIRED)
mark_as_advanced(NIFTI2_INCLUDE_DIR NIFTI2_LIBRARY)

# ITK's use file registers the image and transform formats found here, in this folder alone. Its NIfTI library must
# not be linked, because that has the same names as the one for version 2.
set(formats BMP BioRad Bruker GE GIPL HDF5 JPEG2000 MINC MRC Stimulate VTK)
list(APPEND formats TransformHDF5 TransformInsightLegacy TransformMatlab TransformMINC)
list(TRANSFORM formats PREPEND ITKIO)
find_package(ITK REQUIRED COMPONENTS ITKCommon)
set(io_modules ITKExpat ITKGDCM ITKIOGDCM ITKIOJPEG ITKIOMeta ITKIONRRD ITKIOPNG ITKIOTransformBase ITKJPEG ITKPNG ITKZLIB)
foreach(module IN LISTS formats)
  if(module IN_LIST ITK_MODULES_ENABLED)
    list(APPEND io_modules ${module})
  endif()
endforeach()
find_package(ITK REQUIRED COMPONENTS ${io_modules})
include("${ITK_USE_FILE}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cxx)
add_library(itkcl-io STATIC ${sources})
itkcl_configure_target(itkcl-io)
itkcl_unite(itkcl-io)
set_target_properties(itkcl-io PROPERTIES POSITION_INDEPENDENT_CODE ON)
itkcl_use_itk(itkcl-io PRIVATE ${io_modules})
target_include_directories(itkcl-io PUBLIC include PRIVATE src)
target_include_directories(itkcl-io SYSTEM PRIVATE "${NIFTI2_INCLUDE_DIR}")
target_compile_options(itkcl-io PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_link_libraries(itkcl-io PUBLIC OpenCLFilters PRIVATE nlohmann_json::nlohmann_json TIFF::TIFF "${NIFTI2_LIBRARY}")
set_source_files_properties(src/Gzip/HuffmanBlock.cxx src/Gzip/RunMatches.cxx PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O3>)
# GCC warns of code in GDCM's templates.
set_source_files_properties(src/Dicom/DicomFile.cxx PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>)
itkcl_precompile(itkcl-io <filesystem> <fstream> <future> <regex> <itkImageIOBase.h> <itkMultiThreaderBase.h>)

option(OpenCLFilters_USE_ISAL "Pack and unpack files with ISA-L, if it is installed, and not with zlib" ON)
find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h)
find_library(ISAL_LIBRARY isal)
mark_as_advanced(ISAL_INCLUDE_DIR ISAL_LIBRARY)
if(OpenCLFilters_USE_ISAL AND ISAL_INCLUDE_DIR AND ISAL_LIBRARY)
  target_compile_definitions(itkcl-io PRIVATE ITKCL_HAS_ISAL)
  target_include_directories(itkcl-io SYSTEM PRIVATE "${ISAL_INCLUDE_DIR}")
  target_link_libraries(itkcl-io PRIVATE "${ISAL_LIBRARY}")
endif()
