#include "Chain.h"
#include "FaultyDriver.h"
#include "Fixture.h"

#include <atomic>
#include <fstream>
#include <numeric>
#include <thread>
#include <unistd.h>

namespace test
{
namespace
{
/** 0 where the system does not tell. */
std::size_t ResidentBytes()
{
  std::size_t all = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> all >> resident;
  return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

struct Job
{
  std::string Steps;
  Picture Input;
  Picture Expected;
};

TEST(Soak, MemoryStaysFlatOverManyUpdatesOnEightThreads)
{
  const std::array<std::string, 5> chains{ FiveSteps,
                                           "Median Radius=1 Cast Type=int16",
                                           "OtsuThreshold Cast Type=int16",
                                           "SmoothingRecursiveGaussian Sigma=2 Cast Type=int16",
                                           "GrayscaleDilate GrayscaleErode Shape=box Cast Type=int16" };
  Random random(1);
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < 100; ++i)
  {
    const auto side = [&] { return static_cast<std::int64_t>(4 + random() % (i % 7 == 0 ? 90 : 24)); };
    const Picture input = Generate(Plain({ side(), side(), side() }, { ScalarType::Int16 }), Values(0, 1000), i);
    jobs.push_back({ chains[i % chains.size()], input, After(input, chains[i % chains.size()]) });
  }

  const FaultyDriver driver;
  const auto context = NewContext();
  std::atomic<long> wrong{ 0 };
  const int rounds = 10;
  const int updatesPerThread = IsFullRun() ? 125 : 25;
  std::vector<std::size_t> host;
  std::array<std::atomic<std::size_t>, rounds> deviceSums{};
  for (int round = 0; round < rounds; ++round)
  {
    std::vector<std::thread> threads;
    for (int thread = 0; thread < 8; ++thread)
    {
      threads.emplace_back(
        [&, seed = random()]
        {
          Random own(seed);
          for (int update = 0; update < updatesPerThread; ++update)
          {
            const Job & job = jobs[own() % jobs.size()];
            std::string difference = "not run";
            ErrorOf([&] { difference = Difference(After(job.Input, job.Steps, context), job.Expected); });
            wrong += difference.empty() ? 0 : 1;
            deviceSums[round] += driver.LiveBytes();
          }
        });
    }
    std::for_each(threads.begin(), threads.end(), [](std::thread & thread) { thread.join(); });
    host.push_back(ResidentBytes());
  }
  EXPECT_EQ(wrong, 0);

  // What the pools hold at a moment depends on which jobs have just met, so the halves are compared by their means.
  // The first round of each is left out, because they start empty.
  const std::size_t middle = rounds / 2 - 1;
  const auto meanFrom = [&](std::size_t round)
  {
    const auto first = deviceSums.begin() + round;
    return std::accumulate(first, first + middle, std::size_t{ 0 }) / (middle * 8 * updatesPerThread);
  };
  const std::size_t early = meanFrom(1);
  const std::size_t late = meanFrom(1 + rounds / 2);
  constexpr std::size_t mebibyte = 1 << 20;
  std::cout << 8 * rounds * updatesPerThread << " updates. Halfway and at the end: host " << host[middle] / mebibyte
            << " and " << host.back() / mebibyte << " MiB. Means of the halves: device " << early / 1024 << " and "
            << late / 1024 << " KiB.\n";
  EXPECT_LE(host.back(), host[middle] + 32 * mebibyte);
  EXPECT_LE(late, early + 4 * mebibyte);
  context->ReleaseIdleMemory();
  EXPECT_EQ(driver.LiveBytes(), 0U);
}
} // namespace
} // namespace test
