# The plug-in that ITK loads from ITK_AUTOLOAD_PATH. ITK opens every library in that folder, so it has one of its own.

add_library(plugin MODULE Plugin.cxx)
itkcl_configure_target(plugin)
itkcl_relocatable(plugin "${CMAKE_INSTALL_FULL_LIBDIR}/itkcl")
target_include_directories(plugin PRIVATE .)
target_link_libraries(plugin PRIVATE OpenCLFilters)
set_target_properties(plugin PROPERTIES OUTPUT_NAME OpenCLFiltersPlugin EXPORT_COMPILE_COMMANDS OFF
  LIBRARY_OUTPUT_DIRECTORY "${OpenCLFilters_BINARY_DIR}/lib/itkcl")
target_compile_options(plugin PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O2>)
# GCC's optimiser sees overruns in branches of ITK's operators that are never taken.
target_compile_options(plugin PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # ITK closes its plug-ins at exit, when a program's static filters may still be alive.
  target_link_options(plugin PRIVATE -Wl,-z,nodelete)
endif()
if(NOT OpenCLFilters_BUILD_PLUGIN)
  set_target_properties(plugin PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# One translation unit per image type, so that they compile in parallel and in little memory.
foreach(pixel IN ITEMS "unsigned char" short "unsigned short" float)
  foreach(dimension IN ITEMS 2 3)
    string(MAKE_C_IDENTIFIER "${pixel} ${dimension}" name)
    file(CONFIGURE OUTPUT ${name}.cxx CONTENT "#include \"CommonFilters.h\"
const bool added_${name} = itk::ocl::detail::AddToPlugin<${pixel}, ${dimension}>();
")
    target_sources(plugin PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.cxx")
  endforeach()
endforeach()

install(TARGETS plugin DESTINATION "${CMAKE_INSTALL_LIBDIR}/itkcl" OPTIONAL)
