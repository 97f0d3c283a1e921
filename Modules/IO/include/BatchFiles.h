#ifndef BatchFiles_h
#define BatchFiles_h

// The files of a batch. A *pattern* is a path with wildcards: a name in braces, such as {id}, or a star. Each stands
// for one or more characters of a file's or a folder's name. The stars are told apart by their order.
//
//   scans/{id}.nii.gz  finds  scans/017.nii.gz,  for which  out/{id}_mask.mha  gives  out/017_mask.mha

#include <filesystem>
#include <map>
#include <vector>

namespace itkcl
{
struct BatchItem
{
  /** The pattern with this item's text in place of each wildcard. */
  std::string Filled(const std::string & pattern) const;

  std::filesystem::path Input;
  std::filesystem::path Output;
  std::map<std::string, std::string> Wildcards;

  /** The further files that it reads. */
  std::vector<std::filesystem::path> Others;
};

/** The files and folders that a pattern finds, sorted by name. A wildcard finds no hidden one. Throws if there is none.
 */
std::vector<BatchItem> ItemsMatching(const std::string & pattern);

/** The wildcard {name} is each one's name without its extension. */
std::vector<BatchItem> ItemsOf(const std::vector<std::filesystem::path> & inputs);

/** Fills in the outputs and the further files from patterns. The output may also be a folder, in which each takes its
 * input's name. Throws if an output would replace any file that is read, or another output. */
void PlanBatch(std::vector<BatchItem> & items, const std::string & output, const std::vector<std::string> & others);
} // namespace itkcl

#endif
