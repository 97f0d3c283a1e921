#include "itkOpenCLMetric.h"

#include "itkOpenCLFallback.h"

#include <utility>

namespace itk
{
using namespace ocl::detail;

OpenCLMetric::~OpenCLMetric() = default;

void OpenCLMetric::SetContext(OpenCLContext * context)
{
  if (m_Context != context)
  {
    m_Context = context;
    m_Owner.Modified();
  }
}

OpenCLContext::Pointer OpenCLMetric::GetContext() const
{
  return m_Context ? m_Context : OpenCLContext::GetDefault();
}

bool OpenCLMetric::TryOnDevice(const std::function<void()> & work)
{
  try
  {
    m_RanOnDevice = true;
    work();
  }
  catch (const OpenCLUnsupportedError & reason)
  {
    m_RanOnDevice = false;
    CheckFallback(m_Owner.GetNameOfClass(), reason);
    if (!std::exchange(m_HasWarned, true))
    {
      WarnOfFallback(m_Owner.GetNameOfClass(), reason);
    }
  }
  return m_RanOnDevice;
}

void OpenCLMetric::PrintDeviceState(std::ostream & stream, Indent indent) const
{
  stream << indent << "Context: " << (m_Context ? m_Context->GetDevice().GetName() : "(default)") << '\n'
         << indent << "RanOnDevice: " << m_RanOnDevice << '\n';
}
} // namespace itk
