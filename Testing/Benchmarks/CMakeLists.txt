# No IO and no GoogleTest, so that the programs are small enough to copy to another machine.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
add_library(Benchmark OBJECT Benchmark.cxx Result.cxx CopyRows.cxx)
add_library(BenchmarkInputs STATIC Inputs.cxx)
target_include_directories(BenchmarkInputs PUBLIC .)
target_link_libraries(BenchmarkInputs PUBLIC Pictures)
target_link_libraries(Benchmark PUBLIC BenchmarkInputs CLI11::CLI11 nlohmann_json::nlohmann_json)

# The rows take many minutes to compile, so only the one that the tests need is built with everything else.
add_executable(itkcl-benchmark-small $<TARGET_OBJECTS:Benchmark>)
add_library(itkcl-rows OBJECT EXCLUDE_FROM_ALL FilteringRows.cxx SegmentationRows.cxx)
add_executable(itkcl-benchmark EXCLUDE_FROM_ALL $<TARGET_OBJECTS:Benchmark> $<TARGET_OBJECTS:itkcl-rows>)
add_executable(itkcl-benchmark-all EXCLUDE_FROM_ALL $<TARGET_OBJECTS:Benchmark> $<TARGET_OBJECTS:itkcl-rows> ${example_rows})
add_executable(itkcl-benchmark-large EXCLUDE_FROM_ALL LargeVolume.cxx)
add_executable(itkcl-benchmark-registration EXCLUDE_FROM_ALL Registration.cxx)
add_executable(itkcl-benchmark-syn EXCLUDE_FROM_ALL SyN.cxx)

get_property(targets DIRECTORY PROPERTY BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
  itkcl_configure_target(${target})
  # ITK's CPU filters are a peer here, so they get the optimisation of Debian's own build. GCC then warns of a third
  # axis in ITK's 2D operators, on a path that is never taken.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O2> $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
  if(target MATCHES "^itkcl")
    target_link_libraries(${target} PRIVATE BenchmarkInputs)
  endif()
endforeach()
