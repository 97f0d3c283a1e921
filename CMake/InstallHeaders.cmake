# Part of the installation: puts those of `headers` into `destination` that declare a public name, and what they include.
# It runs this late because a changed #include does not make CMake configure again.
cmake_policy(VERSION 3.20)

set(pending "")
foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  set(path_of_${name} "${header}")
  file(STRINGS "${header}" declares_public_names REGEX "^inline namespace ")
  if(declares_public_names)
    list(APPEND pending "${name}")
  endif()
endforeach()

set(needed "")
while(pending)
  list(POP_FRONT pending name)
  if(DEFINED path_of_${name} AND NOT "${path_of_${name}}" IN_LIST needed)
    list(APPEND needed "${path_of_${name}}")
    file(STRINGS "${path_of_${name}}" includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
    list(APPEND pending ${includes})
  endif()
endwhile()

if(NOT IS_ABSOLUTE "${destination}")
  set(destination "${CMAKE_INSTALL_PREFIX}/${destination}")
endif()
file(INSTALL ${needed} DESTINATION "${destination}")
