#include "itkOpenCLElementRuns.h"

namespace itk::ocl::detail
{
namespace
{
/** Members that one launch visits in each pass, summed over its items. */
constexpr std::int64_t VisitsPerLaunch = std::int64_t{ 1 } << 30;

/** The pixels that share the cost of filling a histogram. */
constexpr std::int64_t SlideLength = 1024;

class Rank : public Operation
{
public:
  explicit Rank(const Call & call)
    : Operation(call)
    , m_Share(call.Parameters.Number("Rank").As<float>())
  {
    const StructuringElement element = StructuringElement::Of(call);
    m_Radius = element.Radius;
    for (const ElementRun & run : RunsOf(element))
    {
      m_Runs.insert(m_Runs.end(), { ToInt4(run.Start), ToInt4({ run.Length, 0, 0, 0 }) });
      m_Members += run.Length;
    }
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*can*/) const override
  {
    return { m_Runs.size() * sizeof(cl_int4) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const DeviceImage & input = inputs[0];
    const bool slides = queue.Can().IsCpu && input.Pixel.Size() == 1;
    const std::int64_t width = slides ? SlideLength : queue.Can().IsCpu && input.Pixel.Size() < 8 ? 8 : 4;
    KernelSource source(slides ? "RankHistogram" : "RankBisection", this->TypeDefines().Set("WIDTH", width));
    source.GroupSize = queue.Can().IsCpu ? 1 : 0;
    source.ItemsPerLaunch = std::max<std::int64_t>(VisitsPerLaunch / std::max<std::int64_t>(m_Members, 1), 1024);
    Box grid = output.Region;
    grid.Size[0] = DivideUp(grid.Size[0], width);
    queue.Kernel(source, "rank")(grid.Pixels(),
                                 input,
                                 output,
                                 queue.Table(m_Runs),
                                 static_cast<cl_int>(m_Runs.size() / 2),
                                 m_Share,
                                 input.Size4(),
                                 input.StartOf(output),
                                 output.Size4(),
                                 ToInt4(grid.Size));
  }

private:
  float m_Share;
  std::vector<cl_int4> m_Runs;
  std::int64_t m_Members = 0;
};
} // namespace

void DescribeRankOperations(Catalogue & catalogue)
{
  std::vector<Parameter> parameters = StructuringElement::Parameters(
    { Parameter("Rank", Parameter::Real, "0.5", "0 for the minimum, 0.5 for the median, 1 for the maximum.")
        .Within(0, 1) });
  // ITK's and SimpleITK's radius means a box here.
  Parameter & shape = parameters[1];
  shape = Parameter(shape.Name, Parameter::Choice, "box|ball|cross", shape.Help);
  catalogue.Add("Smoothing",
                "Rank",
                "A quantile of the pixels under a structuring element. Places outside the image do not count.",
                parameters,
                MakeOperation<Rank>);
}
} // namespace itk::ocl::detail
