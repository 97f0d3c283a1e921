#include "Draft.h"

#include "ImageFormats.h"
#include "itkOpenCLText.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <vector>

namespace itkcl
{
namespace fs = std::filesystem;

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
  if (!m_HoldsOldFiles)
  {
    fs::remove_all(m_Folder, ignored);
  }
}

std::string Draft::Path() const
{
  return (m_Folder / WithLowercaseExtension(m_Target.filename())).string();
}

std::string Draft::Renamed(std::string message) const
{
  const std::string hidden = (m_Folder.filename() / "").string();
  for (std::size_t at = 0; (at = message.find(hidden)) != std::string::npos;)
  {
    message.erase(at, hidden.size());
  }
  return message;
}

std::vector<std::pair<fs::path, fs::path>> Draft::Moves() const
{
  // NIfTI's library looks for a pair's other file in the case of the one that it is given.
  const std::map<fs::path, fs::path> partners{ { ".HDR", ".IMG" }, { ".IMG", ".HDR" } };
  const auto partner = partners.find(m_Target.extension());
  std::vector<std::pair<fs::path, fs::path>> moves;
  for (const auto & entry : fs::directory_iterator(m_Folder))
  {
    fs::path name = entry.path().filename();
    if (name != fs::path(this->Path()).filename())
    {
      moves.emplace_back(
        entry, m_Target.parent_path() / (partner != partners.end() ? name.replace_extension(partner->second) : name));
    }
  }
  moves.emplace_back(this->Path(), m_Target);
  return moves;
}

void Draft::CheckCompanions() const
{
  for (const auto & move : this->Moves())
  {
    if (!fs::exists(m_Target) && fs::exists(move.second))
    {
      throw std::runtime_error(Text("Cannot write ",
                                    m_Target.string(),
                                    ": it would replace ",
                                    move.second.string(),
                                    ", which may belong to another image. Remove that, or choose another name."));
    }
  }
}

void Draft::CheckDisk() const
{
  if (errno == ENOSPC || errno == EFBIG || errno == EDQUOT || errno == EIO)
  {
    throw std::runtime_error(Text("Cannot write ", this->Target(), ": ", std::strerror(errno), "."));
  }
}

void Draft::CheckRoom(std::size_t pixelBytes) const
{
  const std::vector<char> zeros(std::size_t{ 1 } << 16);
  errno = 0;
  std::ofstream stream(this->Path(), std::ios::binary);
  for (std::size_t chunk = 0; chunk <= 2 * pixelBytes / zeros.size(); ++chunk)
  {
    stream.write(zeros.data(), static_cast<std::streamsize>(zeros.size())).flush();
  }
  stream.close();
  this->CheckDisk();
  this->Clear();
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
  auto moves = this->Moves();
  const bool hasCompanions = moves.size() > 1;
  const fs::path previous = m_Folder / "previous";
  std::error_code error;
  for (const auto & [file, name] : std::vector(moves))
  {
    if (fs::is_regular_file(name, error))
    {
      fs::permissions(file, fs::status(name).permissions(), error);
      if (hasCompanions)
      {
        fs::create_directory(previous, error);
        moves.emplace(moves.begin(), name, previous / name.filename());
      }
    }
  }
  for (auto move = moves.begin(); move != moves.end(); ++move)
  {
    fs::rename(move->first, move->second, error);
    if (error)
    {
      const std::string message = Text("Cannot write ", m_Target.string(), ": ", error.message(), ".");
      for (error.clear(); !error && move != moves.begin();)
      {
        --move;
        fs::rename(move->second, move->first, error);
      }
      m_HoldsOldFiles = static_cast<bool>(error);
      throw std::runtime_error(message + (error ? Text(" The old files are in ", previous.string(), ".") : ""));
    }
  }
}

std::unique_ptr<Draft> DraftOf(const std::string & path)
{
  return path.empty() ? nullptr : std::make_unique<Draft>(path);
}
} // namespace itkcl
