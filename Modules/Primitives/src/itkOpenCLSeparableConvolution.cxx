#include "itkOpenCLSeparableConvolution.h"

#include <numeric>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** The largest radius whose window a GPU keeps in registers. */
constexpr std::int64_t LargestUnrolled = 16;

/** The same for estimates, whose weights are larger. A kernel's arguments may have no more than 1024 bytes. */
constexpr std::int64_t LargestEstimated = 14;

/** The largest radius along x that a pass along y takes on as it loads. */
constexpr std::int64_t LargestOnLoading = 4;

/** Outputs per item along the axis, in ConvolveLines.cl and ConvolvePlanes.cl. */
constexpr std::int64_t LineRun = 32;
constexpr std::int64_t PlaneRun = 16;
constexpr std::int64_t PlaneGroup = 256;

/** Scalars per item on a CPU. */
constexpr std::int64_t CpuWidth = 16;

/** ConvolveRun.clh's Weights. */
template <typename TWeight, std::int64_t VRadius = LargestUnrolled>
using Weights = std::array<TWeight, 2 * VRadius + 1>;

std::int64_t LargestInRuns(bool estimates)
{
  return estimates ? LargestEstimated : LargestUnrolled;
}

/** ConvolveTerm.clh's Weight. */
struct WeightInParts
{
  WeightInParts(double weight = 0)
    : Exact(weight)
    , High(static_cast<float>(weight))
    , Low(static_cast<float>(weight - High))
  {
  }

  double Exact;
  float High;
  float Low;
};

/** Whether each weight's parts are normal floats or 0. */
bool HasParts(const SeparableConvolution::Pass & pass)
{
  const auto fits = [](double weight)
  { return weight == 0 || (std::abs(weight) > 0x1p-70 && std::abs(weight) < 0x1p70); };
  return std::all_of(pass.Weights.begin(), pass.Weights.end(), fits);
}

OpenCLArgument ByValue(const SeparableConvolution::Pass & pass, ScalarType sumType, bool estimates)
{
  const auto copy = [&](auto weights)
  {
    std::copy(pass.Weights.begin(), pass.Weights.end(), weights.begin());
    return OpenCLArgument(weights);
  };
  return estimates                       ? copy(Weights<WeightInParts, LargestEstimated>{})
         : sumType == ScalarType::Double ? copy(Weights<double>{})
                                         : copy(Weights<float>{});
}

bool IsSymmetric(const SeparableConvolution::Pass & pass)
{
  return std::equal(pass.Weights.begin(), pass.Weights.end(), pass.Weights.rbegin());
}

/** Whether a result lies between its window's values, to well within a level of 16 bits. */
bool IsAverage(const SeparableConvolution::Pass & pass)
{
  return *std::min_element(pass.Weights.begin(), pass.Weights.end()) >= 0 &&
         std::accumulate(pass.Weights.begin(), pass.Weights.end(), 0.0) < 1 + 1e-9;
}

/** Adds ConvolveRun.clh's macros. */
OpenCLDefines ForRuns(OpenCLDefines defines,
                      const std::vector<SeparableConvolution::Pass> & passes,
                      ScalarType input,
                      ScalarType output)
{
  defines.Set("IS_SYMMETRIC", std::all_of(passes.begin(), passes.end(), IsSymmetric));
  return defines.Set("KEEPS_RANGE",
                     input == output && SizeOf(output) <= 2 && std::all_of(passes.begin(), passes.end(), IsAverage));
}
} // namespace

SeparableConvolution::SeparableConvolution(const Call & call, std::vector<Pass> passes)
  : Operation(call)
  , m_Passes(std::move(passes))
  , m_SumsInDouble(call.OutputType != ScalarType::Float || call.Parameters.Has(PrefersDouble))
  , m_RoundsProducts(call.Parameters.Has(RoundsProducts) && call.Parameters.Flag(RoundsProducts))
{
  for (const Pass & pass : m_Passes)
  {
    m_Radius[pass.Axis] = pass.Radius();
  }
}

bool SeparableConvolution::Estimates(const Capabilities & caps) const
{
  const bool pays = !caps.HasDouble || (caps.HasSlowDouble && !caps.IsCpu);
  return m_SumsInDouble && pays && FloatHolds(this->Input().Pixel.Type) && FloatHolds(m_Output.Pixel.Type) &&
         std::all_of(m_Passes.begin(), m_Passes.end(), HasParts);
}

ScalarType SeparableConvolution::SumType(const Capabilities & caps) const
{
  return m_SumsInDouble && !this->Estimates(caps) ? caps.RealType() : ScalarType::Float;
}

std::size_t SeparableConvolution::PassesAt(std::size_t first, const Capabilities & caps) const
{
  const bool isPlane = first + 2 == m_Passes.size() && m_Passes[first].Axis == 1 && m_Passes.back().Axis == 0 &&
                       m_Output.Pixel.Components == 1 &&
                       std::max(m_Radius[0], m_Radius[1]) <= LargestInRuns(this->Estimates(caps));
  const bool hasRoom = caps.MaximumGroupSize >= static_cast<std::size_t>(PlaneGroup) &&
                       caps.LocalMemory > PlaneRun * PlaneGroup * std::max<std::size_t>(m_Output.Pixel.Size(), 4);
  const bool startsWithRows = first + 1 < m_Passes.size() && m_Passes[first].Axis == 0 &&
                              m_Passes[first + 1].Axis == 1 && m_Radius[0] <= LargestOnLoading &&
                              m_Radius[1] <= LargestUnrolled && !this->Estimates(caps);
  return !caps.IsCpu && ((isPlane && hasRoom) || startsWithRows) ? 2 : 1;
}

Box SeparableConvolution::After(std::size_t passes, const Box & output) const
{
  Box box = this->InputBox(0, output);
  for (std::size_t pass = 0; pass < passes; ++pass)
  {
    box = box.WithAxisOf(output, m_Passes[pass].Axis);
  }
  return box;
}

BufferSizes SeparableConvolution::Temporaries(const Box & output, const Capabilities & caps) const
{
  // A pass holds only the result before it, and results never grow.
  BufferSizes sizes;
  for (std::size_t done = this->PassesAt(0, caps); done < m_Passes.size() && sizes.size() < 2;
       done += this->PassesAt(done, caps))
  {
    sizes.push_back(m_Output.Pixel.Bytes(this->After(done, output)));
  }
  for (const Pass & pass : m_Passes)
  {
    sizes.push_back(pass.Weights.size() * sizeof(WeightInParts));
  }
  return sizes;
}

void SeparableConvolution::Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const
{
  DeviceImage source = inputs[0];
  for (std::size_t first = 0; first < m_Passes.size();)
  {
    const std::size_t done = first + this->PassesAt(first, queue.Capabilities());
    const Box region = this->After(done, output.Region);
    // The output can also hold the result of two launches before the last.
    const bool isFree =
      done + 2 == m_Passes.size() && this->PassesAt(done, queue.Capabilities()) == 1 && region == output.Region;
    const DeviceImage target = done == m_Passes.size() || isFree ? output : DeviceImage(queue, output.Pixel, region);
    this->LaunchPasses(queue, first, source, target);
    source = target;
    first = done;
  }
}

void SeparableConvolution::LaunchPasses(const Queue & queue,
                                        std::size_t first,
                                        const DeviceImage & source,
                                        const DeviceImage & target) const
{
  const Capabilities & caps = queue.Capabilities();
  const bool isPair = this->PassesAt(first, caps) == 2;
  const bool startsWithRows = isPair && m_Passes[first].Axis == 0;
  const Pass & pass = m_Passes[startsWithRows ? first + 1 : first];
  const unsigned int axis = pass.Axis;
  const ScalarType sumType = this->SumType(caps);
  OpenCLDefines defines;
  defines.SetType("INPUT", source.Pixel.Type).SetType("OUTPUT", target.Pixel.Type).SetType("SUM", sumType);
  const bool estimates = this->Estimates(caps);
  defines.Set("ESTIMATES", estimates).Set("MOST_WEIGHTS", 2 * LargestInRuns(estimates) + 1);
  if (m_RoundsProducts)
  {
    defines.Set("ROUNDS_PRODUCTS", 1);
  }
  const cl_int outer = static_cast<cl_int>(Product(target.Region.Size, axis + 1, Axes));

  if (isPair && !startsWithRows)
  {
    const std::int64_t halo = DivideUp(2 * m_Radius[0], 4) * 4;
    KernelSource planes("ConvolvePlanes", ForRuns(defines, m_Passes, source.Pixel.Type, target.Pixel.Type));
    planes.Defines.Set("RADIUS_X", m_Radius[0]).Set("RADIUS_Y", m_Radius[1]).Set("RUN", PlaneRun).Set("HALO", halo);
    planes.GroupSize = PlaneGroup;
    const std::int64_t columns =
      (DivideUp(target.Region.Size[0], 4) * 4 + halo) * DivideUp(target.Region.Size[1], PlaneRun) * outer;
    queue.Kernel(planes, "convolvePlanes")(DivideUp(columns, PlaneGroup - halo) * PlaneGroup,
                                           source,
                                           target,
                                           ByValue(m_Passes.back(), sumType, estimates),
                                           ByValue(pass, sumType, estimates),
                                           source.Size4(),
                                           source.StartOf(target),
                                           target.Size4());
    return;
  }

  // The image as [outer][length][inner].
  const cl_int inner =
    static_cast<cl_int>(Product(target.Region.Size, 0, axis)) * static_cast<cl_int>(target.Pixel.Components);
  const cl_int length = source.Size4().s[axis];
  const cl_int start = source.StartOf(target).s[axis];
  const cl_int count = target.Size4().s[axis];
  if (!caps.IsCpu && axis > 0 && pass.Radius() <= LargestInRuns(estimates))
  {
    std::vector<OpenCLArgument> arguments{ source, target, ByValue(pass, sumType, estimates), inner, outer, length,
                                           start,  count };
    if (startsWithRows)
    {
      defines.Set("RADIUS_X", m_Radius[0]).Set("COMPONENTS", target.Pixel.Components);
      arguments.insert(
        arguments.end(),
        { ByValue(m_Passes[first], sumType, estimates), source.Size4().s[0], source.StartOf(target).s[0] });
    }
    KernelSource lines("ConvolveLines", ForRuns(defines, m_Passes, source.Pixel.Type, target.Pixel.Type));
    lines.Defines.Set("RADIUS", pass.Radius()).Set("RUN", LineRun);
    lines.GroupSize = std::min<std::size_t>(256, caps.MaximumGroupSize);
    const auto group = static_cast<std::int64_t>(lines.GroupSize);
    queue.Kernel(lines, "convolveLines")
      .Launch(DivideUp(std::int64_t{ inner } * outer, group) * group * DivideUp(count, LineRun), arguments);
    return;
  }
  const std::int64_t width = caps.IsCpu && !estimates ? CpuWidth : 1;
  KernelSource any("Convolve", defines.Set("WIDTH", width).Set("KEEPS_RANGE", false));
  any.ItemsPerLaunch = std::min<std::int64_t>(1 << 30, (std::int64_t{ 1 } << 34) / (pass.Radius() + 1));
  const OpenCLBuffer weights = estimates
                                 ? queue.Table(std::vector<WeightInParts>(pass.Weights.begin(), pass.Weights.end()))
                                 : queue.RealTable(pass.Weights, sumType);
  queue.Kernel(any, "convolve")(DivideUp(std::int64_t{ count } * inner, width) * outer,
                                source,
                                target,
                                weights,
                                static_cast<cl_int>(pass.Radius()),
                                inner,
                                outer,
                                length,
                                start,
                                count);
}

void ConvolveInTurns(const Queue & queue,
                     DeviceImage & image,
                     OpenCLBuffer & spare,
                     const std::vector<std::vector<double>> & weights)
{
  const auto dimension = static_cast<unsigned int>(weights.size());
  const Call call("Convolve", { ImageInfo{ image.Pixel, dimension, image.Region } }, image.Pixel.Type);
  std::vector<SeparableConvolution::Pass> passes;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    passes.push_back({ axis, weights[axis] });
    // A GPU takes the first two at once.
    if (axis > 0 || dimension == 1 || queue.Capabilities().IsCpu)
    {
      SeparableConvolution(call, std::exchange(passes, {}))
        .Launch(queue, { image }, { spare, image.Pixel, image.Region });
      std::swap<OpenCLBuffer>(image, spare);
    }
  }
}
} // namespace itk::ocl::detail
