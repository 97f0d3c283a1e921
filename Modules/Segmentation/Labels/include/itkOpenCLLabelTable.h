#ifndef itkOpenCLLabelTable_h
#define itkOpenCLLabelTable_h

#include "itkOpenCLReducer.h"

namespace itk::ocl::detail
{
/** The distinct values of a label image in ascending order, with their numbers of pixels. A label's position here is
 * its slot. Labels may be of any type, sparse, and as many as there are pixels. All NaN are one label, the last.
 *
 * \code
 * Reducer pixels(evaluator, labels);
 * const LabelTable table = LabelTable::Of(pixels);
 * // In a launch, whose temporaries include table.DeviceBytes(), and whose kernel includes LabelSlots.clh:
 * source.Defines.SetType("LABEL", table.Type());
 * kernel(range, input, output, table.Upload(queue), cl_int(table.Size()));
 * \endcode
 * Where that table may be too large for the memory budget, make one of each tile, and Find() its labels in this. */
class OpenCLFilters_EXPORT LabelTable
{
public:
  /** Of no pixels. */
  explicit LabelTable(ScalarType type)
    : m_Type(type)
  {
  }

  /** Makes one pass, tile by tile, within any budget. A mask is ignored. */
  static LabelTable Of(Reducer & pixels);

  /** Of one tile. It waits for the queue. */
  static LabelTable Of(const Queue & queue, const DeviceImage & labels);

  /** The most that Of() holds for a tile of so many pixels. */
  static BufferSizes Temporaries(std::int64_t pixels);

  ScalarType Type() const { return m_Type; }
  std::size_t Size() const { return m_Keys.size(); }

  /** In the image's type. */
  Scalar Label(std::size_t slot) const;
  std::uint64_t Count(std::size_t slot) const { return m_Counts[slot]; }
  const std::vector<std::uint64_t> & Counts() const { return m_Counts; }

  /** The labels as unsigned numbers of the same order, to compare tables of one type. */
  const std::vector<std::uint64_t> & Keys() const { return m_Keys; }

  /** A label's slot; no value if no pixel has it. The label may be of any type. */
  std::optional<std::size_t> Find(const Scalar & label) const;

  /** The buffer that SlotOf() in LabelSlots.clh searches, and its size. */
  OpenCLBuffer Upload(const Queue & queue) const { return this->Upload(queue, 0, this->Size()); }
  std::uint64_t DeviceBytes() const { return this->Size() * std::max<std::size_t>(SizeOf(m_Type), 4); }

  /** Only `count` labels, whose slots then count from `first`. */
  OpenCLBuffer Upload(const Queue & queue, std::size_t first, std::size_t count) const;

private:
  /** Sorts the entries, and joins those of one label. */
  void Settle();

  ScalarType m_Type;
  std::vector<std::uint64_t> m_Keys;
  std::vector<std::uint64_t> m_Counts;
};
} // namespace itk::ocl::detail

#endif
