// Properties that hold for every filter in the catalogue.

#include "Chain.h"
#include "Entries.h"
#include "Fixture.h"

namespace test
{
namespace
{
TEST(Catalogue, RefusesAnUndeclaredSettingAndASecondFilterOfOneName)
{
  const Call call({}, { Plain({ 4, 4 }) }, ScalarType::UInt8, Settings().Set("Radios", 1));
  EXPECT_ERROR(Catalogue::Get().Find("Median").Create(call), "Median has no setting \"Radios\"");
  EXPECT_ERROR(Catalogue(Catalogue::Get()).Add("Smoothing", "median", "", {}, {}), "Two filters are named median");
}

TEST(Catalogue, StatesWhichFiltersReadTheirWholeInput)
{
  for (const Description * filter : Catalogue::Get().All())
  {
    for (const std::string & example :
         filter->ExampleInput == "grey" && filter->Family != "Custom" ? filter->Examples : std::vector<std::string>())
    {
      const Step step = ParseSteps(Words(Text(filter->Name, ' ', example))).front();
      std::vector inputs(1 + step.ImageNames().size(), Plain({ 900, 800, 700 }, { ScalarType::Int16 }));
      inputs.back() = example.find("@field") != std::string::npos ? Plain({ 900, 800, 700 }, { ScalarType::Float, 3 })
                      : example.find("@kernel") != std::string::npos ? Plain({ 2, 2, 2 })
                                                                     : inputs.back();
      const OperationPointer operation = step.Create(inputs);
      const Box pixel{ operation->Output().Largest.Index, { 1, 1, 1, 1 } };
      EXPECT_EQ(filter->NeedsWholeImage || operation->ReadsWholeInput(),
                filter->NeedsWholeImage || operation->InputBox(0, pixel) == inputs[0].Largest)
        << filter->Name;
    }
  }
}

TEST(Catalogue, RandomChainsInTilesEqualOneTile)
{
  const std::array contexts{ NewContext(), Copying() };
  std::size_t tiled = 0;
  const std::vector<std::string> sameGrid = Entry::All(Entry::SameGrid);
  const std::vector<std::string> otherGrid = Entry::All(Entry::OtherGrid);
  // It makes any result the input of another entry.
  const std::string again = " Expression Formula=fmod(fabs(a*7.0f),120.0f) Type=int16 ";
  const std::size_t trials = sameGrid.empty() ? 0
                             : IsFullRun()    ? 1000
                                              : std::max(sameGrid.size(), 4 * otherGrid.size());
  for (unsigned int seed = 0; seed < trials; ++seed)
  {
    Random random(seed);
    const auto upTo = [&](std::int64_t highest) { return static_cast<std::int64_t>(random() % highest) + 1; };
    // Each entry has its turn, among random others.
    std::string steps = sameGrid[seed % sameGrid.size()] + again;
    for (std::int64_t more = upTo(3) - 1; more > 0; --more)
    {
      steps.insert(random() % 2 * steps.size(), sameGrid[random() % sameGrid.size()] + again);
    }
    steps += seed % 4 == 0 && !otherGrid.empty() ? otherGrid[seed / 4 % otherGrid.size()] : "";
    // The short run keeps mostly to three dimensions, because each has kernels of its own to compile.
    const bool isAny = (IsFullRun() || seed % 5 == 0) && steps.find("Sobel") == std::string::npos &&
                       steps.find("JoinSeries") == std::string::npos;
    std::vector<std::int64_t> size(isAny ? upTo(3) + 1 : 3);
    std::generate(size.begin(),
                  size.end(),
                  [&] {
                    return 3 + upTo(size.size() == 2 ? 200 : size.size() == 3 ? 48 : 14);
                  });
    ImageInfo info = Awkward(size, { ScalarType::Int16 });
    std::generate_n(info.Largest.Index.begin(), size.size(), [&] { return upTo(200) - 100; });
    const Picture input = Generate(info, Entry::Input(), seed);
    const std::int64_t divisions = upTo(4);
    // The least budget holds the smallest tile of any step. This transform's is a line of twice the length, maybe
    // prime.
    const bool isLong = size.size() == 2 && steps.find("HalfHermitianToReal") != std::string::npos;
    const std::uint64_t budget =
      (size.size() == 4 || isLong ? 120000 : 24000) + upTo(3 * static_cast<std::int64_t>(input.Bytes.size()));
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
    const std::string error = ErrorOf([&] { whole = After(input, steps, context); });
    // An earlier step may leave a threshold nothing under its mask, or a distance no object.
    const auto says = [&](const char * text) { return error.find(text) != std::string::npos; };
    ASSERT_TRUE(error == "no exception" || says("no finite pixel") || says("no pixel other than 0")) << error;
    context->SetMemoryBudget(budget);
    const Traffic traffic(context);
    // An FFT's rounding depends on the tiles, so there each run keeps only the filter's bound.
    const Description & last = *ParseSteps(Words(steps)).back().Filter;
    const Tolerance bound = last.Family == "Frequency" && !last.IsExact() && IsReal(whole.Info.Pixel.Type)
                              ? Tolerance::ForRealArithmetic(whole.Info.Pixel.Type)
                              : Tolerance();
    const std::string refusal =
      ErrorOf([&] { EXPECT_SAME(Chain(input, steps, context).Result(divisions), whole, bound); });
    // The halo of a local thickness is its largest ball, which may be all of the image.
    EXPECT_TRUE(refusal == error || refusal.find("LocalThickness does not fit") != std::string::npos) << refusal;
    EXPECT_LE(traffic().PeakDeviceBytes, budget);
    tiled += traffic().Uploads > static_cast<std::uint64_t>(divisions) ? 1 : 0;
  }
  EXPECT_GE(tiled, trials / 4);
}

/** Nearly all pixels must be within one level of the ordinary device's, or a thousandth of the largest real. */
void ExpectEveryFilterWorksOn(itk::OpenCLContext * context)
{
  const Picture input = Generate(Plain({ 21, 18, 12 }, { ScalarType::Int16 }), Entry::Input());
  for (const std::string & entry : Entry::All())
  {
    const auto compare = [&]
    {
      const Picture result = After(input, entry, context);
      const Picture usual = After(input, entry);
      ASSERT_EQ(result.Region, usual.Region);
      double largest = 0;
      for (std::size_t i = 0; i < usual.Scalars(); ++i)
      {
        largest =
          std::isfinite(usual.At(i).As<double>()) ? std::max(largest, std::abs(usual.At(i).As<double>())) : largest;
      }
      std::size_t differing = 0;
      for (std::size_t i = 0; i < usual.Scalars(); ++i)
      {
        const double distance = std::abs(result.At(i).As<double>() - usual.At(i).As<double>());
        differing += distance > (IsReal(usual.Info.Pixel.Type) ? 1e-3 * largest : 1) ? 1 : 0;
      }
      EXPECT_LE(differing, usual.Scalars() / 100) << entry;
    };
    EXPECT_EQ(ErrorOf(compare), "no exception") << entry;
  }
}

TEST(Catalogue, EveryFilterWorksOnAGpuWithoutFp64)
{
  ExpectEveryFilterWorksOn(NewContext(
    [](Capabilities & caps)
    {
      ActAsGpu(caps);
      caps.HasDouble = caps.HasAtomics64 = false;
    }));
}

TEST(Catalogue, EveryFilterWorksInGroupsOfOneItem)
{
  if (!IsFullRun())
  {
    GTEST_SKIP() << "It compiles every kernel again, and needs ITKCL_TEST_FULL.";
  }
  ExpectEveryFilterWorksOn(NewContext(
    [](Capabilities & caps)
    {
      caps.MaximumGroupSize = 1;
      caps.HasDouble = caps.HasAtomics64 = false;
    }));
}
} // namespace
} // namespace test
