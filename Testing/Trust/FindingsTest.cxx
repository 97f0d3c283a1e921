// The inputs on which a fuzzer has found a fault, and those that it starts from.

#include "Fixture.h"
#include "FuzzTargets.h"

#include <filesystem>
#include <fstream>

namespace test
{
namespace
{
void Replay(const std::string & target, void (*run)(const std::string &))
{
  const std::filesystem::path folder = std::filesystem::path(ITKCL_FINDINGS) / target;
  if (!std::filesystem::is_directory(folder))
  {
    GTEST_SKIP() << "The program has been moved away from its sources.";
  }
  for (const auto & entry : std::filesystem::directory_iterator(folder))
  {
    std::ostringstream content;
    content << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    EXPECT_NO_THROW(run(content.str())) << entry.path();
  }
}

TEST(Findings, Steps)
{
  Replay("Steps", FuzzSteps);
}

TEST(Findings, Cache)
{
  const ScopedVariable folder("ITKCL_CACHE_DIR", ::testing::TempDir() + Text("itkcl-", std::random_device()()));
  Replay("Cache", FuzzCache);
  std::filesystem::remove_all(Environment("ITKCL_CACHE_DIR"));
}
} // namespace
} // namespace test
