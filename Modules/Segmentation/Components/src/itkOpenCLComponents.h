#ifndef itkOpenCLComponents_h
#define itkOpenCLComponents_h

#include "itkOpenCLBitImage.h"
#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
class Numbering;

/** The rows that touch a row and come before it, as JoinRuns.cl takes them. */
cl_uint EarlierRows(const Box & region, bool isFullyConnected);

/** The connected components of a mask on the device, ranked from 0 by their first pixel in raster order. */
class Components
{
public:
  /** The mask has no spare words, and its bits beyond the ends of rows are clear. */
  Components(Queue queue, BitImage mask, bool isFullyConnected);

  /** The most that a region needs, its mask included, whatever its pixels. */
  static BufferSizes Temporaries(const Box & region);

  /** The first call waits for the queue. */
  std::uint32_t Count() const;

  /** Labels a part of the mask's region with the ranks, counted past the background value as ITK does. */
  void Paint(const DeviceImage & output, const Scalar & background) const;

  /** Labels it with table[rank]. The table has the output's type. So has `kept`, an image of the output's region, whose
   * pixels take the place of the labels that are not the background. */
  void Paint(const DeviceImage & output,
             const Scalar & background,
             const OpenCLBuffer & table,
             const OpenCLBuffer & kept = {}) const;

  /** A uint for each component: 1 if it has a pixel that is set in `seeds`, which covers the mask's region, or 0. */
  OpenCLBuffer Seeded(const BitImage & seeds) const;

  /** A table for Paint(), from a uint for each component: `on`, or where that is 0, `off`. It has their type. */
  OpenCLBuffer TableOf(const OpenCLBuffer & flags, const Scalar & on, const Scalar & off) const;

  /** For each component, the index of its first pixel in the mask's region. */
  std::vector<std::uint32_t> FirstPixels() const;

private:
  Queue m_Queue;
  BitImage m_Mask;
  OpenCLBuffer m_RunsBefore;
  OpenCLBuffer m_RootBits;
  OpenCLBuffer m_Ranks;
  std::shared_ptr<const Numbering> m_Roots;
  mutable std::optional<std::uint32_t> m_Count;
};
} // namespace itk::ocl::detail

#endif
