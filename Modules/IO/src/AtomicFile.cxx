#include "AtomicFile.h"

#include "Formats.h"

#include <cerrno>
#include <fstream>
#include <map>
#include <mutex>
#include <random>
#include <set>

namespace itkcl
{
namespace
{
/** The scratch folders of the process. It is never destroyed, because another thread may use it during exit. */
struct Registry
{
  static Registry & Get()
  {
    static auto * const registry = new Registry;
    return *registry;
  }

  std::recursive_mutex Mutex;
  std::set<fs::path> Folders;
};

/** Also a link to a file that does not exist yet. */
fs::path Followed(fs::path path)
{
  constexpr int mostLinks = 40;
  for (int link = 0; fs::is_symlink(path); ++link)
  {
    if (link == mostLinks)
    {
      throw fs::filesystem_error("", std::make_error_code(std::errc::too_many_symbolic_link_levels));
    }
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}
} // namespace

ScratchFolder::ScratchFolder(const fs::path & parent)
  : m_Path(fs::absolute(parent / Text(".itkcl-", std::random_device()())))
{
  const std::lock_guard lock(Registry::Get().Mutex);
  if (!fs::create_directory(m_Path))
  {
    throw fs::filesystem_error("", std::make_error_code(std::errc::file_exists));
  }
  Registry::Get().Folders.insert(m_Path);
  std::error_code ignored;
  fs::permissions(m_Path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
}

ScratchFolder::~ScratchFolder()
{
  const std::lock_guard lock(Registry::Get().Mutex);
  if (std::error_code ignored; Registry::Get().Folders.erase(m_Path) > 0)
  {
    fs::remove_all(m_Path, ignored);
  }
}

void ScratchFolder::Keep() const
{
  const std::lock_guard lock(Registry::Get().Mutex);
  Registry::Get().Folders.erase(m_Path);
}

void ScratchFolder::RemoveAll(const std::function<void()> & exit)
{
  const std::lock_guard lock(Registry::Get().Mutex);
  for (const fs::path & folder : Registry::Get().Folders)
  {
    // A writer may add a file meanwhile.
    std::error_code error;
    for (int attempt = 0; attempt < 10 && fs::exists(folder, error); ++attempt)
    {
      fs::remove_all(folder, error);
    }
  }
  exit();
}

AtomicFile::AtomicFile(const fs::path & target)
  : m_Target(target)
{
  const std::string start = Text("Cannot write ", target.string(), ": ");
  std::error_code ignored;
  if (!target.has_filename() || fs::is_directory(target, ignored))
  {
    Refuse(start, "it is a folder.");
  }
  if (fs::is_other(target, ignored))
  {
    Refuse(start, "it is not a regular file.");
  }
  try
  {
    m_Place = Followed(target);
    m_Folder = std::make_unique<ScratchFolder>(m_Place.parent_path());
  }
  catch (const fs::filesystem_error & error)
  {
    Refuse(start, error.code().message(), ".");
  }
}

std::string AtomicFile::Path() const
{
  // A header names its companion, which is to lie beside the true file. But the link's name chooses the format.
  const fs::path & named = ExtensionOf(m_Place) == ExtensionOf(m_Target) ? m_Place : m_Target;
  return (m_Folder->Path() / WithLowercaseExtension(named.filename())).string();
}

std::string AtomicFile::Renamed(std::string message) const
{
  const std::string hidden = (m_Folder->Path() / "").string();
  for (std::size_t at = 0; (at = message.find(hidden)) != std::string::npos;)
  {
    message.erase(at, hidden.size());
  }
  return message;
}

std::vector<std::pair<fs::path, fs::path>> AtomicFile::Moves() const
{
  // NIfTI's library looks for a pair's other file in the case of the one that it is given.
  const std::map<fs::path, fs::path> partners{ { ".HDR", ".IMG" }, { ".IMG", ".HDR" } };
  const auto partner = partners.find(m_Place.extension());
  std::vector<std::pair<fs::path, fs::path>> moves;
  for (const auto & entry : fs::directory_iterator(m_Folder->Path()))
  {
    if (fs::path name = entry.path().filename(); entry.path() != this->Path())
    {
      moves.emplace_back(
        entry,
        Followed(m_Place.parent_path() / (partner != partners.end() ? name.replace_extension(partner->second) : name)));
    }
  }
  moves.emplace_back(this->Path(), m_Place);
  return moves;
}

void AtomicFile::CheckCompanions() const
{
  for (const auto & move : this->Moves())
  {
    if (!fs::exists(m_Place) && fs::exists(move.second))
    {
      Refuse("Cannot write ",
             m_Target.string(),
             ": it would replace ",
             move.second.string(),
             ", which may belong to another image. Remove that, or choose another name.");
    }
  }
}

void AtomicFile::CheckRoom(std::size_t bytes) const
{
  const std::vector<char> zeros(std::size_t{ 1 } << 16);
  errno = 0;
  std::ofstream stream(this->Path(), std::ios::binary);
  for (std::size_t written = 0; stream && written < bytes + bytes / 2 + zeros.size() / 2; written += zeros.size())
  {
    stream.write(zeros.data(), static_cast<std::streamsize>(zeros.size())).flush();
  }
  stream.close();
  CheckDisk();
  this->Clear();
}

void AtomicFile::Clear() const
{
  for (const auto & entry : std::vector(fs::directory_iterator(m_Folder->Path()), {}))
  {
    fs::remove(entry);
  }
}

void AtomicFile::Commit(const std::vector<const AtomicFile *> & files)
{
  const std::lock_guard lock(Registry::Get().Mutex);
  for (const AtomicFile * file : files)
  {
    file != nullptr ? file->Rename() : void();
  }
}

void AtomicFile::Rename() const
{
  auto moves = this->Moves();
  const bool hasCompanions = moves.size() > 1;
  const fs::path previous = m_Folder->Path() / "previous";
  std::error_code error;
  for (const auto & [file, name] : std::vector(moves))
  {
    if (fs::is_regular_file(name, error))
    {
      // Windows has only a mark for read-only, and would neither replace such a file nor remove the new one.
#ifndef _WIN32
      fs::permissions(file, fs::status(name).permissions(), error);
#endif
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
      error ? m_Folder->Keep() : void();
      Refuse(message, error ? Text(" The old files are in ", previous.string(), ".") : "");
    }
  }
}

std::unique_ptr<AtomicFile> AtomicFileAt(const std::string & path)
{
  return path.empty() ? nullptr : std::make_unique<AtomicFile>(path);
}

void CheckDisk()
{
  const int code = errno;
  const std::set<int> failures{ ENOSPC,
                                EFBIG,
#ifdef EDQUOT
                                EDQUOT,
#endif
                                EIO };
  if (failures.count(code) > 0)
  {
    throw fs::filesystem_error("", std::error_code(code, std::generic_category()));
  }
}

fs::path WithLowercaseExtension(const fs::path & path)
{
  const std::string name = path.string();
  const std::string extension = ExtensionOf(path);
  return name.substr(0, name.size() - extension.size()) + extension;
}
} // namespace itkcl
