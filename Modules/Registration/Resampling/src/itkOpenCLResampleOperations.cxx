#include "itkConfigure.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFixedPointMap.h"
#include "itkOpenCLGridMapping.h"
#include "itkOpenCLOutputGrid.h"
#include "itkOpenCLSampling.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <numeric>

namespace itk::ocl::detail
{
namespace
{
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
    , m_FixedPoint(FixedPointMap::Of(m_Mapping, m_Output, m_Interpolation.Image()))
  {
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    return SamplesFor(output, m_Output.Largest, m_Mapping, m_Interpolation);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    if (this->IsByAxes(caps))
    {
      return { sizeof(cl_int) * std::accumulate(output.Size.begin(), output.Size.end(), std::int64_t{ 0 }) };
    }
    BufferSizes sizes = m_Mapping.Temporaries(output, caps, this->RowBytes(caps));
    sizes.push_back(this->OutsideBytes());
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Capabilities & caps = queue.Capabilities();
    const bool isLinear = m_Mapping.Transform().IsLinear();
    OpenCLDefines defines = m_Mapping.Defines(caps);
    defines.SetType("INDEX", this->IndexType(caps)).Set("MAPPED", isLinear && !RoundsLineEnds ? "GEOMETRY" : "INDEX");
    defines.Set("CLAMPS", true);
    if (this->IsByAxes(caps))
    {
      const OpenCLBuffer places = queue.Table(m_Mapping.NearestPlaces(output.Region, inputs[0].Region));
      LaunchPixelRuns(queue,
                      { "ResampleAxes", defines.SetType("OUTPUT", output.Pixel.Type) },
                      m_Output.Dimension,
                      output.Region,
                      { inputs[0], places, m_Interpolation.Outside().front(), output },
                      1,
                      true);
    }
    else if (this->IsInFloat(caps))
    {
      this->LaunchAffine(queue, defines, inputs[0], output);
    }
    else if (isLinear)
    {
      this->LaunchLines(queue, defines, inputs, output);
    }
    else
    {
      this->Sample(queue, { "ResamplePoints", defines }, inputs, output, m_Mapping.Upload(queue, output.Region));
    }
  }

private:
  ScalarType IndexType(const Capabilities & caps) const
  {
    return m_HasFloatIndices ? ScalarType::Float : caps.RealType();
  }

  /** Indices that ITK holds in float are so coarse that only the same arithmetic comes close to its result. */
  bool MayUseFixedPoint(const Capabilities & caps) const
  {
    return m_FixedPoint && m_Interpolation.IsSmooth() && m_Output.Pixel.Components == 1 &&
           this->IndexType(caps) == caps.RealType() && m_Mapping.Transform().Precision(caps).Point == caps.RealType();
  }

  /** Whether ResampleAxes.cl applies. */
  bool IsByAxes(const Capabilities & caps) const
  {
    return m_Interpolation.IsNearest() && !m_Interpolation.Extrapolates() && m_Mapping.IsAxisByAxis() &&
           !m_HasFloatIndices && m_Mapping.Transform().Precision(caps).Point == caps.RealType() &&
           m_Output.Pixel.Components == 1 && m_Output.Pixel.Type == this->Input().Pixel.Type;
  }

  bool IsInFloat(const Capabilities & caps) const
  {
    return this->MayUseFixedPoint(caps) && m_Interpolation.Work(caps) == ScalarType::Float;
  }

  /** Whether ResampleIntegers.cl applies and pays. In four dimensions ITK does not keep a constant exactly. */
  bool EstimatesIntegers(const Capabilities & caps) const
  {
    const ImageInfo & image = m_Interpolation.Image();
    return !caps.IsCpu && caps.HasDouble && this->MayUseFixedPoint(caps) && m_Interpolation.IsLinear() &&
           SizeOf(image.Pixel.Type) <= 2 && !IsReal(m_Output.Pixel.Type) && image.Dimension <= 3 &&
           m_FixedPoint->Drift() <= 0x1p-23 && !m_FixedPoint->IsSimple();
  }

  std::size_t RowBytes(const Capabilities & caps) const
  {
    const std::size_t dimension = std::max(m_Output.Dimension, this->Input().Dimension);
    return this->IsInFloat(caps)              ? sizeof(cl_int2)
           : m_Mapping.Transform().IsLinear() ? 2 * dimension * SizeOf(this->IndexType(caps))
                                              : 0;
  }

  void LaunchLines(const Queue & queue,
                   OpenCLDefines defines,
                   const DeviceImages & inputs,
                   const DeviceImage & output) const
  {
    const Capabilities & caps = queue.Capabilities();
    KernelArguments arguments{ m_Mapping.ScanLines(queue, defines, "IndexLines", output.Region, this->RowBytes(caps)),
                               m_Mapping.LineStart(),
                               m_Mapping.LineLength() };
    if (!this->EstimatesIntegers(caps))
    {
      this->Sample(queue, { "ResampleLines", defines }, inputs, output, arguments);
      return;
    }
    const KernelArguments map = m_FixedPoint->Arguments(output.Region, inputs[0].Region, 0);
    arguments.insert(arguments.end(), map.begin(), map.end());
    // The slack: what the drift makes of the steepest step that the pixels can hold.
    const double steepest = std::ldexp(1.0, 8 * static_cast<int>(SizeOf(this->Input().Pixel.Type)));
    arguments.emplace_back(static_cast<float>(this->Input().Dimension * steepest * m_FixedPoint->Drift()));
    defines.Set("FRACTION_BITS", FixedPointMap::FractionBits);
    this->Sample(queue, { "ResampleIntegers", defines }, inputs, output, arguments);
  }

  void LaunchAffine(const Queue & queue,
                    OpenCLDefines defines,
                    const DeviceImage & samples,
                    const DeviceImage & output) const
  {
    const Box & image = m_Interpolation.Image().Largest;
    const OpenCLBuffer spans =
      m_Mapping.StaysInside(output.Region)
        ? OpenCLBuffer()
        : m_Mapping.ScanLines(
            queue, defines, "InsideSpans", output.Region, sizeof(cl_int2), { ToInt4(image.Index), ToInt4(image.Size) });

    KernelArguments arguments{ samples,
                               ToInt4(image.Index),
                               ToInt4(image.Size),
                               ToInt4(samples.Region.Index),
                               samples.Size4(),
                               spans,
                               m_Interpolation.Outside().front(),
                               output };
    // Half of the last bit that the kernel keeps, so that an index a hair below a pixel lands on it.
    const KernelArguments map = m_FixedPoint->Arguments(output.Region, samples.Region, 0x1p-24);
    arguments.insert(arguments.end(), map.begin(), map.end());

    defines.SetType("INDEX", ScalarType::Float)
      .SetType("GEOMETRY", ScalarType::Float)
      .Set("FRACTION_BITS", FixedPointMap::FractionBits);
    defines.SetType("INPUT", samples.Pixel.Type).SetType("OUTPUT", output.Pixel.Type);
    m_Interpolation.AddDefines(defines, queue.Capabilities());
    LaunchPixelRuns(queue,
                    { "ResampleAffine", defines },
                    m_Output.Dimension,
                    output.Region,
                    arguments,
                    m_Interpolation.Reads(),
                    m_Mapping.IsAxisByAxis());
  }

  GridMapping m_Mapping;
  bool m_HasFloatIndices;
  std::optional<FixedPointMap> m_FixedPoint;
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

  bool ReadsWholeInput() const override { return m_Interpolation.HasPrefilter(); }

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
    m_Output.Pixel = { call.OutputType, m_Output.Dimension };
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return NothingOf(this->Input()); }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    return m_Mapping.Temporaries(output, caps, this->RowBytes(caps));
  }

  NodePointer Apply(const Nodes & /*inputs*/, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    return Node::Defer(this->shared_from_this(), {});
  }

  void Launch(const Queue & queue, const DeviceImages & /*inputs*/, const DeviceImage & output) const override
  {
    const std::size_t rowBytes = this->RowBytes(queue.Capabilities());
    OpenCLDefines defines = m_Mapping.Defines(queue.Capabilities());
    KernelArguments arguments =
      rowBytes == 0
        ? m_Mapping.Upload(queue, output.Region)
        : KernelArguments{ m_Mapping.ScanLines(queue, defines, "DisplacementLines", output.Region, rowBytes),
                           m_Mapping.LineStart(),
                           m_Mapping.LineLength() };
    arguments.insert(arguments.begin(), output);
    defines.SetType("OUTPUT", output.Pixel.Type).Set("ALONG_LINES", rowBytes != 0);
    constexpr std::int64_t splineReads = 192;
    LaunchPixelRuns(
      queue, { "DisplacementOfTransform", defines }, m_Output.Dimension, output.Region, arguments, splineReads);
  }

private:
  std::size_t RowBytes(const Capabilities & caps) const
  {
    return m_Mapping.Transform().IsLinear() ? 2 * SizeOf(caps.RealType()) * m_Output.Dimension : 0;
  }

  GridMapping m_Mapping;
};
} // namespace

void DescribeResampleOperations(Catalogue & catalogue)
{
  const Parameter transform("Transform",
                            Parameter::Transform,
                            "",
                            "Maps the output's points to the input's: a transform file of ITK, ANTs or elastix, or an "
                            "image of displacements. On the command line, [FILE,1] is a file's inverse, and points go "
                            "through several in their order. The default is the identity.");
  Description & resample =
    catalogue
      .Add(
        "Resampling",
        "Resample",
        "Resamples through a transform onto a grid: the input's, or ReferenceImage's, as the other parameters change "
        "it.",
        JoinParameters(
          { { transform,
              Parameter("ReferenceImage", Parameter::Image, "", "Gives the output's grid. Its pixels are not read.")
                .AsGrid() },
            OutputGridParameters("Size"),
            Interpolation::Parameters(),
            { Parameter(
                "DefaultPixelValue", Parameter::OutputPixel, "0", "The value outside the input, or one per component.")
                .AsList(),
              { "UseNearestNeighborExtrapolator",
                Parameter::Flag,
                "false",
                "Takes the nearest pixel outside the input." },
              { "FitOutput",
                Parameter::Flag,
                "false",
                "Extends or cuts the grid so that it just holds the whole transformed input, as for deskewing." } } }),
        MakeOperation<Resample>)
      .Example("OutputSpacing=0.9,1.4,3.1")
      .Example("OutputSpacing=0.9,1.4,3.1 Interpolator=nearest")
      .Example("OutputSpacing=0.9,1.4,3.1 Interpolator=bspline")
      .Example("OutputSpacing=0.9,1.4,3.1 Interpolator=sinc")
      .Hiding("SincWindowRadius TakesCoefficients FloatCoefficients OutputGrid DeviceTransform FloatIndices");
  resample.Accuracy = { AccuracyClass::Rounded, "real arithmetic; identical with the nearest neighbour" };
  resample.KeepingMask().TakesComponents = true;
  resample.NeedsSameGrid = false;

  Description & field =
    catalogue
      .Add("Resampling",
           "TransformToDisplacementField",
           "Gives a transform's displacement at each pixel of the input's grid, as the other parameters change it.",
           JoinParameters({ { transform }, OutputGridParameters("Size", "64") }),
           MakeOperation<TransformToDisplacementField>)
      .Example("OutputSpacing=2")
      .InSimpleItkOrder("Transform Size OutputOrigin OutputSpacing OutputDirection")
      .Hiding("OutputGrid DeviceTransform");
  field.ItkClass = field.Name + "Filter";
  field.Gives(ScalarType::Double);
  field.Accuracy = RealArithmetic;
  field.TakesComponents = true;
}
} // namespace itk::ocl::detail
