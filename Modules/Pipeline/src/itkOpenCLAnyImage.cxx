#include "itkOpenCLAnyImage.h"

#include "itkOpenCLResidency.h"

namespace itk::ocl::detail
{
AnyImage::Pointer AnyImage::Allocated(const ImageInfo & info)
{
  auto image = New();
  image->SetInfo(info);
  image->SetRegions(image->GetLargestPossibleRegion());
  image->AllocatePages();
  return image;
}

void AnyImage::AllocatePages()
{
  const std::size_t bytes = m_Info.Pixel.Bytes(Box::Of(this->GetBufferedRegion()));
  const auto container = PooledContainer<PixelContainer>::New();
  container->Adopt(AllocatePageable(bytes), bytes);
  this->SetPixelContainer(container);
}

ImageInfo AnyImage::GetInfo() const
{
  ImageInfo info = GeometryOf<Axes>(*this);
  info.Pixel = m_Info.Pixel;
  info.Dimension = m_Info.Dimension;
  info.Unit = m_Info.Unit;
  info.HasTime = m_Info.HasTime;
  return info;
}

void AnyImage::SetInfo(const ImageInfo & info)
{
  m_Info = info;
  DirectionType direction;
  for (unsigned int row = 0; row < Axes; ++row)
  {
    std::copy(info.Direction[row].begin(), info.Direction[row].end(), direction[row]);
  }
  this->SetVectorLength(static_cast<unsigned int>(info.Pixel.Size()));
  this->SetLargestPossibleRegion(info.Largest.ToRegion<Axes>());
  this->SetSpacing(info.Spacing.data());
  this->SetOrigin(info.Origin.data());
  this->SetDirection(direction);
}

void AnyImage::CopyInformation(const DataObject * data)
{
  Superclass::CopyInformation(data);
  if (const auto * image = dynamic_cast<const AnyImage *>(data))
  {
    m_Info = image->m_Info;
  }
}
} // namespace itk::ocl::detail
