#include "itkOpenCLAnyImage.h"

namespace itk::ocl::detail
{
AnyImage::Pointer AnyImage::Allocated(const ImageInfo & info)
{
  auto image = New();
  image->SetInfo(info);
  image->SetRegions(image->GetLargestPossibleRegion());
  image->Allocate();
  return image;
}

ImageInfo AnyImage::GetInfo() const
{
  ImageInfo info = GeometryOf<Axes>(*this);
  info.Pixel = m_Pixel;
  info.Dimension = m_Dimension;
  return info;
}

void AnyImage::SetInfo(const ImageInfo & info)
{
  m_Pixel = info.Pixel;
  m_Dimension = info.Dimension;
  DirectionType direction;
  for (unsigned int row = 0; row < Axes; ++row)
  {
    std::copy(info.Direction[row].begin(), info.Direction[row].end(), direction[row]);
  }
  this->SetVectorLength(static_cast<unsigned int>(m_Pixel.Size()));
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
    m_Pixel = image->m_Pixel;
    m_Dimension = image->m_Dimension;
  }
}
} // namespace itk::ocl::detail
