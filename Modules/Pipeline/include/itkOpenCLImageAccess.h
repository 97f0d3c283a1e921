#ifndef itkOpenCLImageAccess_h
#define itkOpenCLImageAccess_h

#include "itkImageBase.h"
#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** The little that the library's non-template code needs of an image type. */
class ImageAccess
{
public:
  virtual ImageInfo Info(const DataObject & image) const = 0;
  virtual Box Requested(const DataObject & image) const = 0;
  virtual Box Buffered(const DataObject & image) const = 0;
  virtual void SetRequested(DataObject & image, const Box & box) const = 0;
  virtual void SetBuffered(DataObject & image, const Box & box) const = 0;

  /** The pixel container as it is, with no download. Its memory is returned only if it has `bytes` of it. */
  virtual const Object * Container(const DataObject & image) const = 0;
  virtual void * Memory(const DataObject & image, std::size_t bytes) const = 0;

protected:
  ~ImageAccess() = default;
};

template <unsigned int VDimension>
ImageInfo GeometryOf(const ImageBase<VDimension> & image)
{
  ImageInfo info;
  info.Dimension = VDimension;
  info.Largest = Box::Of(image.GetLargestPossibleRegion());
  for (unsigned int row = 0; row < std::min(VDimension, Axes); ++row)
  {
    info.Spacing[row] = image.GetSpacing()[row];
    info.Origin[row] = image.GetOrigin()[row];
    std::copy_n(image.GetDirection()[row], std::min(VDimension, Axes), info.Direction[row].begin());
  }
  return info;
}

template <typename TImage>
ImageInfo InfoOf(const TImage & image)
{
  using Pixel = typename TImage::PixelType;
  ImageInfo info = GeometryOf<TImage::ImageDimension>(image);
  info.Pixel = { ComponentTypeOf<Pixel>(),
                 Layout<Pixel>::Count != 0 ? Layout<Pixel>::Count : image.GetNumberOfComponentsPerPixel(),
                 IsComplex<Pixel> ? PixelKind::Complex : PixelKind::Plain };
  return info;
}

template <typename TImage>
class TypedImageAccess final : public ImageAccess
{
public:
  ImageInfo Info(const DataObject & image) const override { return InfoOf(Typed(image)); }
  Box Requested(const DataObject & image) const override { return Box::Of(Typed(image).GetRequestedRegion()); }
  Box Buffered(const DataObject & image) const override { return Box::Of(Typed(image).GetBufferedRegion()); }
  const Object * Container(const DataObject & image) const override { return Typed(image).GetPixelContainer(); }

  void SetRequested(DataObject & image, const Box & box) const override
  {
    static_cast<TImage &>(image).SetRequestedRegion(box.ToRegion<TImage::ImageDimension>());
  }

  void SetBuffered(DataObject & image, const Box & box) const override
  {
    static_cast<TImage &>(image).SetBufferedRegion(box.ToRegion<TImage::ImageDimension>());
  }

  void * Memory(const DataObject & image, std::size_t bytes) const override
  {
    auto * container = const_cast<typename TImage::PixelContainer *>(Typed(image).GetPixelContainer());
    const bool fits = container != nullptr && container->Size() * sizeof(typename TImage::InternalPixelType) >= bytes;
    return fits ? container->GetBufferPointer() : nullptr;
  }

private:
  static const TImage & Typed(const DataObject & image) { return static_cast<const TImage &>(image); }
};

template <typename TImage>
const ImageAccess & AccessTo()
{
  static const TypedImageAccess<TImage> access;
  return access;
}
} // namespace itk::ocl::detail

#endif
