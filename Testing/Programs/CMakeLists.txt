# Programs and libraries for the tests that need a process of their own, and code that must not compile.

add_library(MockDriver MODULE MockDriver.cxx)
itkcl_configure_test(MockDriver)
target_include_directories(MockDriver PRIVATE ${OpenCL_INCLUDE_DIR})
# The driver's functions must call each other, not the loader's of the same names.
target_link_options(MockDriver PRIVATE -Wl,-Bsymbolic)

add_library(StaticFilter SHARED StaticFilter.cxx)
itkcl_configure_test(StaticFilter)
target_link_libraries(StaticFilter PUBLIC Pictures)

add_executable(Probe Probe.cxx)
itkcl_configure_test(Probe)
target_link_libraries(Probe PRIVATE StaticFilter ${CMAKE_DL_LIBS})

foreach(program IN ITEMS EveryKernel EveryResult)
  add_executable(${program} ${program}.cxx)
  itkcl_configure_test(${program})
  target_link_libraries(${program} PRIVATE Pictures)
endforeach()

add_library(MustCompile OBJECT MustNotCompile.cxx)
itkcl_configure_test(MustCompile)
target_link_libraries(MustCompile PRIVATE OpenCLFilters)

function(itkcl_must_not_compile mistake message)
  add_test(NAME MustNotCompile.${mistake}
    COMMAND "${CMAKE_CXX_COMPILER}" -std=c++17 -fsyntax-only -D${mistake}
      "-I$<JOIN:$<TARGET_PROPERTY:MustCompile,INCLUDE_DIRECTORIES>,;-I>" "${CMAKE_CURRENT_SOURCE_DIR}/MustNotCompile.cxx"
    COMMAND_EXPAND_LISTS)
  set_tests_properties(MustNotCompile.${mistake} PROPERTIES PASS_REGULAR_EXPRESSION "static.assert.*${message}")
endfunction()
itkcl_must_not_compile(ZERO_GROUP_SIZE "A work-group size cannot be zero")
itkcl_must_not_compile(FOUR_GROUP_SIZES "A work-group size has one, two or three values")
itkcl_must_not_compile(UNSUPPORTED_PIXEL "This type has no OpenCL equivalent")
itkcl_must_not_compile(OVERRIDDEN_CANNY "does not derive from ITK")

if(NOT is_top_level)
  return()
endif()

# Package/test_examples.py builds the examples against the installed package. This target tells the linter of them.
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/Examples/*.cxx")
add_library(CheckedExamples OBJECT EXCLUDE_FROM_ALL ${examples})
itkcl_configure_target(CheckedExamples)
target_link_libraries(CheckedExamples PRIVATE OpenCLFilters)
itkcl_use_itk(CheckedExamples PRIVATE ITKIOImageBase)

add_library(FaultyRename MODULE FaultyRename.cxx)
itkcl_configure_test(FaultyRename)
target_link_libraries(FaultyRename PRIVATE ${CMAKE_DL_LIBS})

# The plug-in for one image type, which builds in a fraction of the time, and a program to load it.
set(plugin_sources "${PROJECT_SOURCE_DIR}/Modules/Factory/plugin")
add_library(SmallPlugin MODULE SmallPlugin.cxx "${plugin_sources}/Plugin.cxx")
itkcl_configure_target(SmallPlugin)
target_compile_options(SmallPlugin PRIVATE -O0)
target_include_directories(SmallPlugin PRIVATE "${plugin_sources}")
target_link_libraries(SmallPlugin PRIVATE OpenCLFilters)
target_link_options(SmallPlugin PRIVATE "$<TARGET_PROPERTY:plugin,LINK_OPTIONS>")
set_target_properties(SmallPlugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/small-plugin")
add_executable(PlainItk PlainItk.cxx)
itkcl_configure_test(PlainItk)
itkcl_use_itk(PlainItk PRIVATE ITKSmoothing)
