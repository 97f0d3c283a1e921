#ifndef itkOpenCLChunkedReductions_h
#define itkOpenCLChunkedReductions_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** While one lives, the operations that this thread applies see images whose chunks lie in other processes.
 *
 * An operation is applied again and again. Each time, the reductions whose totals are known return them at once, and
 * the first other one reduces one chunk and stops the operation with an exception. The chunks' results are merged into
 * the next total. So an operation needs no code of its own for this, and gives the very result of a run in one piece.
 */
class OpenCLFilters_EXPORT ChunkedReductions
{
public:
  using Words = std::vector<std::uint64_t>;

  /** What a reduction's words are. */
  enum class Kind
  {
    /** The bytes of a Summary. */
    Summary,
    /** Counts to be added, place by place. */
    Counts,
    /** The width of a row, and then rows of a key and its sums. A total's keys rise. */
    Table,
    /** See LabelMeasures::MergeChunks(). */
    Measures
  };

  ChunkedReductions();
  virtual ~ChunkedReductions();
  ChunkedReductions(const ChunkedReductions &) = delete;
  ChunkedReductions & operator=(const ChunkedReductions &) = delete;

  /** Null if images are whole. */
  static ChunkedReductions * Current();

  /** The result for all chunks, or else just that of `reduce`, which makes one pass. */
  static Words Total(Kind kind, const std::function<Words()> & reduce);

  /** A pass calls this first. It puts a chunk in the place of the region, and in that of the inputs the chunk with a
   * halo of so many pixels. Or it throws. */
  virtual void Narrow(Nodes & inputs, Box & region, int halo) = 0;

private:
  virtual Words NextTotal(Kind kind, const std::function<Words()> & reduce) = 0;
};
} // namespace itk::ocl::detail

#endif
