#include "Shapes.h"
#include "WatershedsFilters.h"

#include <set>

namespace test
{
namespace
{
using Ints = itk::Image<int, 3>;
using FromMarkers = itk::OpenCLMorphologicalWatershedFromMarkersImageFilter<Ints, Labels3>;
using WideLabels = itk::Image<std::uint64_t, 2>;

struct Mode
{
  bool MarksLines;
  bool IsFullyConnected;

  template <typename TFilter>
  void operator()(TFilter & filter) const
  {
    filter.SetMarkWatershedLine(MarksLines);
    filter.SetFullyConnected(IsFullyConnected);
  }
};

constexpr Mode Modes[] = { { true, false }, { true, true }, { false, false }, { false, true } };

/** Few pixels, with a few labels at the top of the type's range. */
Content Markers(std::uint64_t oneIn)
{
  return [=](double, Random & random, ScalarType type)
  { return Scalar(random() % oneIn == 0 ? Scalar::Highest(type).As<std::uint64_t>() - random() % 5 : 0); };
}

/** Random low bits keep the values apart, in a real image too. Many doubles share their upper 32 bits. */
ParityOptions WithoutTies(std::uint64_t rarityOfMarkers = 150)
{
  const auto heights = [](double level, Random & random, ScalarType type)
  {
    const double value = (level - 0.5) * 4e9 + static_cast<double>(random() >> 11) * 0x1p-53 * 1e8;
    return IsReal(type) ? Scalar(1e14 + value) : Scalar(value);
  };
  return { heights, Markers(rarityOfMarkers) };
}

/** The flooding that the class's comment states, with a queue. */
Picture Flooded(const Picture & image, Picture labels, const Mode & mode)
{
  const Extent & size = image.Region.Size;
  const auto neighboursOf = [&](std::int64_t p)
  {
    Size neighbours;
    for (std::int64_t i = 0; i < 27; ++i)
    {
      const Extent step{ i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1, 0 };
      const Extent at{ p % size[0] + step[0], p / size[0] % size[1] + step[1], p / size[0] / size[1] + step[2], 0 };
      if (image.Region.Contains({ at, { 1, 1, 1, 1 } }) &&
          (mode.IsFullyConnected || std::count(step.begin(), step.end(), 0) == 3))
      {
        neighbours.push_back(at[0] + size[0] * (at[1] + size[1] * at[2]));
      }
    }
    return neighbours;
  };
  std::set<std::tuple<double, int, std::int64_t>> queue;
  std::vector<bool> isQueued(image.Scalars());
  for (std::int64_t p = 0; p < image.Region.Pixels(); ++p)
  {
    if (labels.At(p) != Scalar(0))
    {
      isQueued[p] = true;
      queue.emplace(mode.MarksLines ? -HUGE_VAL : image.At(p).As<double>(), 0, p);
    }
  }
  while (!queue.empty())
  {
    const auto [level, steps, p] = queue.extract(queue.begin()).value();
    if (mode.MarksLines && steps > 0)
    {
      std::set<Scalar> around;
      for (const std::int64_t q : neighboursOf(p))
      {
        around.insert(labels.At(q));
      }
      around.erase(0);
      if (around.size() > 1)
      {
        continue;
      }
      labels.Set(p, *around.begin());
    }
    for (const std::int64_t q : neighboursOf(p))
    {
      if (const auto height = image.At(q).As<double>(); !isQueued[q])
      {
        isQueued[q] = true;
        queue.emplace(std::max(level, height), height > level ? 1 : steps + 2, q);
        labels.Set(q, mode.MarksLines ? 0 : labels.At(p));
      }
    }
  }
  return labels;
}

template <typename TFilter>
Picture FloodedBy(const Picture & image, const Picture & markers, const Mode & mode)
{
  const auto filter = TFilter::New();
  filter->SetInput(ToImage<Ints>(image));
  filter->SetMarkerImage(ToImage<Labels3>(markers));
  mode(*filter);
  return Result(filter);
}

TEST(WatershedFromMarkers, EqualsITKWithoutTies)
{
  for (const Mode & mode : Modes)
  {
    ExpectParity<FromMarkers>(std::pair("MarkerImage=@other", mode), WithoutTies(mode.IsFullyConnected ? 40 : 700));
  }
}

TEST(WatershedFromMarkers, EqualsITKWithoutTiesIn64Bits)
{
  for (const Mode & mode : Modes)
  {
    ExpectParity<itk::OpenCLMorphologicalWatershedFromMarkersImageFilter<itk::Image<double, 2>, WideLabels>>(
      std::pair("MarkerImage=@other", mode), WithoutTies());
  }
}

TEST(WatershedFromMarkers, BreaksTiesAsItStates)
{
  const Size size{ 37, 23, 11 };
  const Picture markers = Sample(size, { ScalarType::UInt32 }, Markers(300), 2);
  // The last has nothing but the highest level, at which unreached pixels wait too.
  for (const Content & content : { Values(0, 3), Values(0, 40), Values(INT_MAX, INT_MAX) })
  {
    const Picture image = Sample(size, { ScalarType::Int32 }, content);
    for (const Mode & mode : Modes)
    {
      EXPECT_SAME(FloodedBy<FromMarkers>(image, markers, mode), Flooded(image, markers, mode));
    }
  }
}

TEST(WatershedFromMarkers, SplitsAFlatSnakeWhereITKDoes)
{
  const Picture snake = Snake({ 35, 31, 15 }, ScalarType::Int32, 0, 1);
  for (const Mode & mode : { Modes[0], Modes[2] })
  {
    // The second marker lies so that the two pixels in the middle are not tied.
    Picture ends(Plain({ 35, 31, 15 }, { ScalarType::UInt32 }));
    ends.Set(35 * (1 + 31), 1);
    ends.Set(33 + 35 * ((mode.MarksLines ? 28 : 29) + 31 * 13), 2);
    const Traffic traffic;
    Picture result = FloodedBy<FromMarkers>(snake, ends, mode);
    EXPECT_LT(traffic().Launches, 200U);
    EXPECT_SAME(result, Flooded(snake, ends, mode));
    const Picture reference = FloodedBy<FromMarkers::CPUFilterType>(snake, ends, mode);
    for (std::size_t i = 0; i < snake.Scalars(); ++i)
    {
      result.Set(i, snake.At(i) == Scalar(0) ? result.At(i) : reference.At(i));
    }
    EXPECT_SAME(result, reference);
  }
}

TEST(Watershed, EqualsITKWithoutTies)
{
  for (const Mode & mode : Modes)
  {
    for (const int level : { 0, 500000000 })
    {
      ExpectParity<itk::OpenCLMorphologicalWatershedImageFilter<Ints, Labels3>>(
        std::pair(Text("Level=", level), mode),
        mode.MarksLines || IsFullRun() ? WithoutTies() : WithoutTies().On({ { 21, 17, 13 } }));
    }
  }
}

TEST(Watershed, EqualsITKWithoutTiesInFourDimensions)
{
  using Filter = itk::OpenCLMorphologicalWatershedImageFilter<itk::Image<int, 4>, itk::Image<unsigned int, 4>>;
  for (const Mode & mode : { Modes[0], Modes[1] })
  {
    ExpectParity<Filter>(mode, WithoutTies().On({ { 9, 8, 7, 6 }, { 3, 1, 2, 1 } }));
  }
}

TEST(Watershed, AndItsRelativesTakeAnEmptyImage)
{
  const Picture empty(Plain({ 0, 0, 40 }, { ScalarType::Int32 }));
  for (const char * step : { "MorphologicalWatershed Level=1",
                             "GrayscaleFillhole",
                             "BinaryFillhole",
                             "ConfidenceConnected Seed=0,0,0",
                             "RegionalMaxima FlatIsMaxima=false" })
  {
    EXPECT_EQ(After(empty, step).Scalars(), 0U) << step;
  }
}

TEST(Watershed, NumbersAMillionBasinsOfACheckerboard)
{
  const Picture board = Checkerboard({ 1501, 1400 }, ScalarType::Int32, 0, 1);
  EXPECT_SAME(After(board, "MorphologicalWatershed"),
              Drawn({ 1501, 1400 },
                    ScalarType::UInt32,
                    [](auto x, auto y, auto) { return (x + y) % 2 == 0 ? (x + 1501 * y) / 2 + 1 : 0; }));
}

TEST(Watershed, UploadsOnceAndNamesWhatIsWrong)
{
  const Picture input = Sample({ 40, 30, 20 }, { ScalarType::Int32 });
  const auto context = Copying();
  const Traffic traffic(context);
  After(input, "MorphologicalWatershed Level=20", context);
  EXPECT_EQ(traffic().Uploads, 1U);
  EXPECT_ERROR(After(input, "MorphologicalWatershed Type=uint8"), "uint8 holds at most 255");
  EXPECT_ERROR(After(input, "MorphologicalWatershed Type=float"), "need an integer output type");
  EXPECT_ERROR(After(input, "MorphologicalWatershed Level=-1"), "Level=-1 is not valid");
  context->SetMemoryBudget(3 * input.Bytes.size());
  EXPECT_ERROR(After(input, "MorphologicalWatershed", context), "MorphologicalWatershed does not fit");
}
} // namespace
} // namespace test
