#include "Fixture.h"

#include <numeric>

#ifdef __linux__
#include <sys/sysinfo.h>
#endif

namespace test
{
namespace
{
TEST(Pool, ReusesBuffersAndKeepsToItsBudget)
{
  const auto context = NewContext();
  context->SetMemoryBudget(1 << 20);
  cl_mem first = context->CreateBuffer(600000).GetMemoryId();
  const auto second = context->CreateBuffer(610000);
  EXPECT_EQ(second.GetMemoryId(), first);
  EXPECT_EQ(second.GetSize(), 610000U);
  EXPECT_THROW(context->CreateBuffer(600000), itk::OpenCLOutOfMemoryError);
  EXPECT_ERROR(context->Read(second, nullptr, 610001), "the buffer has 610000");
}

TEST(Pool, FreesABufferThatStaysIdle)
{
  const auto context = NewContext();
  const auto heldAfter = [&](int requests)
  {
    for (int i = 0; i < requests; ++i)
    {
      context->CreateBuffer(128);
    }
    context->ResetStatistics();
    return context->GetStatistics().PeakDeviceBytes;
  };
  context->CreateBuffer(1 << 20);
  EXPECT_EQ(heldAfter(1000), (1U << 20) + 128);
  EXPECT_EQ(heldAfter(2000), 128U);
}

TEST(Pool, TakesBackAKeptBufferOnlyWhenNobodyHoldsIt)
{
  const auto context = NewContext();
  context->SetMemoryBudget(1 << 20);
  const KeptBuffer kept(context->CreateBuffer(600000));
  {
    const auto held = kept.Lock();
    EXPECT_THROW(context->CreateBuffer(700000), itk::OpenCLOutOfMemoryError);
  }
  context->CreateBuffer(700000);
  EXPECT_TRUE(kept.Lock().IsNull());
}

TEST(Transfer, MovesAnyBlockBothWays)
{
  constexpr std::size_t row = 1001;
  constexpr std::size_t plane = row * 700;
  // More than the staging ring holds.
  std::vector<unsigned char> source(plane * 55);
  Random random(1);
  std::generate(source.begin(), source.end(), [&] { return random(); });
  const Block whole{ 0, { row, 700, 55, 1 }, { 1, row, plane, plane * 55 } };
  const Block inner{ plane + row + 3, { 990, 690, 28, 1 }, whole.Pitch };
  const Block small{ 5, { 7, 3, 2, 4 }, { 1, row, plane, plane * 3 } };

  for (const bool shares : { false, true })
  {
    const auto context = NewContext([=](Capabilities & caps) { caps.SharesHostMemory = shares; });
    const Queue queue(*context);
    // The third round gets pinned memory from the pool, where the device has memory of its own.
    for (const Block & block : { whole, inner, whole, small })
    {
      std::vector<unsigned char> expected(source.size());
      for (std::size_t i = 0; i < block.Bytes() / block.Count[0]; ++i)
      {
        const std::size_t at = block.Offset + i % block.Count[1] * row + i / block.Count[1] % block.Count[2] * plane +
                               i / block.Count[1] / block.Count[2] * block.Pitch[3];
        std::copy_n(&source[at], block.Count[0], &expected[at]);
      }
      const auto memory = queue.AllocateHost(source.size());
      auto * target = static_cast<unsigned char *>(memory.get());
      std::fill_n(target, source.size(), 0);
      queue.Download(queue.Upload(source.data(), block), target, block);
      EXPECT_TRUE(std::equal(expected.begin(), expected.end(), target)) << block.Bytes() << " bytes";
    }
    EXPECT_EQ(context->GetStatistics().Uploads, 4U);
  }
}

#ifdef __linux__
TEST(HostMemory, IsRefusedPastWhatTheMachineHas)
{
  struct sysinfo system = {};
  ASSERT_EQ(sysinfo(&system), 0);
  // The blocks stay untouched, so they take no memory.
  const std::size_t block = (system.totalram + system.totalswap) * system.mem_unit / 7 * 2;
  std::vector blocks{ AllocatePageable(block), AllocatePageable(block), AllocatePageable(block) };
  EXPECT_THROW(AllocatePageable(block), itk::OpenCLOutOfHostMemoryError);
  blocks.pop_back();
  EXPECT_NE(AllocatePageable(block), nullptr);
}
#endif
} // namespace
} // namespace test
