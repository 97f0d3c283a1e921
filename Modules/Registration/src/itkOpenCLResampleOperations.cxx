#include "itkConfigure.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLGridMapping.h"
#include "itkOpenCLOutputGrid.h"
#include "itkOpenCLSampling.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Of the fixed-point indices of ResampleAffine.cl. */
constexpr int FractionBits = 40;

/** Before 5.3, ITK rounds the mapped ends of a row to the interpolator's type, as it does all other mapped points. */
constexpr bool RoundsLineEnds = ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR < 3;

/** The samples that a part of the output needs. */
Box SamplesFor(const Box & part, const Box & whole, const GridMapping & mapping, const Interpolation & interpolation)
{
  if (part.IsEmpty())
  {
    return NothingOf(interpolation.Image());
  }
  const Box needed = interpolation.Support(mapping.IndicesOf(part));
  const Box & all = interpolation.Image().Largest;
  // Cutting a little off an image costs a copy, and saves less.
  return part == whole && needed.Pixels() / 3 > all.Pixels() / 4 ? all : needed;
}

class TransformSampling : public Sampling
{
public:
  TransformSampling(const Operation & whole,
                    const Nodes & inputs,
                    Interpolation interpolation,
                    GridMapping mapping,
                    bool hasFloatIndices)
    : Sampling(whole, inputs, std::move(interpolation))
    , m_Mapping(std::move(mapping))
    , m_HasFloatIndices(hasFloatIndices)
    , m_Affine(this->FixedPointMap())
  {
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    return SamplesFor(output, m_Output.Largest, m_Mapping, m_Interpolation);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & can) const override
  {
    BufferSizes sizes = m_Mapping.Temporaries(output, can, this->RowBytes(can));
    sizes.push_back(this->OutsideBytes());
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Capabilities & can = queue.Can();
    const bool isLinear = m_Mapping.Transform().IsLinear();
    OpenCLDefines defines = m_Mapping.Defines(can);
    defines.SetType("INDEX", this->IndexType(can)).Set("MAPPED", isLinear && !RoundsLineEnds ? "GEOMETRY" : "INDEX");
    defines.Set("CLAMPS", true);
    if (this->IsInFixedPoint(can))
    {
      this->LaunchAffine(queue, defines, inputs[0], output);
    }
    else if (isLinear)
    {
      const OpenCLBuffer lines = m_Mapping.ScanLines(queue, defines, "IndexLines", output.Region, this->RowBytes(can));
      this->Sample(
        queue, { "ResampleLines", defines }, inputs, output, { lines, m_Mapping.LineStart(), m_Mapping.LineLength() });
    }
    else
    {
      this->Sample(queue, { "ResamplePoints", defines }, inputs, output, m_Mapping.Upload(queue, output.Region));
    }
  }

private:
  ScalarType IndexType(const Capabilities & can) const
  {
    return m_HasFloatIndices ? ScalarType::Float : can.RealType();
  }

  /** The map of indices, if fixed point holds it closely enough and the interpolation forgives the rest. */
  std::optional<AffineMap> FixedPointMap() const
  {
    // Each step is rounded, so this many put an index off by up to 2^-23 of a pixel.
    constexpr std::int64_t mostSteps = std::int64_t{ 1 } << (FractionBits - 22);
    constexpr double farthest = 1 << (60 - FractionBits);
    const Extent & size = m_Output.Largest.Size;
    const std::optional<AffineMap> map = m_Mapping.AsAffine();
    bool suits = map && m_Interpolation.IsSmooth() && m_Output.Pixel.Components == 1 &&
                 size[0] + size[1] + size[2] + size[3] <= mostSteps;
    const Bounds reach = suits ? m_Mapping.IndicesOf(m_Output.Largest) : Bounds();
    const Box & image = m_Interpolation.Image().Largest;
    for (unsigned int axis = 0; suits && axis < Axes; ++axis)
    {
      suits = -reach.Lower[axis] < farthest && reach.Upper[axis] < farthest &&
              static_cast<double>(std::max(-image.Index[axis], image.End(axis))) < farthest;
    }
    return suits ? map : std::nullopt;
  }

  /** Indices that ITK holds in float are so coarse that only the same arithmetic comes close to its result. */
  bool IsInFixedPoint(const Capabilities & can) const
  {
    return m_Affine && m_Interpolation.Work(can) == ScalarType::Float && this->IndexType(can) == can.RealType() &&
           m_Mapping.Transform().Precision(can).Point == can.RealType();
  }

  std::size_t RowBytes(const Capabilities & can) const
  {
    const std::size_t dimension = std::max(m_Output.Dimension, this->Input().Dimension);
    return this->IsInFixedPoint(can)          ? sizeof(cl_int2)
           : m_Mapping.Transform().IsLinear() ? 2 * dimension * SizeOf(this->IndexType(can))
                                              : 0;
  }

  void LaunchAffine(const Queue & queue,
                    OpenCLDefines defines,
                    const DeviceImage & samples,
                    const DeviceImage & output) const
  {
    const Box & image = m_Interpolation.Image().Largest;
    const Box & whole = m_Output.Largest;
    const OpenCLBuffer spans = m_Mapping.ScanLines(
      queue, defines, "InsideSpans", output.Region, sizeof(cl_int2), { ToInt4(image.Index), ToInt4(image.Size) });

    const auto fixed = [](double value) { return std::llround(std::ldexp(value, FractionBits)); };
    Coordinates corner;
    std::copy(whole.Index.begin(), whole.Index.end(), corner.begin());
    corner = (*m_Affine)(corner);
    const Extent skipped = output.Region.OffsetIn(whole);
    cl_long4 origin;
    std::array<cl_long4, Axes> steps{};
    for (unsigned int row = 0; row < Axes; ++row)
    {
      // Half of the last bit that the kernel keeps, so that an index a hair below a pixel lands on it.
      origin.s[row] = fixed(corner[row]) - fixed(static_cast<double>(samples.Region.Index[row])) + fixed(0x1p-24);
      for (unsigned int column = 0; column < Axes; ++column)
      {
        steps[column].s[row] = whole.Size[column] > 1 ? fixed(m_Affine->Matrix[row][column]) : 0;
        origin.s[row] += steps[column].s[row] * skipped[column];
      }
    }

    defines.SetType("INDEX", ScalarType::Float)
      .SetType("GEOMETRY", ScalarType::Float)
      .Set("FRACTION_BITS", FractionBits);
    defines.SetType("INPUT", samples.Pixel.Type).SetType("OUTPUT", output.Pixel.Type);
    m_Interpolation.AddDefines(defines, queue.Can());
    LaunchPixelRuns(queue,
                    { "ResampleAffine", defines },
                    output.Region,
                    { samples,
                      ToInt4(image.Index),
                      ToInt4(image.Size),
                      ToInt4(samples.Region.Index),
                      samples.Size4(),
                      spans,
                      m_Interpolation.Outside().front(),
                      output,
                      origin,
                      steps[0],
                      steps[1],
                      steps[2],
                      steps[3] },
                    m_Interpolation.Reads());
  }

  GridMapping m_Mapping;
  bool m_HasFloatIndices;
  std::optional<AffineMap> m_Affine;
};

ImageInfo ResampledGrid(const Call & call)
{
  const ImageInfo & grid = call.Inputs[call.Find("ReferenceImage").value_or(0)];
  if (grid.Dimension != call.Inputs[0].Dimension)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": ReferenceImage has ",
                                   grid.Dimension,
                                   " dimensions, but the input has ",
                                   call.Inputs[0].Dimension,
                                   "."));
  }
  return OutputGrid(call, grid, "Size");
}

class Resample : public Operation
{
public:
  explicit Resample(const Call & call)
    : Operation(call)
    , m_Interpolation(call, "DefaultPixelValue")
    , m_Mapping(call, ResampledGrid(call), call.Inputs[0])
    , m_HasFloatIndices(call.Parameters.Has("FloatIndices") && call.Parameters.Flag("FloatIndices"))
  {
    m_Output = ResampledGrid(call);
    if (this->Input().Largest.IsEmpty() && !m_Output.Largest.IsEmpty())
    {
      this->Reject("the input has no pixels.");
    }
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return input > 0                        ? NothingOf(this->Input(input))
           : m_Interpolation.HasPrefilter() ? this->Input().Largest
                                            : SamplesFor(output, m_Output.Largest, m_Mapping, m_Interpolation);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    Nodes sources{ m_Interpolation.Samples(inputs[0], evaluator) };
    if (m_Interpolation.Extrapolates())
    {
      sources.push_back(inputs[0]);
    }
    return Node::Defer(
      std::make_shared<TransformSampling>(*this, sources, m_Interpolation, m_Mapping, m_HasFloatIndices), sources);
  }

private:
  Interpolation m_Interpolation;
  GridMapping m_Mapping;
  bool m_HasFloatIndices;
};

class TransformToDisplacementField : public Operation
{
public:
  explicit TransformToDisplacementField(const Call & call)
    : Operation(call)
    , m_Mapping(call, OutputGrid(call, call.Inputs[0], "Size"), call.Inputs[0])
  {
    m_Output = OutputGrid(call, call.Inputs[0], "Size");
    m_Output.Pixel.Components = m_Output.Dimension;
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return NothingOf(this->Input()); }

  BufferSizes Temporaries(const Box & output, const Capabilities & can) const override
  {
    return m_Mapping.Temporaries(output, can, this->RowBytes(can));
  }

  NodePointer Apply(const Nodes & /*inputs*/, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    return Node::Defer(this->shared_from_this(), {});
  }

  void Launch(const Queue & queue, const DeviceImages & /*inputs*/, const DeviceImage & output) const override
  {
    const std::size_t rowBytes = this->RowBytes(queue.Can());
    OpenCLDefines defines = m_Mapping.Defines(queue.Can());
    KernelArguments arguments =
      rowBytes == 0
        ? m_Mapping.Upload(queue, output.Region)
        : KernelArguments{ m_Mapping.ScanLines(queue, defines, "DisplacementLines", output.Region, rowBytes),
                           m_Mapping.LineStart(),
                           m_Mapping.LineLength() };
    arguments.insert(arguments.begin(), output);
    defines.SetType("OUTPUT", output.Pixel.Type).Set("ALONG_LINES", rowBytes != 0);
    constexpr std::int64_t splineReads = 192;
    LaunchPixelRuns(queue, { "DisplacementOfTransform", defines }, output.Region, arguments, splineReads);
  }

private:
  std::size_t RowBytes(const Capabilities & can) const
  {
    return m_Mapping.Transform().IsLinear() ? 2 * SizeOf(can.RealType()) * m_Output.Dimension : 0;
  }

  GridMapping m_Mapping;
};
} // namespace

void DescribeResampleOperations(Catalogue & catalogue)
{
  const Parameter transform("Transform",
                            Parameter::Transform,
                            "",
                            "Maps the output's points to the input's: an ITK transform file, or an image of "
                            "displacements. The default is the identity.");
  Description & resample = catalogue.Add(
    "Resampling",
    "Resample",
    "Resamples through a transform onto a grid: the input's, or ReferenceImage's, as the other parameters change it.",
    JoinParameters(
      { { transform, { "ReferenceImage", Parameter::Image, "", "Gives the output's grid. Its pixels are not read." } },
        OutputGridParameters("Size"),
        Interpolation::Parameters(),
        { Parameter(
            "DefaultPixelValue", Parameter::OutputPixel, "0", "The value outside the input, or one per component.")
            .AsList(),
          { "UseNearestNeighborExtrapolator",
            Parameter::Flag,
            "false",
            "Takes the nearest pixel outside the input." } } }),
    MakeOperation<Resample>);
  resample.Accuracy = "real arithmetic; identical with the nearest neighbour";
  resample.TakesComponents = true;
  resample.NeedsSameGrid = false;

  Description & field = catalogue.Add(
    "Resampling",
    "TransformToDisplacementField",
    "Gives a transform's displacement at each pixel of the input's grid, as the other parameters change it.",
    JoinParameters({ { transform }, OutputGridParameters("Size") }),
    MakeOperation<TransformToDisplacementField>);
  field.Gives(ScalarType::Double);
  field.Accuracy = RealArithmetic;
  field.TakesComponents = true;
}
} // namespace itk::ocl::detail
