#include "itkOpenCLConnectedOperation.h"
#include "itkOpenCLMaskOperation.h"
#include "itkOpenCLRegionGrowing.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
using Bounds = std::pair<Scalar, Scalar>;

/** Grows from seed points, through the values between two bounds. */
class SeededOperation : public ConnectedOperation
{
public:
  explicit SeededOperation(const Call & call)
    : ConnectedOperation(call)
  {
    const std::size_t dimension = m_Output.Dimension;
    for (std::size_t first = 0; first + dimension <= m_Parameters.List("Seed").size(); first += dimension)
    {
      Extent seed{};
      bool isInside = true;
      for (unsigned int axis = 0; axis < dimension; ++axis)
      {
        seed[axis] = m_Parameters.Integer("Seed", first + axis);
        isInside = isInside && seed[axis] >= m_Output.Largest.Index[axis] && seed[axis] < m_Output.Largest.End(axis);
      }
      if (isInside)
      {
        m_Seeds.push_back(seed);
      }
    }
  }

protected:
  /** The output has the type of `value`. */
  NodePointer Grow(Evaluator & evaluator, const NodePointer & input, const Bounds & bounds, const Scalar & value) const
  {
    RegionGrowing growth;
    growth.IsFullyConnected = m_Parameters.Has("Connectivity") && m_Parameters.String("Connectivity") == "full";
    growth.Points = m_Seeds;
    growth.Reached = value;
    const Formula isOpen{ "lower <= a && a <= upper", { { "lower", bounds.first }, { "upper", bounds.second } } };
    return growth.Apply(
      evaluator, this->Name(), ApplyFormula(this->Name(), { input }, ScalarType::UInt8, isOpen), value.Type());
  }

  /** Those inside the image. ITK ignores the others. */
  std::vector<Extent> m_Seeds;
};

class ConnectedThreshold : public SeededOperation
{
public:
  using SeededOperation::SeededOperation;

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const Bounds bounds(m_Parameters.Number("Lower"), m_Parameters.Number("Upper"));
    return this->Grow(evaluator, inputs.front(), bounds, m_Parameters.Number("ReplaceValue"));
  }
};

class ConfidenceConnected : public SeededOperation
{
public:
  using SeededOperation::SeededOperation;

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const NodePointer input = Settled(evaluator, inputs.front());
    Estimate estimate = m_Seeds.empty() ? Estimate() : this->AroundSeeds(evaluator, input);
    Bounds bounds = this->BoundsOf(estimate);
    for (std::int64_t left = m_Seeds.empty() ? 0 : m_Parameters.Integer("NumberOfIterations"); left > 0; --left)
    {
      // An evaluator holds on to all that it has computed.
      Evaluator once(
        &evaluator.Context(), [&](double) { evaluator.Advance(0); }, this->Name());
      Measure(once, input, this->Grow(once, input, bounds, cl_uchar{ 1 }), estimate);
      evaluator.Advance(1.0 / static_cast<double>(left + 1));
      // ITK takes a variance this small for zero.
      if (std::abs(estimate.Variance) <= 0.1 * std::numeric_limits<double>::epsilon() ||
          this->BoundsOf(estimate) == bounds)
      {
        break;
      }
      bounds = this->BoundsOf(estimate);
    }
    results.Set("Mean", estimate.Mean).Set("Variance", estimate.Variance);
    return this->Grow(evaluator, input, bounds, m_Parameters.Number("ReplaceValue"));
  }

private:
  struct Estimate
  {
    void SetMoments(double count, double sum, double squares)
    {
      Mean = sum / count;
      Variance = (squares - sum * sum / count) / (count - 1);
    }

    double Mean = 0;
    double Variance = 0;
    Scalar LowestSeed = 0;
    Scalar HighestSeed = 0;
  };

  /** The bounds always take in the seeds; without a variance, nothing more. */
  Bounds BoundsOf(const Estimate & estimate) const
  {
    const ScalarType type = this->Input().Pixel.Type;
    const double reach = m_Parameters.Real("Multiplier") * std::sqrt(estimate.Variance);
    const double lower = std::max(estimate.Mean - reach, Scalar::Lowest(type).As<double>());
    const double upper = std::min(estimate.Mean + reach, Scalar::Highest(type).As<double>());
    return { (lower < estimate.LowestSeed.As<double>() ? lower : estimate.LowestSeed).CastTo(type),
             (upper > estimate.HighestSeed.As<double>() ? upper : estimate.HighestSeed).CastTo(type) };
  }

  static void Measure(Evaluator & evaluator, const NodePointer & input, const NodePointer & region, Estimate & estimate)
  {
    Reducer members(evaluator, region);
    Reducer values(evaluator, ApplyFormula("Mask", { input, region }, input->Info().Pixel.Type, { "b != 0 ? a : 0" }));
    const double count = Summary::Moments(members).Sum();
    const Summary summary = Summary::Moments(values);
    estimate.SetMoments(count, summary.Sum(), summary.SumOfSquares());
  }

  /** A few pixels for the host, which do not count as a download. */
  static HostImage Fetch(Evaluator & evaluator, const NodePointer & input, const Box & box)
  {
    if (const auto held = input->Acquire(); held && held->Host)
    {
      return *held->Host;
    }
    const Queue & queue = evaluator.MainQueue();
    HostImage pixels = HostImage::Allocate(queue, input->Info().Pixel, box);
    queue.Read(input->Acquire()->Device.Cropped(queue, box), pixels.Data.get(), pixels.Pixel.Bytes(box));
    return pixels;
  }

  /** The pixel nearest to an index. */
  static Scalar PixelAt(const HostImage & pixels, const Extent & index)
  {
    const Box & box = pixels.Region;
    std::int64_t offset = 0;
    for (unsigned int axis = Axes; axis-- > 0;)
    {
      offset = offset * box.Size[axis] + std::clamp<std::int64_t>(index[axis] - box.Index[axis], 0, box.Size[axis] - 1);
    }
    return Scalar::Load(pixels.Pixel.Type, static_cast<const char *>(pixels.Data.get()) + offset * pixels.Pixel.Size());
  }

  /** The sums are in ITK's order. */
  Estimate AroundSeeds(Evaluator & evaluator, const NodePointer & input) const
  {
    Extent radius{};
    // A length has become a value for each axis.
    const Settings::Numbers & given = m_Parameters.List("InitialNeighborhoodRadius");
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      radius[axis] = given[axis % given.size()].As<std::int64_t>();
    }
    const auto windowPixels = static_cast<double>(Box::Around(radius).Pixels());
    Estimate estimate{ 0, 0, Scalar::Highest(this->Input().Pixel.Type), Scalar::Lowest(this->Input().Pixel.Type) };
    double means = 0;
    double squares = 0;
    for (const Extent & seed : m_Seeds)
    {
      const Tiling window{ Box{ seed, { 1, 1, 1, 1 } }.Padded(radius), { 2 * radius[0] + 1, 1, 1, 1 } };
      const HostImage pixels = Fetch(evaluator, input, window.Region.Intersection(m_Output.Largest));
      double windowSum = 0;
      double windowSquares = 0;
      for (std::size_t number = 0; number < window.Count(); ++number)
      {
        for (Extent index = window.Tile(number).Index; index[0] < window.Region.End(0); ++index[0])
        {
          const auto value = PixelAt(pixels, index).As<double>();
          windowSum += value;
          windowSquares += value * value;
        }
        evaluator.Advance(0);
      }
      means += windowSum / windowPixels;
      squares += windowSquares;
      estimate.LowestSeed = std::min(estimate.LowestSeed, PixelAt(pixels, seed));
      estimate.HighestSeed = std::max(estimate.HighestSeed, PixelAt(pixels, seed));
    }
    const auto seeds = static_cast<double>(m_Seeds.size());
    estimate.SetMoments(seeds, means, squares);
    if (const double count = seeds * windowPixels; radius[0] > 0)
    {
      estimate.Variance = (squares - estimate.Mean * estimate.Mean * count) / (count - 1);
    }
    return estimate;
  }
};

class DoubleThreshold : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  void Verify() const override
  {
    for (const auto & [lower, upper] : { std::pair(1, 4), std::pair(2, 3) })
    {
      if (this->Threshold(upper) < this->Threshold(lower))
      {
        this->Reject(Text("Threshold",
                          lower,
                          " (",
                          this->Threshold(lower).ToString(),
                          ") is above Threshold",
                          upper,
                          " (",
                          this->Threshold(upper).ToString(),
                          ")."));
      }
    }
  }

  /** ITK reconstructs by dilation, so the greater of the two output values is the one that spreads. */
  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const Scalar & inside = m_Parameters.Number("InsideValue");
    const Scalar & outside = m_Parameters.Number("OutsideValue");
    const bool isInverted = inside < outside;
    Formula formula{
      "isSeed ? (isOpen ? 2 : 3) : isOpen",
      { { "inverted", isInverted ? 1 : 0 } },
      "const int isOpen = (t1 <= a && a <= t4) != inverted, isSeed = (t2 <= a && a <= t3) != inverted;"
    };
    for (const int number : { 1, 2, 3, 4 })
    {
      formula.Constants.emplace_back(Text("t", number), this->Threshold(number));
    }
    NodePointer kinds = ApplyFormula(this->Name(), inputs, ScalarType::UInt8, formula);
    const bool isNested = !(this->Threshold(2) < this->Threshold(1) || this->Threshold(4) < this->Threshold(3));
    if ((isInverted || !isNested) && inside != outside)
    {
      Reducer pixels(evaluator, kinds);
      if (Summary::Extremes(pixels).Maximum() == Scalar(3))
      {
        this->Reject(isInverted ? "InsideValue must be above OutsideValue."
                                : "some pixels lie between Threshold2 and Threshold3, but not between Threshold1 and "
                                  "Threshold4. Give the thresholds in rising order.");
      }
      kinds = pixels.Image();
    }
    RegionGrowing growth;
    growth.IsFullyConnected = this->IsFullyConnected();
    growth.SeedValue = 2;
    growth.Reached = std::max(inside, outside);
    growth.Unreached = growth.Closed = std::min(inside, outside);
    return growth.Apply(evaluator, this->Name(), kinds, m_Output.Pixel.Type);
  }

private:
  Scalar Threshold(int number) const { return m_Parameters.Number(Text("Threshold", number)); }
};

class BinaryGrindPeak : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    RegionGrowing growth;
    growth.Open = { m_Parameters.Number("ForegroundValue"), true };
    growth.IsFullyConnected = this->IsFullyConnected();
    growth.StartsAtBorder = true;
    growth.Reached = 0;
    growth.Unreached = 1;
    const NodePointer isInner = growth.Apply(evaluator, this->Name(), inputs.front(), ScalarType::UInt8);
    return ApplyFormula(this->Name(),
                        { inputs.front(), isInner },
                        m_Output.Pixel.Type,
                        { "b ? background : a", { { "background", m_Parameters.Number("BackgroundValue") } } });
  }
};

class BinaryFillhole : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const Scalar & foreground = m_Parameters.Number("ForegroundValue");
    RegionGrowing growth;
    growth.Open = { foreground, false };
    growth.IsFullyConnected = this->IsFullyConnected();
    growth.StartsAtBorder = growth.KeepsInput = true;
    growth.Reached = foreground == Scalar(0) ? 1 : 0;
    growth.Unreached = growth.Closed = foreground;
    const NodePointer filled = growth.Apply(evaluator, this->Name(), inputs.front(), foreground.Type());
    return foreground.Type() == m_Output.Pixel.Type ? filled
                                                    : ApplyFormula("Cast", { filled }, m_Output.Pixel.Type, { "a" });
  }
};
} // namespace

void DescribeRegionGrowingOperations(Catalogue & catalogue)
{
  const Parameter seed =
    Parameter("Seed", Parameter::Integer, "", "The index of a pixel to grow from. One outside the image is ignored.")
      .AsPoints()
      .Within(-1e15, 1e15)
      .NamedInSimpleItk("SeedList")
      .Required();
  const Parameter replaceValue("ReplaceValue", Parameter::OutputPixel, "1", "The value of the region. All else is 0.");
  ConnectedOperation::Add(
    catalogue,
    "ConnectedThreshold",
    "Marks the pixels between two values that are connected to a seed.",
    { seed,
      Parameter("Lower", Parameter::InputPixel, "lowest", "The least value in the region.").InSimpleItk("0"),
      Parameter("Upper", Parameter::InputPixel, "highest", "The greatest value in the region.").InSimpleItk("1"),
      replaceValue,
      { "Connectivity",
        Parameter::Choice,
        "face|full",
        "With full, pixels that share only an edge or a corner are connected." } },
    MakeOperation<ConnectedThreshold>)
    .Example("Seed=1,1,1 Seed=3,2,1 Lower=5 Upper=65 Connectivity=full")
    .Gives(ScalarType::UInt8);
  ConnectedOperation::Add(
    catalogue,
    "ConfidenceConnected",
    "Grows a region from seeds, through the values near its mean, and again with each new mean.",
    { seed,
      Parameter("Multiplier", Parameter::Real, "2.5", "How many standard deviations from the mean a value may lie.")
        .InSimpleItk("4.5"),
      Parameter("NumberOfIterations", Parameter::Integer, "4", "How often the region is measured and grown again.")
        .Within(0, CL_UINT_MAX),
      Parameter("InitialNeighborhoodRadius",
                Parameter::Integer,
                "1",
                "The radius of the boxes around the seeds that give the first mean.")
        .AsLength()
        .Within(0, MaximumRadius),
      replaceValue },
    MakeOperation<ConfidenceConnected>)
    .Example("Seed=2,2,2 Multiplier=2.2 InitialNeighborhoodRadius=2")
    .InSimpleItkOrder("Seed NumberOfIterations Multiplier InitialNeighborhoodRadius ReplaceValue")
    .Gives(ScalarType::UInt8);
  ConnectedOperation::Add(
    catalogue,
    "DoubleThreshold",
    "Marks the pixels in a wide range of values that are connected to one in a narrow range.",
    { Parameter("Threshold1", Parameter::InputPixel, "lowest", "The least value of the wide range.").InSimpleItk("0"),
      Parameter("Threshold2", Parameter::InputPixel, "lowest", "The least value of the narrow range.").InSimpleItk("1"),
      Parameter("Threshold3", Parameter::InputPixel, "highest", "The greatest value of the narrow range.")
        .InSimpleItk("254"),
      Parameter("Threshold4", Parameter::InputPixel, "highest", "The greatest value of the wide range.")
        .InSimpleItk("255"),
      Parameter("InsideValue", Parameter::OutputPixel, "255", "The value of the marked pixels.")
        .InItk("highest")
        .InSimpleItk("1"),
      { "OutsideValue", Parameter::OutputPixel, "0", "The value of the others." },
      ConnectedOperation::FullyConnected() },
    MakeOperation<DoubleThreshold>)
    .Example("Threshold1=60 Threshold2=95 Threshold3=110 Threshold4=115 InsideValue=1")
    .Gives(ScalarType::UInt8);
  ConnectedOperation::Add(catalogue,
                          "BinaryFillhole",
                          "Gives the foreground value to all that the foreground cuts off from the image's border.",
                          { ForegroundParameter(), ConnectedOperation::FullyConnected() },
                          [](const Call & call)
                          { return MakeForMask(call, MakeOperation<BinaryFillhole>, MaskSearch::WholeImage); })
    .ExampleOn("mask", "ForegroundValue=1")
    .PickingValues()
    .InSimpleItkOrder("FullyConnected ForegroundValue")
    .KeepingMask();

  ConnectedOperation::Add(catalogue,
                          "BinaryGrindPeak",
                          "Removes the objects that do not touch the image's border.",
                          { ForegroundParameter(),
                            { "BackgroundValue", Parameter::InputPixel, "0", "What those objects become." },
                            ConnectedOperation::FullyConnected() },
                          [](const Call & call)
                          { return MakeForMask(call, MakeOperation<BinaryGrindPeak>, MaskSearch::WholeImage); })
    .ExampleOn("mask", "ForegroundValue=1")
    .PickingValues()
    .InSimpleItkOrder("FullyConnected ForegroundValue BackgroundValue")
    .KeepingMask();
}
} // namespace itk::ocl::detail
