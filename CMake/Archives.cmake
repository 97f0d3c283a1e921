# What cpack makes: a relocatable archive and, on Debian and its relatives, a package. Neither holds ITK.

set(CPACK_PACKAGE_NAME itk-opencl-filters)
set(CPACK_PACKAGE_VENDOR "The ITKOpenCLFilters project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "ITK's filters on OpenCL devices")
set(CPACK_PACKAGE_DESCRIPTION "The OpenCLFilters library with its headers and CMake package, and the itkcl command.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)

find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(DPKG_SHLIBDEPS)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # The headers and the CMake package need the first three, and no filter runs without a driver.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libinsighttoolkit5-dev, libfftw3-dev, ocl-icd-opencl-dev, pocl-opencl-icd | opencl-icd")
endif()
include(CPack)
