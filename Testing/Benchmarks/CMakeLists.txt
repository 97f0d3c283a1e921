# No IO and no GoogleTest, so that the program is small enough to copy to another machine.
add_library(BenchmarkInputs STATIC Inputs.cxx)
itkcl_configure_target(BenchmarkInputs)
target_link_libraries(BenchmarkInputs PUBLIC Pictures)

file(GLOB rows CONFIGURE_DEPENDS *Rows.cxx)
add_executable(itkcl-benchmark Benchmark.cxx Result.cxx ${rows})
itkcl_configure_target(itkcl-benchmark)
# ITK's CPU filters are a peer here, so they get the optimisation of Debian's own build.
target_compile_options(itkcl-benchmark PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O2>)
# GCC warns of a third axis in ITK's 2D operators, on a path that is never taken.
target_compile_options(itkcl-benchmark PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
itkcl_precompile(itkcl-benchmark <random> <itkImageToImageFilter.h> <itkVectorImage.h> <itkConstNeighborhoodIterator.h>)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(itkcl-benchmark PRIVATE BenchmarkInputs CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(itkcl-benchmark-large LargeVolume.cxx)
itkcl_configure_target(itkcl-benchmark-large)
target_link_libraries(itkcl-benchmark-large PRIVATE BenchmarkInputs)

add_executable(itkcl-benchmark-registration Registration.cxx)
itkcl_configure_target(itkcl-benchmark-registration)
target_compile_options(itkcl-benchmark-registration PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O2>)
target_link_libraries(itkcl-benchmark-registration PRIVATE BenchmarkInputs)
