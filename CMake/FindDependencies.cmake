# The library's dependencies besides ITK. Its consumers run this too.
function(_openclfilters_find_dependencies)
  # ITK has a FindOpenCL.cmake that makes no target, and would hide CMake's own.
  set(CMAKE_MODULE_PATH "")
  find_package(OpenCL REQUIRED QUIET)
  find_package(Threads REQUIRED QUIET)
endfunction()
_openclfilters_find_dependencies()
