#include "itkOpenCLNumbering.h"

#include "itkOpenCLBox.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** Each group adds up the counts of all before it. */
constexpr std::int64_t MostGroups = 1024;

/** A share is a multiple of this, and so of any GroupSize. */
constexpr std::int64_t LeastShare = 256;
} // namespace

Numbering::Numbering(Queue queue, KernelSource source, std::int64_t places)
  : m_Queue(std::move(queue))
  , m_Source(std::move(source))
  , m_Places(static_cast<cl_int>(places))
  , m_Share(static_cast<cl_int>(std::max<std::int64_t>(1, DivideUp(places, MostGroups * LeastShare)) * LeastShare))
  , m_Groups(DivideUp(places, m_Share))
  , m_GroupCounts(m_Queue.Allocate(m_Groups * sizeof(cl_uint)))
{
}

std::size_t Numbering::GroupSize(const Capabilities & caps, std::size_t onCpu)
{
  std::size_t size = caps.IsCpu ? onCpu : LeastShare;
  while (size > caps.MaximumGroupSize)
  {
    size /= 2;
  }
  return size;
}

std::uint64_t Numbering::Bytes(std::int64_t places)
{
  return std::min(DivideUp(places, LeastShare), MostGroups) * sizeof(cl_uint);
}

void Numbering::Launch(const std::string & kernel, std::vector<OpenCLArgument> arguments) const
{
  arguments.insert(arguments.begin(), { m_Places, m_Share, m_GroupCounts });
  m_Queue.Kernel(m_Source, kernel).Launch(m_Groups * m_Source.GroupSize, arguments);
}

std::uint64_t Numbering::Total() const
{
  const auto counts = m_Queue.Read<cl_uint>(m_GroupCounts, m_Groups);
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{ 0 });
}
} // namespace itk::ocl::detail
