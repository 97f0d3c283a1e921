// Properties that hold for every filter in the catalogue.

#include "Chain.h"
#include "Entries.h"
#include "Fixture.h"

namespace test
{
namespace
{
TEST(Catalogue, EveryFilterIsInTheseTests)
{
  const std::vector<std::string> words = Words(Join(Entries::All(), " "));
  for (const Description * filter : Catalogue::Get().All())
  {
    EXPECT_TRUE(filter->Family == "Custom" || std::count(words.begin(), words.end(), filter->Name) > 0) << filter->Name;
  }
}

TEST(Catalogue, RandomChainsInTilesEqualOnePiece)
{
  const std::array contexts{ NewContext(), NewContext([](Capabilities & can) { can.SharesHostMemory = false; }) };
  std::size_t tiled = 0;
  const std::vector<std::string> & sameGrid = Entries::Get().SameGrid;
  const std::vector<std::string> & otherGrid = Entries::Get().OtherGrid;
  const std::size_t trials = IsFullRun() ? 1000 : std::max(sameGrid.size(), 4 * otherGrid.size());
  std::size_t tried = 0;
  for (unsigned int seed = 0; seed < trials; ++seed)
  {
    Random random(seed);
    const auto upTo = [&](std::int64_t highest) { return static_cast<std::int64_t>(random() % highest) + 1; };
    // Each entry has its turn, among random others.
    std::string steps = sameGrid[seed % sameGrid.size()] + " Cast Type=int16 ";
    for (std::int64_t more = upTo(3) - 1; more > 0; --more)
    {
      steps.insert(random() % 2 * steps.size(), sameGrid[random() % sameGrid.size()] + " Cast Type=int16 ");
    }
    steps += seed % 4 == 0 ? otherGrid[seed / 4 % otherGrid.size()] : "";
    if (!Entries::IsWanted(steps))
    {
      continue;
    }
    ++tried;
    // The short run keeps mostly to three dimensions, because each has kernels of its own to compile.
    const bool isAny = (IsFullRun() || seed % 5 == 0) && steps.find("Sobel") == std::string::npos;
    std::vector<std::int64_t> size(isAny ? upTo(3) + 1 : 3);
    std::generate(size.begin(),
                  size.end(),
                  [&] {
                    return 3 + upTo(size.size() == 2 ? 200 : size.size() == 3 ? 48 : 14);
                  });
    ImageInfo info = Awkward(size, { ScalarType::Int16 });
    std::generate_n(info.Largest.Index.begin(), size.size(), [&] { return upTo(200) - 100; });
    const Picture input = Generate(info, Values(0, 1000), seed);
    const std::int64_t divisions = upTo(4);
    // The least budget holds the smallest tile of any step.
    const std::uint64_t budget =
      (size.size() == 4 ? 120000 : 24000) + upTo(3 * static_cast<std::int64_t>(input.Bytes.size()));
    SCOPED_TRACE(Text("seed ",
                      seed,
                      ": ",
                      steps,
                      " on ",
                      SizeText(info.Largest, info.Dimension),
                      " in ",
                      divisions,
                      " divisions and ",
                      budget,
                      " bytes"));

    const auto & context = contexts[random() % 2];
    context->SetMemoryBudget(0);
    Picture whole;
    ASSERT_EQ(ErrorOf([&] { whole = Chain(input, steps, context).Result(); }), "no exception");
    context->SetMemoryBudget(budget);
    const Traffic traffic(context);
    EXPECT_EQ(ErrorOf([&] { EXPECT_SAME(Chain(input, steps, context).Result(divisions), whole); }), "no exception");
    EXPECT_LE(traffic().PeakDeviceBytes, budget);
    tiled += traffic().Uploads > static_cast<std::uint64_t>(divisions) ? 1 : 0;
  }
  EXPECT_GE(tiled, tried / 4);
}

/** Nearly all pixels must be within one level of the ordinary device's. */
void ExpectEveryFilterWorksOn(itk::OpenCLContext * context)
{
  const Picture input = Generate(Plain({ 21, 18, 12 }, { ScalarType::Int16 }), Values(0, 1000));
  for (const std::string & entry : Entries::Wanted())
  {
    const auto compare = [&]
    {
      const Picture result = Chain(input, entry + " Cast Type=int16", context).Result();
      const Picture usual = Chain(input, entry + " Cast Type=int16").Result();
      ASSERT_EQ(result.Region, usual.Region);
      std::size_t differing = 0;
      for (std::size_t i = 0; i < usual.Scalars(); ++i)
      {
        differing += std::abs(result.At(i).As<int>() - usual.At(i).As<int>()) > 1 ? 1 : 0;
      }
      EXPECT_LE(differing, usual.Scalars() / 100) << entry;
    };
    EXPECT_EQ(ErrorOf(compare), "no exception") << entry;
  }
}

TEST(Catalogue, EveryFilterWorksOnAGpuWithoutFp64)
{
  ExpectEveryFilterWorksOn(NewContext(
    [](Capabilities & can)
    {
      ActAsGpu(can);
      can.HasDouble = can.HasAtomics64 = false;
    }));
}

TEST(Catalogue, EveryFilterWorksInGroupsOfOneItem)
{
  if (!IsFullRun())
  {
    GTEST_SKIP() << "It compiles every kernel again, and needs ITKCL_TEST_FULL.";
  }
  ExpectEveryFilterWorksOn(NewContext(
    [](Capabilities & can)
    {
      can.MaximumGroupSize = 1;
      can.HasDouble = can.HasAtomics64 = false;
    }));
}
} // namespace
} // namespace test
