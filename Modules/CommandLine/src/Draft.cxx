#include "Draft.h"

#include "itkOpenCLText.h"

#include <algorithm>
#include <random>
#include <vector>

namespace itkcl
{
namespace fs = std::filesystem;
using itk::ocl::detail::Text;

Draft::Draft(const fs::path & target)
  : m_Target(target)
  , m_Folder(target.parent_path() / Text(".itkcl-", std::random_device()()))
{
  std::error_code error;
  if (!target.has_filename() || fs::is_directory(target, error))
  {
    throw std::runtime_error(Text("Cannot write ", target.string(), ": it is a folder."));
  }
  if (fs::is_other(target, error))
  {
    throw std::runtime_error(Text("Cannot write ", target.string(), ": it is not a regular file."));
  }
  if (!fs::create_directory(m_Folder, error))
  {
    throw std::runtime_error(Text("Cannot write ", target.string(), ": ", error.message(), "."));
  }
}

Draft::~Draft()
{
  std::error_code ignored;
  fs::remove_all(m_Folder, ignored);
}

void Draft::Clear() const
{
  for (const auto & entry : std::vector(fs::directory_iterator(m_Folder), {}))
  {
    fs::remove(entry);
  }
}

void Draft::Commit() const
{
  std::vector files(fs::directory_iterator(m_Folder), {});
  // The header goes last, so that it never names pixels that are not there.
  std::partition(files.begin(),
                 files.end(),
                 [&](const fs::directory_entry & entry) { return entry.path().filename() != m_Target.filename(); });
  for (const auto & entry : files)
  {
    const fs::path target = m_Target.parent_path() / entry.path().filename();
    std::error_code error;
    if (fs::is_regular_file(target, error))
    {
      fs::permissions(entry, fs::status(target).permissions(), error);
    }
    fs::rename(entry, target, error);
    if (error)
    {
      throw std::runtime_error(Text("Cannot write ", target.string(), ": ", error.message(), "."));
    }
  }
}
} // namespace itkcl
