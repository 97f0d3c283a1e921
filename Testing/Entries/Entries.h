#ifndef Entries_h
#define Entries_h

#include <string>
#include <vector>

namespace test
{
/** Steps that use every filter, for the tests of properties that hold for all of them. An entry takes int16 values up
 * to about 1000, on a grid of at least four pixels per axis; "=input" names that image. Each file here adds its own. */
struct Entries
{
  /** These keep the grid, and tile. A cast to int16 follows each, so that any order is valid. */
  std::vector<std::string> SameGrid;

  /** These tile, but can only end a chain, because the others' second input lies on the first grid. */
  std::vector<std::string> OtherGrid;

  /** These need values that suit a three-dimensional image at index 0, or do not tile. */
  std::vector<std::string> OneImage;

  static bool Add(const Entries & entries);

  /** Each list is sorted, so that it does not depend on the order of linking. */
  static const Entries & Get();
  static std::vector<std::string> All();

  /** ITKCL_TEST_ONLY narrows the tests to the entries that contain its text. */
  static bool IsWanted(const std::string & entry);
  static std::vector<std::string> Wanted();
};
} // namespace test

#endif
