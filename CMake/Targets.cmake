# What the project's targets have in common.

# Gives a target the language level, warnings and output folders of the project.
function(itkcl_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  # ITK, or a project that has fetched this one, may have chosen the folders.
  if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set_target_properties(${target} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin"
      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib"
      ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off
      $<$<BOOL:${OpenCLFilters_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  # The filters' templates need more sections than an ordinary object file of Windows has, in users' programs too.
  if(MSVC)
    target_compile_options(${target} PUBLIC /bigobj PRIVATE /utf-8)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_NONSTDC_NO_WARNINGS _CRT_SECURE_NO_WARNINGS)
  elseif(MINGW)
    target_compile_options(${target} PUBLIC -Wa,-mbig-obj)
  endif()
endfunction()

# Precompiles other libraries' headers in a way that ccache can cache. GCC's precompiled file differs from build tree to
# build tree, so ccache is given a stand-in for its checksum (pch_external_checksum).
function(itkcl_precompile target)
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.gch.sum"
    "${ARGN} ${ITK_DIR} ${GTest_VERSION} ${CMAKE_CXX_COMPILER_VERSION}\n")
  target_precompile_headers(${target} PRIVATE ${ARGN})
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endfunction()

# Compiles the sources of each folder as one unit, because most of the time goes on ITK's headers and templates. So two
# files of a folder must not define the same name.
function(itkcl_unite target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder "${source}" DIRECTORY)
    string(REGEX REPLACE "/src$" "" folder "${folder}")
    get_filename_component(folder "${folder}" NAME)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Finds ITK modules and gives their headers and libraries to a target. ITK 5's imported targets do not carry them.
function(itkcl_use_itk target scope)
  if(CMAKE_PROJECT_NAME STREQUAL "ITK")
    itk_module_config(ITK ${ARGN})
  else()
    find_package(ITK REQUIRED COMPONENTS ${ARGN})
  endif()
  target_include_directories(${target} SYSTEM ${scope} "$<BUILD_INTERFACE:${ITK_INCLUDE_DIRS}>")
  foreach(library IN LISTS ITK_LIBRARIES ITK_INTERFACE_LIBRARIES)
    target_link_libraries(${target} ${scope} "$<BUILD_INTERFACE:${library}>")
  endforeach()
endfunction()

# Lets a target that is installed in `folder` find the library wherever the installation is moved to.
function(itkcl_relocatable target folder)
  file(RELATIVE_PATH path "${folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${path}" INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
