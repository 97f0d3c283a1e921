#include "itkOpenCLBlockRanks.h"
#include "itkOpenCLElementRuns.h"
#include "itkOpenCLItemGrid.h"

namespace itk::ocl::detail
{
namespace
{
/** Members that one launch visits in each pass, summed over its items. */
constexpr std::int64_t VisitsPerLaunch = std::int64_t{ 1 } << 30;

/** The pixels that share the cost of filling a histogram. */
constexpr std::int64_t SlideLength = 1024;

/** Up to this many members, bisection is faster than sorting blocks. */
constexpr std::int64_t FewestForBlocks = 30;

/** The most runs for which a sliding histogram is faster than those. */
constexpr std::size_t MostSlidingRuns = 16;

/** The most bytes of keys that a GPU's item sorts in its registers. */
constexpr std::int64_t LargestSort = 500;

/** For a box of more members, sorting blocks is faster than that. */
constexpr std::int64_t LargestSortedBox = 49;

/** RankSorting.cl's statements: the members' loads, and Batcher's odd-even merge sort. */
std::string SortingCode(const ElementRuns & runs)
{
  std::string code;
  const auto write = [&](const char * macro, std::initializer_list<std::int64_t> numbers)
  {
    code += macro;
    for (const std::int64_t number : numbers)
    {
      code.append(code.back() == '(' ? "" : ", ").append(std::to_string(number));
    }
    code += ");\n";
  };
  std::int64_t count = 0;
  for (const auto & [start, length] : runs)
  {
    for (std::int64_t x = start[0]; x < start[0] + length; ++x)
    {
      write("TAKE(", { count++, x, start[1], start[2], start[3] });
    }
  }
  for (std::int64_t sorted = 1; sorted < count; sorted *= 2)
  {
    for (std::int64_t gap = sorted; gap > 0; gap /= 2)
    {
      for (std::int64_t i = 0; i + gap < count; ++i)
      {
        if ((i / gap % 2 == 0) == (gap == sorted) && i / (2 * sorted) == (i + gap) / (2 * sorted))
        {
          write("ORDER(", { i, i + gap });
        }
      }
    }
  }
  return code;
}

class Rank : public Operation
{
public:
  explicit Rank(const Call & call)
    : Operation(call)
    , m_Share(call.Parameters.Number("Rank").As<float>())
  {
    const StructuringElement element = StructuringElement::Of(call);
    m_Radius = element.Radius;
    m_Runs = RunsOf(element);
    for (const ElementRun & run : m_Runs)
    {
      m_Members += run.Length;
    }
    if (m_Members > FewestForBlocks && element.Window().Pixels() <= 1 << 18)
    {
      m_Blocks = { m_Radius, CoverOf(m_Runs), {}, m_Share, false };
      for (const ElementRun & run : m_Runs)
      {
        m_Blocks.Parts.push_back({ run.Start, { run.Length, 1, 1, 1 } });
      }
      m_Blocks.Parts = m_Blocks.Cover.size() == 1 ? m_Blocks.Cover : m_Blocks.Parts;
    }
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    return this->TakesBlocks(caps) ? m_Blocks.Temporaries(output, this->Input().Pixel, caps)
                                   : BufferSizes{ 2 * m_Runs.size() * sizeof(cl_int4) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    if (this->TakesBlocks(queue.Capabilities()))
    {
      m_Blocks.Launch(queue, inputs[0], output);
    }
    else if (this->SortsInRegisters(queue.Capabilities()))
    {
      this->LaunchSorting(queue, inputs[0], output);
    }
    else
    {
      this->LaunchCounting(queue, inputs[0], output);
    }
  }

private:
  bool SortsInRegisters(const Capabilities & caps) const
  {
    return !caps.IsCpu && m_Members > 0 &&
           m_Members * std::max<std::int64_t>(this->Input().Pixel.Size(), 4) <= LargestSort;
  }

  bool TakesBlocks(const Capabilities & caps) const
  {
    const bool slides = caps.IsCpu && this->Input().Pixel.Size() == 1 && m_Runs.size() <= MostSlidingRuns;
    const bool isLargeBox = m_Members > LargestSortedBox && m_Blocks.Cover.size() == 1;
    return !slides && (isLargeBox || !this->SortsInRegisters(caps)) && m_Blocks.Fits(caps);
  }

  void LaunchSorting(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
  {
    KernelSource source("RankSorting", this->TypeDefines().Set("MEMBERS", m_Members));
    source.Generated = SortingCode(m_Runs);
    source.GroupSize = std::min<std::size_t>(128, queue.Capabilities().MaximumGroupSize);
    source.ItemsPerLaunch = 8 * VisitsPerLaunch / std::max<std::int64_t>(m_Members, 8);
    queue.Kernel(source, "rank")(
      output.Scalars(), input, output, m_Share, input.Size4(), input.StartOf(output), output.Size4());
  }

  void LaunchCounting(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
  {
    std::vector<cl_int4> table;
    for (const ElementRun & run : m_Runs)
    {
      table.insert(table.end(), { ToInt4(run.Start), ToInt4({ run.Length, 0, 0, 0 }) });
    }
    const bool slides = queue.Capabilities().IsCpu && input.Pixel.Size() == 1;
    const std::int64_t width = slides ? SlideLength : queue.Capabilities().IsCpu && input.Pixel.Size() < 8 ? 8 : 4;
    KernelSource source(slides ? "RankHistogram" : "RankBisection", this->TypeDefines().Set("WIDTH", width));
    source.GroupSize = queue.Capabilities().IsCpu ? 1 : 0;
    source.ItemsPerLaunch = std::max<std::int64_t>(VisitsPerLaunch / std::max<std::int64_t>(m_Members, 1), 1024);
    const Box grid = GridOf(output.Region, { width, 1, 1, 1 });
    queue.Kernel(source, "rank")(grid.Pixels(),
                                 input,
                                 output,
                                 queue.Table(table),
                                 static_cast<cl_int>(m_Runs.size()),
                                 m_Share,
                                 input.Size4(),
                                 input.StartOf(output),
                                 output.Size4(),
                                 ToInt4(grid.Size));
  }

  float m_Share;
  ElementRuns m_Runs;
  BlockRanks m_Blocks;
  std::int64_t m_Members = 0;
};
} // namespace

void DescribeRankOperations(Catalogue & catalogue)
{
  std::vector<Parameter> parameters = StructuringElement::Parameters(
    { Parameter("Rank", Parameter::Real, "0.5", "0 for the minimum, 0.5 for the median, 1 for the maximum.")
        .Within(0, 1) });
  // ITK's and SimpleITK's radius means a box here.
  parameters[0] = parameters[0].NamedInSimpleItk("Radius");
  Parameter & shape = parameters[1];
  shape = Parameter(shape.Name, Parameter::Choice, "box|ball|cross", shape.Help);
  catalogue
    .Add("Smoothing",
         "Rank",
         "Gives a quantile of the pixels under a structuring element. Places outside the image do not count.",
         parameters,
         MakeOperation<Rank>)
    .Example("Radius=2,1,1 Rank=0.3")
    .Example("Radius=6,3,1 Rank=0.8")
    .PickingValues()
    .InSimpleItkOrder("Rank Radius")
    .Hiding("Kernel")
    .KeepingMask();
}
} // namespace itk::ocl::detail
