# Each folder of *Test.cxx files is one test program, named after the folder: Filtering/Smoothing gives SmoothingTests.

if(NOT google_test)
  find_package(GTest REQUIRED)
  set(google_test GTest::gtest)
endif()

include(Families.cmake)

# Tests spend their time in the compiler, so they are optimised only enough for ITK's CPU filters.
set(OpenCLFilters_TEST_OPTIONS -O1 CACHE STRING "Compiler options for the tests alone.")
mark_as_advanced(OpenCLFilters_TEST_OPTIONS)
function(itkcl_configure_test target)
  itkcl_configure_target(${target})
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:${OpenCLFilters_TEST_OPTIONS}>")
endfunction()

# What tests and benchmarks share. It has no IO and no GoogleTest.
add_library(Pictures STATIC Support/Chain.cxx Support/Entries.cxx Support/Picture.cxx)
itkcl_configure_target(Pictures)
itkcl_unite(Pictures)
target_include_directories(Pictures PUBLIC Support "${families}")
set_target_properties(Pictures PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(Pictures PUBLIC OpenCLFilters)

add_library(TestSupport STATIC Support/Examples.cxx Support/Fixture.cxx Support/NeedsDouble.cxx
  Support/Parity.cxx Support/RealImages.cxx)
itkcl_configure_test(TestSupport)
itkcl_unite(TestSupport)
# ITK turns this on for its modules, and a header precompiled for a library would then not suit the programs.
set_target_properties(TestSupport PROPERTIES POSITION_INDEPENDENT_CODE OFF)
itkcl_use_itk(TestSupport PUBLIC ITKIOMeta ITKIONIFTI)
target_link_libraries(TestSupport PUBLIC Pictures ${google_test} ${CMAKE_DL_LIBS})
itkcl_precompile(TestSupport <gtest/gtest.h> <random> <itkImageToImageFilter.h> <itkVectorImage.h>
  <itkConstNeighborhoodIterator.h> <itkImageRegionIterator.h> <itkImageScanlineIterator.h>)

set(parity_record "${CMAKE_CURRENT_BINARY_DIR}/parity-record")
add_test(NAME ClearParityRecord COMMAND "${CMAKE_COMMAND}" -E rm -rf "${parity_record}")
set_tests_properties(ClearParityRecord PROPERTIES FIXTURES_SETUP EmptyRecord)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *Test.cxx)
set(test_programs "")
foreach(source IN LISTS test_sources example_tests)
  string(REGEX REPLACE ".*/([A-Za-z]+)(/[A-Za-z]+Test|Examples).cxx" "\\1" folder "${source}")
  set(program ${folder}Tests)
  if(NOT TARGET ${program})
    add_executable(${program})
    itkcl_configure_test(${program})
    target_link_libraries(${program} PRIVATE TestSupport)
    target_precompile_headers(${program} REUSE_FROM TestSupport)
    target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
    # One unit, so that its tests share their instantiations.
    set_target_properties(${program} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE OFF)
    add_test(NAME ${folder} COMMAND ${program})
    set_tests_properties(${folder} PROPERTIES
      ENVIRONMENT "GTEST_BRIEF=1;ITKCL_TEST_RECORD=${parity_record}" FIXTURES_REQUIRED EmptyRecord TIMEOUT 3000)
    list(APPEND test_programs ${folder})
  endif()
  target_sources(${program} PRIVATE "${source}")
endforeach()

# The code that is fuzzed is not exported, so its sources are compiled in. Trust/test_checkers.py builds the fuzzer.
add_library(FuzzTargets STATIC Fuzz/FuzzTargets.cxx Fuzz/Fuzzer.cxx ../Modules/Core/src/Programs/itkOpenCLBinaryCache.cxx)
itkcl_configure_test(FuzzTargets)
target_include_directories(FuzzTargets PUBLIC Fuzz PRIVATE ../Modules/Core/src/Programs)
target_link_libraries(FuzzTargets PUBLIC OpenCLFilters)

target_sources(TrustTests PRIVATE Trust/FaultyDriver.cxx)
target_link_libraries(TrustTests PRIVATE FuzzTargets)
set_source_files_properties(Trust/FindingsTest.cxx PROPERTIES
  COMPILE_DEFINITIONS "ITKCL_FINDINGS=\"${CMAKE_CURRENT_SOURCE_DIR}/Fuzz/findings\"")

# It registers every filter for four image types, which takes minutes to compile.
add_executable(WholeTable EXCLUDE_FROM_ALL Factory/WholeTable.cxx)
itkcl_configure_target(WholeTable)
target_compile_options(WholeTable PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_link_libraries(WholeTable PRIVATE TestSupport)

add_subdirectory(Programs)
if(is_stand_alone)
  add_subdirectory(Benchmarks)
endif()

# Runs after the programs that fill the record.
add_test(NAME EveryFilterHasAParityTest COMMAND Probe parity "${parity_record}")
set_tests_properties(EveryFilterHasAParityTest PROPERTIES DEPENDS "${test_programs}")

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS OpenCLFilters)
