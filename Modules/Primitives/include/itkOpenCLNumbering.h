#ifndef itkOpenCLNumbering_h
#define itkOpenCLNumbering_h

#include "itkOpenCLQueue.h"

namespace itk::ocl::detail
{
/** Launches the two kernels that number things with Numbering.clh. */
class Numbering
{
public:
  /** The source's GroupSize must be a power of two. */
  Numbering(Queue queue, KernelSource source, std::int64_t places);

  /** A GroupSize that suits the device. `onCpu` is a power of two. */
  static std::size_t GroupSize(const Capabilities & caps, std::size_t onCpu = 1);

  /** What it holds, at most. */
  static std::uint64_t Bytes(std::int64_t places);

  /** The arguments follow NUMBERING_PARAMETERS. */
  void Launch(const std::string & kernel, std::vector<OpenCLArgument> arguments) const;

  /** How many things the first kernel has counted. It waits for the queue. */
  std::uint64_t Total() const;

private:
  Queue m_Queue;
  KernelSource m_Source;
  cl_int m_Places;
  cl_int m_Share;
  std::int64_t m_Groups;
  OpenCLBuffer m_GroupCounts;
};
} // namespace itk::ocl::detail

#endif
