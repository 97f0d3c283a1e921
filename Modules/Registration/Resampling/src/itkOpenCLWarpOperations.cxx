#include "itkImageToImageFilterCommon.h"
#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLDisplacementRanges.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLOutputGrid.h"
#include "itkOpenCLSampling.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Where the output lies in the field. */
struct FieldPlacement
{
  Box NodesFor(const Box & part) const
  {
    return part.IsEmpty() ? NothingOf(Field)
           : IsOnGrid
             ? part
             : DeviceTransform(Output.Dimension).Follow(Output, part, Field).Indices.Pixels(Field.Largest, 0, 1);
  }

  ImageInfo Output;
  ImageInfo Field;

  /** Whether each output pixel has a node of the field, with the same index. */
  bool IsOnGrid = false;
};

/** ITK's test, and whether the field covers the output, which ITK takes for granted. */
bool IsOnGrid(const Settings & parameters, const ImageInfo & output, const ImageInfo & field)
{
  const auto tolerance = [&](const char * name, double usual)
  { return parameters.Has(name) ? parameters.Real(name) : usual; };
  const double length =
    tolerance("CoordinateTolerance", ImageToImageFilterCommon::GetGlobalDefaultCoordinateTolerance()) *
    output.Spacing[0];
  const double angle = tolerance("DirectionTolerance", ImageToImageFilterCommon::GetGlobalDefaultDirectionTolerance());
  bool isSame = field.Largest.Contains(output.Largest);
  for (unsigned int i = 0; i < Axes * Axes; ++i)
  {
    const unsigned int row = i / Axes;
    isSame = isSame && std::abs(output.Origin[row] - field.Origin[row]) <= length &&
             std::abs(output.Spacing[row] - field.Spacing[row]) <= length &&
             std::abs(output.Direction[row][i % Axes] - field.Direction[row][i % Axes]) <= angle;
  }
  return isSame;
}

class FieldSampling : public Sampling
{
public:
  /** Without `ranges`, any part of the output takes all of the image. */
  FieldSampling(const Operation & whole,
                const Nodes & inputs,
                Interpolation interpolation,
                const FieldPlacement & placement,
                std::shared_ptr<DisplacementRanges> ranges)
    : Sampling(whole, inputs, std::move(interpolation))
    , m_Placement(placement)
    , m_Ranges(std::move(ranges))
    , m_ToIndex(AffineMap::PointToIndex(m_Interpolation.Image()))
  {
    AffineMap::IndexToPoint(m_Output).AppendTo(m_Maps);
    m_ToIndex.AppendTo(m_Maps);
    AffineMap::PointToIndex(placement.Field).AppendTo(m_Maps);
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    const ImageInfo & image = m_Interpolation.Image();
    if (input == 1 || !m_Ranges)
    {
      return input == 1 ? m_Placement.NodesFor(output) : image.Largest;
    }
    // A field of floats is also summed in float.
    constexpr double rounding = 1e-5;
    const Bounds range = m_Ranges->Over(m_Placement.NodesFor(output));
    Bounds indices = DeviceTransform(m_Output.Dimension).Follow(m_Output, output, image).Indices;
    for (unsigned int row = 0; row < m_Output.Dimension; ++row)
    {
      for (unsigned int column = 0; column < m_Output.Dimension; ++column)
      {
        const double factor = m_ToIndex.Matrix[row][column] * (1 + rounding);
        indices.Lower[row] += factor * (factor > 0 ? range.Lower : range.Upper)[column];
        indices.Upper[row] += factor * (factor > 0 ? range.Upper : range.Lower)[column];
      }
    }
    return m_Interpolation.Support(indices);
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & caps) const override
  {
    return { m_Maps.size() * SizeOf(caps.RealType()), this->OutsideBytes() };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const ScalarType real = queue.Capabilities().RealType();
    const DeviceImage & field = inputs[1];
    OpenCLDefines defines;
    DeviceTransform(m_Output.Dimension).AddDefines(defines, { real, real });
    defines.SetType("INDEX", real)
      .SetType("FIELD", field.Pixel.Type)
      .Set("ON_GRID", m_Placement.IsOnGrid)
      .Set("CLAMPS", false);
    this->Sample(queue,
                 { "WarpImage", defines },
                 inputs,
                 output,
                 { queue.RealTable(m_Maps, real), field, ToInt4(field.Region.Index), field.Size4() });
  }

private:
  FieldPlacement m_Placement;
  std::shared_ptr<DisplacementRanges> m_Ranges;
  AffineMap m_ToIndex;
  std::vector<double> m_Maps;
};

class Warp : public Operation
{
public:
  explicit Warp(const Call & call)
    : Operation(call)
    , m_Interpolation(call, "EdgePaddingValue")
  {
    const ImageInfo & field = this->Input(1);
    RequireVectorPerPixel(*this, "DisplacementField", field, this->Input().Dimension);
    if (!IsReal(field.Pixel.Type))
    {
      throw OpenCLUnsupportedError(
        Text(call.Name, " takes a DisplacementField of float or double, but it has ", UserName(field.Pixel.Type), "."));
    }
    m_Output = OutputGrid(call, field, "OutputSize");
    if ((this->Input().Largest.IsEmpty() || field.Largest.IsEmpty()) && !m_Output.Largest.IsEmpty())
    {
      this->Reject("the input or the DisplacementField has no pixels.");
    }
    m_Placement = { m_Output, field, IsOnGrid(call.Parameters, m_Output, field) };
  }

  bool ReadsWholeInput() const override { return true; }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return input == 0 ? this->Input().Largest : m_Placement.NodesFor(output);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    Nodes sources{ m_Interpolation.Samples(inputs[0], evaluator), inputs[1] };
    std::shared_ptr<DisplacementRanges> ranges;
    if (!FitsBesideTiles(sources[0]->Info(), evaluator) && !inputs[1]->Region().IsEmpty())
    {
      // Which part of the image a tile needs depends on the displacements, so the host has to see them.
      const HostImage vectors = OnHost(sources[1], evaluator);
      ImageInfo held = this->Input(1);
      held.Largest = vectors.Region;
      ranges = std::make_shared<DisplacementRanges>(held, vectors.Data);
      ranges->Over(held.Largest);
    }
    return Node::Defer(std::make_shared<FieldSampling>(*this, sources, m_Interpolation, m_Placement, ranges), sources);
  }

private:
  /** Whether all of an image can lie on the device for each tile, without much repeated work. */
  bool FitsBesideTiles(const ImageInfo & image, const Evaluator & evaluator) const
  {
    const Capabilities & caps = evaluator.MainQueue().Capabilities();
    const std::uint64_t bytes = image.Pixel.Bytes(image.Largest);
    const std::uint64_t others =
      this->Input(1).Pixel.Bytes(this->Input(1).Largest) + m_Output.Pixel.Bytes(m_Output.Largest);
    const std::uint64_t budget = evaluator.Context().GetMemoryBudget();
    return (bytes + others <= budget / 2 || bytes <= budget / 64) && bytes <= caps.MaximumAllocation &&
           bytes / SizeOf(image.Pixel.Type) <= caps.MaximumElements;
  }

  /** If the node has to be computed for this, it is replaced by the result. */
  static HostImage OnHost(NodePointer & node, Evaluator & evaluator)
  {
    if (const auto held = node->Acquire(); held && held->Host)
    {
      return *held->Host;
    }
    HostImage host = HostImage::Allocate(evaluator.MainQueue(), node->Info().Pixel, node->Region());
    evaluator.ToHost(node, host);
    node = Node::Own(node->Info(), host);
    return host;
  }

  Interpolation m_Interpolation;
  FieldPlacement m_Placement;
};
} // namespace

void DescribeWarpOperations(Catalogue & catalogue)
{
  Description & warp =
    catalogue
      .Add(
        "Resampling",
        "Warp",
        "Samples the input at each point plus its displacement, on the field's grid as the other parameters change it.",
        JoinParameters(
          { { Parameter(
                "DisplacementField", Parameter::Image, "", "A float or double vector per pixel, in physical units.")
                .Required() },
            OutputGridParameters("OutputSize"),
            Interpolation::Parameters(),
            { Parameter(
                "EdgePaddingValue", Parameter::OutputPixel, "0", "The value outside the input, or one per component.")
                .AsList() } }),
        MakeOperation<Warp>)
      .Example("DisplacementField=@field EdgePaddingValue=9")
      .InSimpleItkOrder("Interpolator OutputSize OutputOrigin OutputSpacing OutputDirection EdgePaddingValue")
      .Hiding("SincWindowRadius TakesCoefficients FloatCoefficients OutputGrid CoordinateTolerance DirectionTolerance");
  warp.Accuracy = { AccuracyClass::Rounded, "real arithmetic; identical with the nearest neighbour" };
  warp.KeepingMask().TakesComponents = true;
  warp.NeedsSameGrid = false;
}
} // namespace itk::ocl::detail
