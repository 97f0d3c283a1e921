// The ways in which GPU libraries fail their users, over every filter.

#include "Chain.h"
#include "Entries.h"
#include "FaultyDriver.h"
#include "Fixture.h"

#include <numeric>
#include <set>

namespace test
{
namespace
{
Picture Scan(const Size & size, std::uint64_t seed = 1, const Content & content = Entry::Input())
{
  return Generate(Plain(size, { ScalarType::Int16 }), content, seed);
}

void ForEachEntry(const std::function<void(const std::string & steps)> & check)
{
  for (const std::string & entry : Entry::All())
  {
    SCOPED_TRACE(entry);
    EXPECT_EQ(ErrorOf([&] { check(entry); }), "no exception");
  }
}

TEST(EveryFilter, SeesNewPixelsAndKeepsNothingOfItsLastRun)
{
  ForEachEntry(
    [](const std::string & steps)
    {
      const Chain chain(Scan({ 9, 8, 7 }), steps);
      chain.Result();
      std::uint64_t seed = 1;
      for (const Size & size : { Size{ 9, 8, 7 }, Size{ 17, 12, 10 }, Size{ 9, 8, 7 }, Size{ 9, 8, 7 } })
      {
        const Picture next = Scan(size, ++seed);
        const AnyImage::Pointer other = Chain(next, "").Input;
        // Through the raw pointer, by a graft to another size, and by another container.
        if (seed == 2)
        {
          next.CopyTo(next.Region, chain.Input->GetBufferPointer());
          chain.Input->Modified();
        }
        else
        {
          seed == 5 ? chain.Input->SetPixelContainer(other->GetPixelContainer()) : chain.Input->Graft(other);
        }
        EXPECT_SAME(chain.Result(), After(next, steps)) << "in round " << seed;
      }
    });
}

TEST(EveryFilter, LeaksNothingEvenWhenAnObserverThrows)
{
  const FaultyDriver driver;
  const auto context = NewContext();
  const Picture input = Scan({ 9, 8, 7 });
  ForEachEntry(
    [&](const std::string & steps)
    {
      long afterFirst = 0;
      for (int cycle = 0; cycle < (IsFullRun() ? 200 : 10); ++cycle)
      {
        {
          const Chain chain(input, steps, context);
          const bool throws = cycle % 10 == 5;
          if (throws)
          {
            chain.Filters[cycle / 10 % chain.Filters.size()]->AddObserver(
              itk::ProgressEvent(), [](const itk::EventObject &) { throw itk::OpenCLError("thrown"); });
          }
          ASSERT_EQ(ErrorOf([&] { chain.Result(); }), throws ? "thrown" : "no exception");
        }
        context->Finish();
        context->ReleaseIdleMemory();
        afterFirst = cycle == 0 ? driver.LiveObjects() : afterFirst;
        ASSERT_EQ(driver.LiveObjects(), afterFirst) << "in cycle " << cycle;
      }
    });
}

TEST(EveryFilter, IgnoresWhatNewMemoryHolds)
{
  const FaultyDriver driver;
  const Picture input = Scan({ 21, 18, 11 });
  const auto withoutDouble = [](Capabilities & caps)
  {
    ActAsGpu(caps);
    caps.HasDouble = caps.HasAtomics64 = false;
  };
  for (const auto & context : { Copying(), NewContext(withoutDouble) })
  {
    ForEachEntry(
      [&](const std::string & steps)
      {
        const auto resultWith = [&](char byte)
        {
          context->ReleaseIdleMemory();
          driver.Poison(byte);
          return After(input, steps, context);
        };
        const Picture clean = resultWith(0);
        EXPECT_SAME(resultWith('\xFF'), clean);
        EXPECT_SAME(resultWith('\x47'), clean);
      });
  }
}

TEST(EveryFilter, GivesAResultOrAnExceptionOnDegenerateImages)
{
  ForEachEntry(
    [](const std::string & steps)
    {
      for (const Picture & input : { Scan({ 0, 0, 40 }),
                                     Scan({ 1, 1, 1 }),
                                     Scan({ 1, 1, 40 }),
                                     Scan({ 9, 8, 7 }, 1, Values(0, 0)),
                                     Scan({ 9, 8, 7 }, 1, Values(120, 120)) })
      {
        SCOPED_TRACE(SizeText(input.Region, 3));
        Picture first;
        if (ErrorOf([&] { first = After(input, steps); }) == "no exception")
        {
          EXPECT_SAME(After(input, steps), first);
        }
      }
    });
}

TEST(EveryFilter, EndsAndRepeatsWithNanAndInfinities)
{
  Picture input = Scan({ 9, 9, 5 }).CastTo(ScalarType::Float);
  input.Set(2 * 81 + 20, std::numeric_limits<float>::quiet_NaN());
  input.Set(2 * 81 + 40, std::numeric_limits<float>::infinity());
  input.Set(2 * 81 + 61, -std::numeric_limits<float>::infinity());
  const std::vector<std::string> entries = Entry::All();
  std::size_t tried = 0;
  std::size_t computed = 0;
  // Real pixels have kernels of their own to compile, so the short run takes a few of the entries.
  for (std::size_t i = 0; i < entries.size(); i += IsFullRun() ? 1 : 12, ++tried)
  {
    SCOPED_TRACE(entries[i]);
    Picture first;
    if (ErrorOf([&] { first = After(input, entries[i]); }) == "no exception")
    {
      EXPECT_SAME(After(input, entries[i]), first);
      ++computed;
    }
  }
  EXPECT_GE(computed, tried / 2);
}

TEST(EveryFilter, TakesLongThinImagesAlongEachAxis)
{
  // Tiles are launched in other shapes than the whole, and must give the same pixels.
  const auto context = NewContext();
  for (const std::string & entry : Entry::All(Entry::SameGrid))
  {
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      Size size{ 4, 4, 4 };
      size[axis] = IsFullRun() ? 65537 : 1023 + axis;
      SCOPED_TRACE(Text(entry, " along axis ", axis));
      const Picture input = Scan(size);
      context->SetMemoryBudget(0);
      context->ReleaseIdleMemory();
      const Traffic traffic(context);
      const Picture whole = After(input, entry, context);
      context->SetMemoryBudget(traffic().PeakDeviceBytes * 2 / 3);
      EXPECT_SAME(Chain(input, entry, context).Result(3), whole);
    }
  }
}

TEST(EveryFilter, TilesWhatItsIndicesCannotReach)
{
  const auto context = NewContext([](Capabilities & caps) { caps.MaximumElements = 20000; });
  const Picture input = Scan({ 33, 31, 29 });
  for (const std::string & entry : Entry::All(Entry::SameGrid))
  {
    const std::string steps = entry;
    EXPECT_EQ(ErrorOf([&] { EXPECT_SAME(After(input, steps, context), After(input, steps)); }), "no exception")
      << entry;
  }
}

TEST(EveryFilter, MayWriteIntoItsOwnInput)
{
  const Picture input = Scan({ 9, 8, 7 });
  for (std::string steps : Entry::All(Entry::SameGrid))
  {
    steps += After(input, steps).Info.Pixel == input.Info.Pixel ? "" : " Cast Type=int16";
    const Chain chain(input, steps);
    chain.Last().GraftOutput(chain.Input);
    EXPECT_SAME(chain.Result(), After(input, steps)) << steps;
  }
}

TEST(SelectingFilters, PassOnIntegersThatADoubleCannotHold)
{
  const Picture input = Generate(Plain({ 9, 8, 7 }, { ScalarType::Int64 }), AnyBits());
  std::set<std::int64_t> given{ 0 };
  for (std::size_t i = 0; i < input.Scalars(); ++i)
  {
    given.insert(input.At(i).As<std::int64_t>());
  }
  for (const char * steps : { "Median",
                              "Rank",
                              "GrayscaleMorphologicalClosing Shape=box",
                              "GrayscaleFillhole",
                              "ReconstructionByDilation MaskImage=@input",
                              "Clamp Threshold Mask MaskImage=@input Maximum Input2=@input ChangeLabel ChangeMap=1:2",
                              "Flip FlipAxes=true PermuteAxes Shrink ShrinkFactors=2 MirrorPad PadLowerBound=2",
                              "MaximumProjection",
                              "Resample OutputSpacing=0.7 Interpolator=nearest" })
  {
    const Picture result = After(input, steps);
    std::set<std::int64_t> values;
    for (std::size_t i = 0; i < result.Scalars(); ++i)
    {
      values.insert(result.At(i).As<std::int64_t>());
    }
    EXPECT_TRUE(values.size() > 3 && std::includes(given.begin(), given.end(), values.begin(), values.end())) << steps;
  }
}

TEST(ALongLaunch, IsSplitSoThatNoWatchdogEndsIt)
{
  const auto context = NewContext();
  const Queue queue(*context);
  const cl_int count = 5000;
  std::vector<float> values(2 * count);
  std::iota(values.begin(), values.end(), 0.0F);
  KernelSource source("DiffusionSums", itk::OpenCLDefines().SetType<float>("WORK").Set("RUN", 2));
  source.ItemsPerLaunch = 1024;
  const itk::OpenCLBuffer sums = queue.Allocate(count * sizeof(float));
  queue.Kernel(source, "sumRuns")(count, queue.Table(values), sums, 1, 2 * count, count);
  EXPECT_GE(context->GetStatistics().Launches, 5U);
  const std::vector<float> result = queue.Read<float>(sums, count);
  for (cl_int i = 0; i < count; ++i)
  {
    ASSERT_EQ(result[i], (values[2 * i] + values[2 * i + 1]) / 2);
  }
}

TEST(EveryFilter, RefusesNonFiniteAndAbsurdParametersByName)
{
  const ImageInfo info = Plain({ 9, 8, 7 }, { ScalarType::Int16 });
  for (const Description * filter : Catalogue::Get().All())
  {
    for (const Parameter & parameter : filter->Parameters)
    {
      if (parameter.Type != Parameter::Integer && parameter.Type != Parameter::Real &&
          parameter.Type != Parameter::InputPixel)
      {
        continue;
      }
      // A pixel's value may be infinite, and a real needs limits only if it is a size.
      const bool isReal = parameter.Type == Parameter::Real;
      std::vector<std::string> values{ "nan" };
      if (!isReal || parameter.Values != Parameter::Any)
      {
        values.insert(values.end(), { "inf", "-inf" });
      }
      if (!isReal || (parameter.Minimum >= 0 && Lowercase(parameter.Name).find("threshold") == std::string::npos))
      {
        values.insert(values.end(), { "1e300", "-1e300" });
      }
      // ITK's own default for the iterations of a level set is the highest integer.
      if (!isReal && filter->Name.find("LevelSet") == std::string::npos)
      {
        values.emplace_back("4000000000000000000");
      }
      for (const std::string & value : values)
      {
        Description alone = *filter;
        alone.Parameters = { parameter };
        Call call({}, { info }, ScalarType::Int16);
        EXPECT_ERROR((parameter.Parse(filter->Name, value, call.Parameters), alone.Complete(call)),
                     parameter.Name + "=")
          << filter->Name << ' ' << parameter.Name << '=' << value;
      }
    }
  }
}

TEST(UsersText, NeverBecomesKernelSource)
{
  const Picture input = Scan({ 5, 4, 3 });
  EXPECT_ERROR(After(input, "Expression Formula=a Constants=k;}kernel=2"), "cannot be named");
  EXPECT_ERROR(After(input, "Expression Formula=a+k Constants=k=2);"), "is not a constant");
  EXPECT_ERROR(itk::OpenCLDefines().Set("GAIN", "1\n#include </etc/hosts>"), "a text of one line");
  const Chain chain(input, "Median");
  chain.Last().SetObjectName("*/ \"\n#error");
  EXPECT_SAME(chain.Result(), After(input, "Median"));
}
} // namespace
} // namespace test
