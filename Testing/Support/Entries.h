#ifndef Entries_h
#define Entries_h

#include "Chain.h"

namespace test
{
/** An example of the catalogue as steps from int16 values up to 120 to a scalar image, for the tests of what holds for
 * every filter. The grid needs four pixels per axis. */
struct Entry
{
  enum Kind
  {
    /** It tiles, and keeps the grid, so that it can stand anywhere in a chain. */
    SameGrid,
    /** It tiles, and changes the grid. */
    OtherGrid,
    /** It needs three dimensions and a start at index 0, or does not tile. */
    OneImage
  };

  /** Each filter's first and last example; in the full run, all. ITKCL_TEST_ONLY keeps those that contain its text. */
  static std::vector<std::string> All(std::optional<Kind> kind = {});

  static Content Input() { return Values(0, 120); }
};
} // namespace test

#endif
