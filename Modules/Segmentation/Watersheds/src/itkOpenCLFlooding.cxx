#include "itkOpenCLFlooding.h"

#include "itkOpenCLMinimax.h"
#include "itkOpenCLNumbering.h"

namespace itk::ocl::detail
{
namespace
{
/** The `counts` of Worklist.clh. */
struct Counts
{
  std::array<cl_uint, 3> Due{};
  cl_uint Touched = 0;
  cl_uint NextRound = 0;
};

/** The sets and their counts repeat after this many rounds. */
constexpr cl_uint RoundCycle = 6;

/** Keeps a launch of one group clear of display watchdogs. */
constexpr cl_uint RoundsPerLaunch = 2048;

/** The words that a group of listSets looks at. */
constexpr std::int64_t ListedWords = 2048;

/** A round keeps its own lists if less than one in so many words is due. */
constexpr std::int64_t SparseShare = 256;

/** Three sets, each with its bits and its list. */
std::uint64_t SetBytes(std::int64_t pixels)
{
  return 6 * DivideUp(pixels, 32) * sizeof(cl_uint);
}

class Flooding
{
public:
  Flooding(const PixelGraph & graph,
           const DeviceImage & image,
           const DeviceImage & markers,
           const OpenCLBuffer & mask,
           Evaluator & evaluator)
    : m_Graph(graph)
    , m_Queue(graph.Lane())
    , m_Evaluator(evaluator)
    , m_Source(graph.Source("Watershed"))
    , m_Markers(markers)
    , m_Mask(mask)
    , m_Heights(graph.ToLevels(image, false))
    , m_Levels(graph.NewImage(m_Heights.Pixel.Type))
    , m_StepsPhase(static_cast<cl_int>(m_Heights.Pixel.Size() / sizeof(cl_uint)))
  {
    const Capabilities & caps = m_Queue.Capabilities();
    m_Source.GroupSize = Numbering::GroupSize(caps);
    m_Lanes = m_Source.GroupSize % 8 == 0 ? 8 : 1;
    m_Source.Defines.SetType("LEVEL", m_Heights.Pixel.Type).SetType("OUTPUT", markers.Pixel.Type).Set("LANES", m_Lanes);
    m_Source.Defines.Set("LISTED", ListedWords).Set("HAS_WALLS", mask.GetSize() > 0);
  }

  void FindLevels(bool marksLines) const
  {
    const DeviceImage starts = m_Graph.NewImage(m_Heights.Pixel.Type);
    this->Kernel("startAtMarkers")(
      m_Graph.Items(), m_Markers, m_Heights, m_Levels, starts, m_Mask, marksLines, m_Graph.Pixels());
    RaiseToPasses(m_Graph, m_Levels, starts, m_Evaluator);
  }

  void FindSteps()
  {
    m_Steps = m_Graph.NewImage(ScalarType::UInt32);
    m_Sets = m_Queue.Allocate(SetBytes(m_Graph.Pixels()));
    m_Queue.Fill(m_Sets, cl_uint{ 0 });
    m_DeviceCounts = m_Queue.Table(&m_Counts, sizeof(m_Counts));
    this->Launch(this->Kernel("findRims"), m_Graph.Items(), {}, false);
    this->ListSets();
    this->ReadCounts();
    this->Finish(m_StepsPhase);
  }

  void FindLabels()
  {
    m_Labels = m_Graph.NewImage(ScalarType::UInt32);
    this->Launch(this->Kernel("linkToEarliest"), m_Graph.Items(), {});
    m_Graph.FollowLinks(m_Labels);
  }

  void FindLines()
  {
    const cl_int labelsPhase = m_StepsPhase + 1;
    this->Launch(this->Kernel("findLines"), m_Graph.Items(), {}, false);
    this->ListSets();
    this->ReadCounts();
    this->Finish(labelsPhase);
    const OpenCLKernel start = this->Kernel("startPhase");
    while (m_Counts.Touched != 0)
    {
      m_Evaluator.Advance(0.05);
      for (cl_int phase = 0; phase <= labelsPhase; ++phase)
      {
        this->Launch(start, m_Graph.ItemsFor(m_Counts.Touched), { phase, m_Counts.Touched });
        m_Counts.Due[m_Round % 3] = m_Counts.Touched;
        this->Finish(phase);
      }
    }
  }

  void Paint(const DeviceImage & output) const
  {
    this->Kernel("paintLabels")(m_Graph.Items(), m_Labels, m_Markers, output, m_Graph.Pixels());
  }

private:
  OpenCLKernel Kernel(const std::string & name) const { return m_Queue.Kernel(m_Source, name); }

  /** The arguments follow FLOOD_PARAMETERS. */
  void Launch(const OpenCLKernel & kernel,
              std::int64_t items,
              std::vector<OpenCLArgument> arguments,
              bool lists = true) const
  {
    arguments.insert(arguments.begin(),
                     { m_Heights, m_Markers, m_Levels, m_Steps, m_Labels, m_Sets, m_DeviceCounts, m_Round, lists });
    m_Graph.Launch(kernel, items, std::move(arguments));
  }

  std::int64_t Words() const { return DivideUp(m_Graph.Pixels(), 32); }

  void ListSets() const
  {
    const auto group = static_cast<std::int64_t>(m_Source.GroupSize);
    this->Launch(this->Kernel("listSets"), DivideUp(this->Words(), ListedWords) * group, {});
  }

  void ReadCounts() { m_Queue.Read(m_DeviceCounts, &m_Counts, sizeof(m_Counts)); }

  /** Runs rounds until no pixel is due. */
  void Finish(cl_int phase)
  {
    const bool isCpu = m_Queue.Capabilities().IsCpu;
    const auto group = static_cast<cl_uint>(m_Source.GroupSize);
    // One group does this many words in the time that a launch takes.
    const cl_uint few = isCpu ? 512 : std::max<cl_uint>(1, 2 * group / m_Lanes);
    const OpenCLKernel visit = this->Kernel("visitDue");
    while (const cl_uint due = m_Counts.Due[m_Round % 3])
    {
      m_Evaluator.Advance(0);
      if (due <= few)
      {
        this->Launch(visit, group, { phase, RoundsPerLaunch, 2 * few, group });
        this->ReadCounts();
        m_Round = m_Counts.NextRound % RoundCycle;
        continue;
      }
      // Several rounds go between two looks at the counts, with items to spare for a front that grows.
      const std::int64_t wanted =
        isCpu ? DivideUp(due, 64) : std::min<std::int64_t>(2 * std::int64_t{ due } * m_Lanes, 1 << 22);
      const auto items = static_cast<cl_uint>(DivideUp(wanted, group) * group);
      const bool lists = due < this->Words() / SparseShare;
      for (int round = 0; round < (isCpu ? 1 : 4); ++round)
      {
        this->Launch(visit, items, { phase, cl_uint{ 1 }, cl_uint{ CL_UINT_MAX }, items }, lists);
        m_Round = (m_Round + 1) % RoundCycle;
        if (!lists)
        {
          this->ListSets();
        }
      }
      this->ReadCounts();
    }
  }

  const PixelGraph & m_Graph;
  const Queue & m_Queue;
  Evaluator & m_Evaluator;
  KernelSource m_Source;
  cl_uint m_Lanes = 1;
  DeviceImage m_Markers;
  OpenCLBuffer m_Mask;
  DeviceImage m_Heights;
  DeviceImage m_Levels;
  DeviceImage m_Steps;
  DeviceImage m_Labels;
  cl_int m_StepsPhase;
  OpenCLBuffer m_Sets;
  OpenCLBuffer m_DeviceCounts;
  Counts m_Counts;
  cl_uint m_Round = 0;
};
} // namespace

void FloodFromMarkers(const PixelGraph & graph,
                      const DeviceImage & image,
                      const DeviceImage & markers,
                      const OpenCLBuffer & mask,
                      bool marksLines,
                      const DeviceImage & output,
                      Evaluator & evaluator)
{
  Flooding flooding(graph, image, markers, mask, evaluator);
  flooding.FindLevels(marksLines);
  flooding.FindSteps();
  flooding.FindLabels();
  if (marksLines)
  {
    flooding.FindLines();
  }
  flooding.Paint(output);
}

BufferSizes FloodingTemporaries(const Box & region, ScalarType pixel)
{
  // The steps, the labels and the sets take the place of what finding the levels needs.
  BufferSizes sizes = MinimaxTemporaries(region, pixel);
  sizes.push_back(region.Pixels() * SizeOf(PixelGraph::LevelType(pixel)));
  return sizes;
}
} // namespace itk::ocl::detail
