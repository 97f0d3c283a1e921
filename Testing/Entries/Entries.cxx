#include "Entries.h"

#include <algorithm>
#include <cstdlib>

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

bool Entries::IsWanted(const std::string & entry)
{
  const char * only = std::getenv("ITKCL_TEST_ONLY");
  return only == nullptr || entry.find(only) != std::string::npos;
}

std::vector<std::string> Entries::Wanted()
{
  std::vector<std::string> all = All();
  all.erase(std::remove_if(all.begin(), all.end(), [](const std::string & entry) { return !IsWanted(entry); }),
            all.end());
  return all;
}
} // namespace test
