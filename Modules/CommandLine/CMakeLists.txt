# itkcl.

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cxx)
add_executable(itkcl ${sources})
itkcl_configure_target(itkcl)
itkcl_unite(itkcl)
target_include_directories(itkcl PRIVATE src src/Process)
target_compile_definitions(itkcl PRIVATE ITKCL_VERSION="${PROJECT_VERSION}")
target_compile_options(itkcl PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_link_libraries(itkcl PRIVATE itkcl-io CLI11::CLI11 nlohmann_json::nlohmann_json)
itkcl_precompile(itkcl <filesystem> <fstream> <itkImageToImageFilter.h> <itkVectorImage.h>)
if(WIN32)
  target_sources(itkcl PRIVATE "${PROJECT_SOURCE_DIR}/CMake/Manifest.rc")
  target_link_options(itkcl PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
endif()

itkcl_relocatable(itkcl "${CMAKE_INSTALL_FULL_BINDIR}")
install(TARGETS itkcl)
