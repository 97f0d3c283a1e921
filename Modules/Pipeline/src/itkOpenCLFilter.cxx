#include "itkOpenCLFilter.h"

#include "itkOpenCLFilterExecutor.h"

#include <utility>

namespace itk
{
using namespace ocl::detail;

OpenCLFilter::OpenCLFilter(ProcessObject & filter, const char * className, const ImageAccess * output)
  : m_Executor(std::make_unique<FilterExecutor>(*this, filter, className, output))
{
}

OpenCLFilter::~OpenCLFilter() = default;

void OpenCLFilter::SetContext(OpenCLContext * context)
{
  if (m_Executor->Context != context)
  {
    m_Executor->Context = context;
    m_Executor->Filter.Modified();
  }
}

OpenCLContext::Pointer OpenCLFilter::GetContext() const
{
  return m_Executor->Context ? m_Executor->Context : OpenCLContext::GetDefault();
}

bool OpenCLFilter::GetRanOnDevice() const
{
  return m_Executor->RanOnDevice;
}

std::size_t OpenCLFilter::GetNumberOfTiles() const
{
  return m_Executor->Tiles;
}

void OpenCLFilter::UpdateOnDevice()
{
  Leases leases;
  m_Executor->UpdateOnDevice(leases);
}

OpenCLBuffer OpenCLFilter::GetOutputBuffer()
{
  Leases leases;
  const NodePointer node = m_Executor->UpdateOnDevice(leases);
  if (!node)
  {
    throw OpenCLArgumentError(std::string(m_Executor->Filter.GetNameOfClass()) + " has no output image.");
  }
  const Queue queue(*this->GetContext());
  const PixelRef & held = *leases.at(node);
  DeviceImage pixels = held.Host ? held.Host->Upload(queue, m_Executor->OutputRegion())
                                 : held.Device.Cropped(queue, m_Executor->OutputRegion());
  if (Queue::IsBorrowed(pixels))
  {
    // The handle may outlive the image's memory.
    const DeviceImage borrowed = std::exchange(pixels, DeviceImage(queue, pixels.Pixel, pixels.Region));
    queue.Copy(borrowed, { 0, { borrowed.GetSize(), 1, 1, 1 } }, pixels);
  }
  queue.Finish();
  return static_cast<const OpenCLBuffer &>(pixels);
}

bool OpenCLFilter::RequestInputs()
{
  return m_Executor->RequestInputs();
}

bool OpenCLFilter::RunOnDevice()
{
  return m_Executor->Run();
}

bool OpenCLFilter::IsSubstitute() const
{
  return m_Executor->IsSubstitute;
}

void OpenCLFilter::NoteInputs() const
{
  m_Executor->NoteInputs();
}

void OpenCLFilter::FetchOutput() const
{
  m_Executor->FetchOutput();
}

void OpenCLFilter::PrintDeviceState(std::ostream & stream, Indent indent) const
{
  stream << indent << "Context: " << (m_Executor->Context ? m_Executor->Context->GetDevice().GetName() : "(default)")
         << '\n';
  stream << indent << "RanOnDevice: " << this->GetRanOnDevice() << '\n';
}
} // namespace itk
