#include "Entries.h"

#include <algorithm>

namespace test
{
namespace
{
Entries & Registered()
{
  static Entries entries;
  return entries;
}
} // namespace

bool Entries::Add(const Entries & entries)
{
  for (const auto kind : { &Entries::SameGrid, &Entries::OtherGrid, &Entries::OneImage })
  {
    std::vector<std::string> & list = Registered().*kind;
    list.insert(list.end(), (entries.*kind).begin(), (entries.*kind).end());
    std::sort(list.begin(), list.end());
  }
  return true;
}

const Entries & Entries::Get()
{
  return Registered();
}

std::vector<std::string> Entries::All()
{
  std::vector<std::string> all = Get().SameGrid;
  all.insert(all.end(), Get().OtherGrid.begin(), Get().OtherGrid.end());
  all.insert(all.end(), Get().OneImage.begin(), Get().OneImage.end());
  return all;
}
} // namespace test
