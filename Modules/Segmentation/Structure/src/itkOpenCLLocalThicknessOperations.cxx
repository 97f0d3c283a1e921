#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDistancesAt.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** From the squared radius of each pixel's own ball to that of the largest ball that holds it. */
class LargestBalls : public Operation
{
public:
  /** `weights` are the squared spacings, and `largest` is the highest input value. */
  LargestBalls(const ImageInfo & squares, const cl_float4 & weights, float shrink, double largest)
    : Operation(Call("LocalThickness", { squares }, ScalarType::Float))
    , m_Weights(weights)
    , m_Shrink(shrink)
  {
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      m_Radius[axis] = static_cast<std::int64_t>(std::min(std::sqrt(largest / weights.s[axis]), 0x1p40));
    }
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::vector<cl_int> starts = LevelStarts(this->InputBox(0, output));
    return { starts.back() * sizeof(cl_uint2), starts.size() * sizeof(cl_int) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const DeviceImage & squares = inputs[0];
    const std::int64_t side = queue.Capabilities().IsCpu ? 4 : 2;
    const Extent block{ side, side, m_Output.Dimension > 2 ? side : 1, 1 };
    KernelSource source("LocalThickness", OpenCLDefines().Set("SIDE", side).Set("DEPTH", block[2]));
    const std::vector<cl_int> starts = LevelStarts(squares.Region);
    const auto top = static_cast<cl_int>(starts.size()) - 2;
    const OpenCLBuffer table = queue.Table(starts);
    const OpenCLBuffer cells = queue.Allocate(starts.back() * sizeof(cl_uint2));
    for (cl_int level = 1; level <= top; ++level)
    {
      queue.Kernel(source,
                   "rankChildren")(starts[level + 1] - starts[level], squares, squares.Size4(), cells, table, level);
    }
    const Box blocks = GridOf(output.Region, block);
    source.ItemsPerLaunch = 1 << 22;
    queue.Kernel(source, "searchBalls")(blocks.Pixels(),
                                        squares,
                                        squares.Size4(),
                                        cells,
                                        table,
                                        top,
                                        m_Weights,
                                        m_Shrink,
                                        output,
                                        output.Size4(),
                                        squares.StartOf(output),
                                        ToInt4(blocks.Size));
  }

private:
  /** Where each level of the octree begins, and at last where it ends. Level 0 takes no room. */
  static std::vector<cl_int> LevelStarts(Box level)
  {
    std::vector<cl_int> starts{ 0, 0 };
    do
    {
      level = GridOf(level, { 2, 2, 2, 2 });
      // The evaluator also asks for the size of tiles that are too large to be launched.
      starts.push_back(static_cast<cl_int>(
        std::min<std::int64_t>(starts.back() + level.Pixels(), std::numeric_limits<cl_int>::max())));
    } while (level.Pixels() > 1);
    return starts;
  }

  cl_float4 m_Weights;
  float m_Shrink;
};

class LocalThickness : public Operation
{
public:
  explicit LocalThickness(const Call & call)
    : Operation(call)
    , m_Background(call.Parameters.Number("BackgroundValue"))
  {
    if (!IsReal(call.OutputType))
    {
      this->Reject(Text("lengths need the output type float or double, not ", UserName(call.OutputType), "."));
    }
    if (m_Output.Largest.Size[3] > 1)
    {
      Call series = call;
      series.Inputs[0].HasTime = true;
      series.FollowsItk = false;
      m_VolumeByVolume = Catalogue::Get().Find(call.Name).Create(series);
    }
    const bool usesSpacing = call.Parameters.Flag("UseImageSpacing");
    m_Unit = usesSpacing ? m_Output.Spacing[0] : 1;
    for (unsigned int axis = 1; axis < std::min(m_Output.Dimension, 3U) && usesSpacing; ++axis)
    {
      m_Weights.s[axis] = static_cast<float>(std::pow(m_Output.Spacing[axis] / m_Unit, 2));
      m_IsCubic = m_IsCubic && m_Output.Spacing[axis] == m_Unit;
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (m_VolumeByVolume)
    {
      // The first input gives the grid.
      const NodePointer series = m_VolumeByVolume->Apply(inputs, evaluator, results);
      return ApplyFormula(this->Name(), { inputs[0], series }, m_Output.Pixel.Type, { "b" });
    }
    const auto marked = [&](const char * test) {
      return ApplyFormula(this->Name(), inputs, ScalarType::UInt8, { test, { { "background", m_Background } } });
    };
    const ScalarType real = HasDouble(evaluator.Context()) ? ScalarType::Double : ScalarType::Float;
    const NodePointer radii = DistancesAt(marked("a != background"), marked("a == background"), real, !m_IsCubic);
    // In cubic pixels the squares are whole numbers, so comparing them is exact.
    NodePointer squares = ApplyFormula(this->Name(),
                                       { radii },
                                       ScalarType::Float,
                                       { m_IsCubic ? "rint(a * a)" : "a / unit * (a / unit)", { { "unit", m_Unit } } });
    evaluator.Materialize(squares);
    Reducer pixels(evaluator, squares);
    const auto largest = Summary::Extremes(pixels).Maximum().As<double>();
    if (largest > 0 && std::isfinite(largest))
    {
      // A pixel on a ball's surface must stay outside it, however its distance is rounded.
      const float shrink = m_IsCubic ? 1 : 1 - 0x1p-20F;
      squares = Node::Defer(std::make_shared<LargestBalls>(squares->Info(), m_Weights, shrink, largest), { squares });
    }
    return ApplyFormula(
      this->Name(), { squares }, m_Output.Pixel.Type, { "2 * unit * sqrt((REAL)a)", { { "unit", m_Unit } } });
  }

private:
  Scalar m_Background;
  double m_Unit;
  cl_float4 m_Weights{ { 1, 1, 1, 1 } };
  bool m_IsCubic = true;

  /** Balls have three axes, so a fourth is like time. */
  OperationPointer m_VolumeByVolume;
};
} // namespace

void DescribeLocalThicknessOperations(Catalogue & catalogue)
{
  Description & thickness =
    catalogue
      .Add(
        "Segmentation",
        "LocalThickness",
        "Gives each pixel of an object the diameter of the largest ball that holds it, and the background 0. A ball "
        "lies around a pixel's centre, and reaches up to that of the nearest background pixel, so plates of 3 and of "
        "4 pixels are both 4 thick. Objects go on beyond the border; with no background, they are infinitely thick.",
        { { "BackgroundValue", Parameter::InputPixel, "0", "All other values are the object." },
          { "UseImageSpacing", Parameter::Flag, "true", "Whether lengths are physical, and not in pixels." } },
        MakeOperation<LocalThickness>)
      .ExampleOn("mask")
      .Gives(ScalarType::Float);
  thickness.Accuracy = { AccuracyClass::Rounded,
                         "the very ball that trying all would find; its diameter within 1e-6",
                         1e-6 };
  thickness.NeedsWholeImage = thickness.NeedsRightAngles = true;
  thickness.IsInItk = false;
}
} // namespace itk::ocl::detail
