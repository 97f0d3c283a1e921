#ifndef itkOpenCLBinaryCache_h
#define itkOpenCLBinaryCache_h

#include <optional>
#include <string>

// Compiled programs on disk, in ITKCL_CACHE_DIR or the user's cache folder. The cache is disposable: whatever goes
// wrong here means a compile, never an error. A key is all that the binary depends on.
namespace itk::ocl::detail
{
/** False if there is no folder for it, or ITKCL_CACHE_DIR is "none". */
bool HasBinaryCache();

/** No value if the entry is missing, damaged or for another key. */
std::optional<std::string> LoadBinary(const std::string & key);

void StoreBinary(const std::string & key, const std::string & binary);
} // namespace itk::ocl::detail

#endif
