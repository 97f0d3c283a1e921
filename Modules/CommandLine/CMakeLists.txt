# itkcl. It is the only part that links ITK's IO.

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# ITK's use file registers the image and transform formats found here, in this folder alone.
set(formats BMP BioRad Bruker GDCM GE GIPL HDF5 JPEG JPEG2000 LSM MINC MRC Meta NIFTI NRRD PNG Stimulate TIFF VTK)
list(APPEND formats TransformHDF5 TransformInsightLegacy TransformMatlab TransformMINC)
list(TRANSFORM formats PREPEND ITKIO)
find_package(ITK REQUIRED COMPONENTS ITKCommon)
set(io_modules "")
foreach(module IN LISTS formats)
  if(module IN_LIST ITK_MODULES_ENABLED)
    list(APPEND io_modules ${module})
  endif()
endforeach()
find_package(ITK REQUIRED COMPONENTS ITKIOGDCM ITKIOPNG ITKIOTransformBase ITKZLIB ${io_modules})
include("${ITK_USE_FILE}")

file(GLOB sources CONFIGURE_DEPENDS src/*.cxx)
add_executable(itkcl ${sources})
itkcl_configure_target(itkcl)
itkcl_use_itk(itkcl PRIVATE ITKIOGDCM ITKIOPNG ITKIOTransformBase ITKZLIB ${io_modules})
target_compile_definitions(itkcl PRIVATE ITKCL_VERSION="${PROJECT_VERSION}")
target_compile_options(itkcl PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_link_libraries(itkcl PRIVATE OpenCLFilters CLI11::CLI11 nlohmann_json::nlohmann_json)
itkcl_precompile(itkcl <filesystem> <fstream> <itkImageToImageFilter.h> <itkVectorImage.h> <itkImageIOBase.h>)

file(RELATIVE_PATH library_path "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(itkcl PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${library_path}")
install(TARGETS itkcl)
