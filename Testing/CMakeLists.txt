# Each folder of *Test.cxx files is one test program, named after the folder: Filtering/Smoothing gives SmoothingTests.

if(NOT google_test)
  find_package(GTest REQUIRED)
  set(google_test GTest::gtest)
endif()

# Tests spend their time in the compiler, so they are optimised only enough for ITK's CPU filters.
function(itkcl_configure_test target)
  itkcl_configure_target(${target})
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
endfunction()

# What tests and benchmarks share. It has no IO and no GoogleTest.
add_library(Pictures STATIC Support/Chain.cxx Support/Picture.cxx)
itkcl_configure_target(Pictures)
target_include_directories(Pictures PUBLIC Support)
set_target_properties(Pictures PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(Pictures PUBLIC OpenCLFilters)

add_library(TestSupport STATIC Support/Fixture.cxx Support/Parity.cxx Support/RealImages.cxx)
itkcl_configure_test(TestSupport)
itkcl_use_itk(TestSupport PUBLIC ITKIOMeta ITKIONIFTI)
target_link_libraries(TestSupport PUBLIC Pictures ${google_test} ${CMAKE_DL_LIBS})
itkcl_precompile(TestSupport <gtest/gtest.h> <random> <itkImageToImageFilter.h> <itkVectorImage.h>
  <itkConstNeighborhoodIterator.h> <itkImageRegionIterator.h> <itkImageScanlineIterator.h>)

set(parity_record "${CMAKE_CURRENT_BINARY_DIR}/parity-record")
add_test(NAME ClearParityRecord COMMAND "${CMAKE_COMMAND}" -E rm -rf "${parity_record}")
set_tests_properties(ClearParityRecord PROPERTIES FIXTURES_SETUP EmptyRecord)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *Test.cxx)
set(test_programs "")
foreach(source IN LISTS test_sources)
  get_filename_component(folder "${source}" DIRECTORY)
  get_filename_component(folder "${folder}" NAME)
  set(program ${folder}Tests)
  if(NOT TARGET ${program})
    add_executable(${program})
    itkcl_configure_test(${program})
    target_link_libraries(${program} PRIVATE TestSupport)
    target_precompile_headers(${program} REUSE_FROM TestSupport)
    target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
    add_test(NAME ${folder} COMMAND ${program})
    set_tests_properties(${folder} PROPERTIES
      ENVIRONMENT "GTEST_BRIEF=1;ITKCL_TEST_RECORD=${parity_record}" FIXTURES_REQUIRED EmptyRecord TIMEOUT 3000)
    list(APPEND test_programs ${folder})
  endif()
  target_sources(${program} PRIVATE "${source}")
endforeach()

# It instantiates every filter, and runs none.
set_source_files_properties(Factory/TableTest.cxx PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

file(GLOB entries CONFIGURE_DEPENDS Entries/*.cxx)
add_library(Entries OBJECT ${entries})
itkcl_configure_test(Entries)
target_include_directories(Entries PUBLIC Entries)
target_link_libraries(CatalogueTests PRIVATE Entries)

# The code that is fuzzed is not exported, so its sources are compiled in. Trust/test_checkers.py builds the fuzzer.
add_library(FuzzTargets STATIC
  Fuzz/FuzzTargets.cxx Fuzz/Fuzzer.cxx ../Modules/CommandLine/src/Steps.cxx ../Modules/Core/src/Programs/itkOpenCLBinaryCache.cxx)
itkcl_configure_test(FuzzTargets)
target_include_directories(FuzzTargets PUBLIC Fuzz PRIVATE ../Modules/CommandLine/src ../Modules/Core/src/Programs)
target_link_libraries(FuzzTargets PUBLIC OpenCLFilters)

target_sources(TrustTests PRIVATE Trust/FaultyDriver.cxx)
target_link_libraries(TrustTests PRIVATE Entries FuzzTargets)
set_source_files_properties(Trust/FindingsTest.cxx PROPERTIES
  COMPILE_DEFINITIONS "ITKCL_FINDINGS=\"${CMAKE_CURRENT_SOURCE_DIR}/Fuzz/findings\"")

add_subdirectory(Programs)
if(is_stand_alone)
  add_subdirectory(Benchmarks)
endif()

# Runs after the programs that fill the record.
add_test(NAME EveryFilterHasAParityTest COMMAND Probe parity "${parity_record}")
set_tests_properties(EveryFilterHasAParityTest PROPERTIES DEPENDS "${test_programs}")

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS OpenCLFilters)
