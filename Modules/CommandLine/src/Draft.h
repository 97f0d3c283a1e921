#ifndef Draft_h
#define Draft_h

#include <filesystem>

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

  std::string Path() const { return (m_Folder / m_Target.filename()).string(); }
  std::string Target() const { return m_Target.string(); }

  /** Removes what has been written so far. */
  void Clear() const;
  void Commit() const;

private:
  std::filesystem::path m_Target;
  std::filesystem::path m_Folder;
};
} // namespace itkcl

#endif
