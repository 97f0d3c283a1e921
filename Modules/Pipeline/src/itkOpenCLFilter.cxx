#include "itkOpenCLFilter.h"

#include "itkOpenCLFilterDriver.h"

#include <utility>

namespace itk
{
using namespace ocl::detail;

OpenCLFilter::OpenCLFilter(ProcessObject & filter, const std::string & operation, const ImageAccess * output)
  : m_Driver(std::make_unique<FilterDriver>(*this, filter, operation, output))
{
}

OpenCLFilter::~OpenCLFilter() = default;

void OpenCLFilter::SetContext(OpenCLContext * context)
{
  if (m_Driver->Context != context)
  {
    m_Driver->Context = context;
    m_Driver->Filter.Modified();
  }
}

OpenCLContext::Pointer OpenCLFilter::GetContext() const
{
  return m_Driver->Context ? m_Driver->Context : OpenCLContext::GetDefault();
}

bool OpenCLFilter::GetRanOnDevice() const
{
  return m_Driver->RanOnDevice;
}

std::size_t OpenCLFilter::GetNumberOfTiles() const
{
  return m_Driver->Tiles;
}

void OpenCLFilter::UpdateOnDevice()
{
  Leases leases;
  m_Driver->UpdateOnDevice(leases);
}

OpenCLBuffer OpenCLFilter::GetOutputBuffer()
{
  Leases leases;
  const NodePointer node = m_Driver->UpdateOnDevice(leases);
  if (!node)
  {
    throw OpenCLArgumentError(std::string(m_Driver->Filter.GetNameOfClass()) + " has no output image.");
  }
  const Queue queue(*this->GetContext());
  const Pin & pin = *leases.at(node);
  DeviceImage pixels =
    pin.Host ? pin.Host->Upload(queue, m_Driver->OutputRegion()) : pin.Device.Cropped(queue, m_Driver->OutputRegion());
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
  return m_Driver->RequestInputs();
}

bool OpenCLFilter::RunOnDevice()
{
  return m_Driver->Run();
}

bool OpenCLFilter::IsSubstitute() const
{
  return m_Driver->IsSubstitute;
}

void OpenCLFilter::NoteInputs() const
{
  m_Driver->NoteInputs();
}

void OpenCLFilter::FetchOutput() const
{
  m_Driver->FetchOutput();
}

void OpenCLFilter::PrintDeviceState(std::ostream & stream, Indent indent) const
{
  stream << indent << "Context: " << (m_Driver->Context ? m_Driver->Context->GetDevice().GetName() : "(default)")
         << '\n';
  stream << indent << "RanOnDevice: " << this->GetRanOnDevice() << '\n';
}
} // namespace itk
