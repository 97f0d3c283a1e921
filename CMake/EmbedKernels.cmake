# A script: writes the source file OUTPUT, which holds the kernel files that the file LIST names.
# They go in as bytes, because some compilers limit the length of a string literal.

set(arrays "")
set(entries "")
file(READ "${LIST}" files)
string(STRIP "${files}" files)
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME)
  string(MAKE_C_IDENTIFIER "${name}" identifier)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND arrays "const char ${identifier}[] = { ${bytes} };\n")
  string(APPEND entries "  if (name == \"${name}\") return { ${identifier}, sizeof(${identifier}) };\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"itkOpenCLEmbeddedSources.h\"
namespace
{
${arrays}}
std::string_view itk::ocl::detail::EmbeddedSource(std::string_view name)
{
${entries}  return {};
}
")
