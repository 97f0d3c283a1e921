#include "itkOpenCLRunTree.h"

namespace itk::ocl::detail
{
namespace
{
constexpr std::size_t LeafRuns = 8;
}

RunTree::RunTree(std::vector<Span> runs, const std::array<double, Axes> & spacing)
  : m_Runs(std::move(runs))
  , m_Spacing(spacing)
{
  std::size_t leaves = 1;
  while (leaves * LeafRuns < m_Runs.size())
  {
    leaves *= 2;
  }
  m_Nodes.resize(2 * leaves - 1);
  this->Build(0, 0, m_Runs.size());
}

void RunTree::Build(std::size_t node, std::size_t first, std::size_t end)
{
  Span hull = m_Runs[first];
  Point lastStart = hull.First;
  for (std::size_t run = first; run < end; ++run)
  {
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      hull.First[axis] = std::min(hull.First[axis], m_Runs[run].First[axis]);
      hull.Last[axis] = std::max(hull.Last[axis], m_Runs[run].Last[axis]);
      lastStart[axis] = std::max(lastStart[axis], m_Runs[run].First[axis]);
    }
  }
  m_Nodes[node] = hull;
  if (end - first <= LeafRuns)
  {
    return;
  }
  const auto spread = [&](unsigned int axis) { return (lastStart[axis] - hull.First[axis]) * m_Spacing[axis]; };
  unsigned int widest = 0;
  for (unsigned int axis = 1; axis < Axes; ++axis)
  {
    widest = spread(axis) > spread(widest) ? axis : widest;
  }
  const std::size_t middle = (first + end) / 2;
  std::nth_element(m_Runs.data() + first,
                   m_Runs.data() + middle,
                   m_Runs.data() + end,
                   [widest](const Span & a, const Span & b) { return a.First[widest] < b.First[widest]; });
  this->Build(2 * node + 1, first, middle);
  this->Build(2 * node + 2, middle, end);
}

double RunTree::SquareTo(const Point & point, const Span & span) const
{
  double square = 0;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const double gap = (std::clamp(point[axis], span.First[axis], span.Last[axis]) - point[axis]) * m_Spacing[axis];
    square += gap * gap;
  }
  return square;
}

void RunTree::Descend(Search & search, std::size_t node, std::size_t first, std::size_t end) const
{
  if (end - first <= LeafRuns)
  {
    for (std::size_t run = first; run < end; ++run)
    {
      if (const double square = this->SquareTo(search.From, m_Runs[run]); square < search.Square)
      {
        search.Square = square;
        search.Nearest = &m_Runs[run];
      }
    }
    return;
  }
  const std::size_t bounds[] = { first, (first + end) / 2, end };
  const double squares[] = { this->SquareTo(search.From, m_Nodes[2 * node + 1]),
                             this->SquareTo(search.From, m_Nodes[2 * node + 2]) };
  const std::size_t nearer = squares[1] < squares[0] ? 1 : 0;
  for (const std::size_t child : { nearer, 1 - nearer })
  {
    if (search.Square > search.Enough && squares[child] < search.Square)
    {
      this->Descend(search, 2 * node + 1 + child, bounds[child], bounds[child + 1]);
    }
  }
}

double RunTree::FarthestFrom(const RunTree & other, double least) const
{
  Search search{ {}, least, 0, other.m_Runs.data() };
  const auto visit = [&](const Point & point)
  {
    search.From = point;
    search.Square = other.SquareTo(point, *search.Nearest);
    if (search.Square > search.Enough)
    {
      other.Descend(search, 0, 0, other.m_Runs.size());
      search.Enough = std::max(search.Enough, search.Square);
    }
  };
  // A sample comes close to the answer, after which most searches end at once.
  for (std::size_t run = 0; run < m_Runs.size(); run += 4 * LeafRuns)
  {
    visit(m_Runs[run].First);
    visit(m_Runs[run].Last);
  }
  for (const Span & run : m_Runs)
  {
    for (Point point = run.First; point[0] <= run.Last[0]; ++point[0])
    {
      visit(point);
      // The distance to a run is convex, so what holds for both ends holds between them.
      if (other.SquareTo(run.Last, *search.Nearest) <= search.Enough)
      {
        break;
      }
    }
  }
  return search.Enough;
}
} // namespace itk::ocl::detail
