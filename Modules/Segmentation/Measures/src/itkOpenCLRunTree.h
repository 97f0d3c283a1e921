#ifndef itkOpenCLRunTree_h
#define itkOpenCLRunTree_h

#include "itkOpenCLBox.h"

#include <vector>

namespace itk::ocl::detail
{
/** A set of pixels, as runs along x in a tree of bounding boxes. Its cost follows the set's size, not its extent. */
class RunTree
{
public:
  /** The pixels from First to Last on each axis. */
  struct Span
  {
    std::array<std::int32_t, Axes> First;
    std::array<std::int32_t, Axes> Last;
  };

  /** It needs at least one run. */
  RunTree(std::vector<Span> runs, const std::array<double, Axes> & spacing);

  /** The greatest squared distance from a pixel of this set to the nearest of another, or `least` if that is more. It
   * does not depend on the order of the runs, or on where they are cut. */
  double FarthestFrom(const RunTree & other, double least) const;

private:
  using Point = std::array<std::int32_t, Axes>;

  /** A search for the nearest run, which ends at any that is no farther than Enough. */
  struct Search
  {
    Point From;
    double Enough;
    double Square;
    const Span * Nearest;
  };

  void Build(std::size_t node, std::size_t first, std::size_t end);
  void Descend(Search & search, std::size_t node, std::size_t first, std::size_t end) const;
  double SquareTo(const Point & point, const Span & span) const;

  std::vector<Span> m_Runs;

  /** Node n has the children 2n + 1 and 2n + 2, each with half of its runs. */
  std::vector<Span> m_Nodes;
  std::array<double, Axes> m_Spacing;
};
} // namespace itk::ocl::detail

#endif
