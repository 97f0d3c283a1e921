# ITK looks for a module's tests in this folder.
cmake_minimum_required(VERSION 3.20)
itk_module_test()
set(google_test GTest::GTest)
add_subdirectory(../Testing Testing)
