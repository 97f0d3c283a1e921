# The Python package. It is put together in <build>/python, where it can be imported; pip installs the same files.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(package "${PROJECT_BINARY_DIR}/python/itkcl")

file(GLOB sources CONFIGURE_DEPENDS src/*.cxx)
nanobind_add_module(itkcl-python NB_DOMAIN itkcl NB_SUPPRESS_WARNINGS ${sources})
itkcl_configure_target(itkcl-python)
itkcl_unite(itkcl-python)
# ITK's registration framework takes as long to compile as all the rest.
set_source_files_properties(src/ItkOptimizers.cxx src/ItkRegistration.cxx PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(itkcl-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>")
target_compile_definitions(itkcl-python PRIVATE ITKCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(itkcl-python PRIVATE itkcl-io)
itkcl_use_itk(itkcl-python PRIVATE ITKIOTransformBase)

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/itkcl" itkcl/*.py itkcl/py.typed)
foreach(module IN LISTS modules)
  add_custom_command(OUTPUT "${package}/${module}" DEPENDS "itkcl/${module}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/itkcl/${module}" "${package}/${module}"
    COMMENT "Copying itkcl/${module}" VERBATIM)
endforeach()
list(TRANSFORM modules PREPEND "${package}/")

add_custom_command(OUTPUT "${package}/_core.pyi" "${package}/_filters.pyi"
  COMMAND "${Python_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py" "${package}"
  DEPENDS write_stubs.py itkcl-python OpenCLFilters ${modules}
  COMMENT "Writing the Python stubs" VERBATIM)
add_custom_target(itkcl-package ALL DEPENDS "${package}/_filters.pyi")

if(SKBUILD)
  # A wheel holds no links, so the library goes in under one name, beside the extension.
  set_property(TARGET OpenCLFilters PROPERTY VERSION)
  set_property(TARGET OpenCLFilters PROPERTY SOVERSION)
  set_target_properties(itkcl itkcl-python OpenCLFilters PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>" INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS itkcl itkcl-python OpenCLFilters
    LIBRARY DESTINATION itkcl COMPONENT python
    RUNTIME DESTINATION itkcl COMPONENT python)
  install(FILES _itkcl_command.py DESTINATION . COMPONENT python)
  install(DIRECTORY "${package}" DESTINATION . COMPONENT python
    FILES_MATCHING PATTERN *.py PATTERN *.pyi PATTERN py.typed PATTERN __pycache__ EXCLUDE)
endif()
