#ifndef AtomicFile_h
#define AtomicFile_h

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

namespace itkcl
{
/** A hidden folder that lasts as long as this does. */
class ScratchFolder
{
public:
  /** Throws a filesystem_error if the parent cannot be written to. */
  explicit ScratchFolder(const std::filesystem::path & parent = std::filesystem::temp_directory_path());
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder & operator=(const ScratchFolder &) = delete;

  const std::filesystem::path & Path() const { return m_Path; }

  /** From now on it is never removed. */
  void Keep() const;

  /** For a process that ends at once: removes all such folders and calls `exit`, before any thread can make another.
   * A commit that has begun is finished first. */
  static void RemoveAll(const std::function<void()> & exit);

private:
  std::filesystem::path m_Path;
};

/** A file that takes its name only when it is complete. Until then it lies in a hidden folder beside it, with any
 * companion that its format has, and a file that already has the name stays as it is. A symbolic link is followed. */
class AtomicFile
{
public:
  /** Throws if the place cannot be written to. */
  explicit AtomicFile(const std::filesystem::path & target);

  /** Its extension is in lower case. */
  std::string Path() const;
  std::string Target() const { return m_Target.string(); }

  /** Another library's message, with the target in place of the hidden file. */
  std::string Renamed(std::string message) const;

  /** Throws if a companion of what has been written would replace a file that is no part of the target. */
  void CheckCompanions() const;

  /** Throws unless somewhat more than these bytes can be written. Several of ITK's writers crash on a full disk. */
  void CheckRoom(std::size_t bytes) const;

  /** Removes what has been written so far. */
  void Clear() const;

  /** Gives files their names, in order. Null ones are passed over. A format of two files cannot be replaced in one
   * step. Its old files are first moved into the hidden folder, so that a kill leaves the name free, and never one's
   * header over the other's pixels. */
  static void Commit(const std::vector<const AtomicFile *> & files);

private:
  /** For each file written, that file and its final name. The target comes last. */
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> Moves() const;
  void Rename() const;

  std::filesystem::path m_Target;

  /** What the target links to, or else the target. */
  std::filesystem::path m_Place;
  std::unique_ptr<ScratchFolder> m_Folder;
};

/** Null for an empty path. */
std::unique_ptr<AtomicFile> AtomicFileAt(const std::string & path);

/** Throws if errno tells of a failed write. Several of ITK's writers ignore one, so clear errno before they run. */
void CheckDisk();

/** The path with its extension, and one before ".gz", in lower case: the only form that all of ITK's IOs know. */
std::filesystem::path WithLowercaseExtension(const std::filesystem::path & path);
} // namespace itkcl

#endif
