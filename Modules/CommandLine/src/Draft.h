#ifndef Draft_h
#define Draft_h

#include <filesystem>
#include <memory>
#include <vector>

namespace itkcl
{
/** A file that takes its name only when it is complete. Until then it lies in a hidden folder beside it, with any
 * companion that its format has, and a file that already has the name stays as it is. */
class Draft
{
public:
  /** Throws if the place cannot be written to. */
  explicit Draft(const std::filesystem::path & target);
  ~Draft();
  Draft(const Draft &) = delete;
  Draft & operator=(const Draft &) = delete;

  /** Its extension is in lower case. */
  std::string Path() const;
  std::string Target() const { return m_Target.string(); }

  /** Another library's message, with the target in place of the draft. */
  std::string Renamed(std::string message) const;

  /** Throws if a companion of what has been written would replace a file that is no part of the target. */
  void CheckCompanions() const;

  /** Throws if errno tells of a failed write. Several of ITK's writers ignore one, so clear errno before they run. */
  void CheckDisk() const;

  /** Throws unless twice these bytes can be written. ITK's PNG, JPEG and DICOM writers crash when the disk is full. */
  void CheckRoom(std::size_t pixelBytes) const;

  /** Removes what has been written so far. */
  void Clear() const;

  /** A format of two files cannot be replaced in one step. Its old files are first moved into the hidden folder, so
   * that a kill leaves the name free, and never one's header over the other's pixels. */
  void Commit() const;

private:
  /** For each file written, that file and its final name. The target comes last. */
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> Moves() const;

  std::filesystem::path m_Target;
  std::filesystem::path m_Folder;
  mutable bool m_HoldsOldFiles = false;
};

/** Null for an empty path. */
std::unique_ptr<Draft> DraftOf(const std::string & path);
} // namespace itkcl

#endif
