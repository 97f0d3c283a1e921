# ITK looks for a module's tests in this folder.
cmake_minimum_required(VERSION 3.20)
# Outside its tree ITK comes here too early, and ItkModule.cmake comes again.
if(NOT TARGET OpenCLFilters)
  return()
endif()
itk_module_test()
set(google_test GTest::gtest)
if(ITK_VERSION_MAJOR LESS 6)
  set(google_test GTest::GTest)
endif()
add_subdirectory(../Testing Testing)
