#ifndef itkOpenCLAnyImage_h
#define itkOpenCLAnyImage_h

#include "itkOpenCLImageAccess.h"
#include "itkVectorImage.h"

namespace itk::ocl::detail
{
/** An image whose pixel type and dimension are chosen at run time. To ITK it is four-dimensional, and a pixel is a
 * vector of bytes. */
class OpenCLFilters_EXPORT AnyImage : public VectorImage<unsigned char, Axes>
{
public:
  using Self = AnyImage;
  using Superclass = VectorImage<unsigned char, Axes>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  itkFactorylessNewMacro(Self);

  /** A whole image with uninitialised pixels. */
  static Pointer Allocated(const ImageInfo & info);

  /** Gives the buffered region uninitialised memory from AllocatePageable(). */
  void AllocatePages();

  ImageInfo GetInfo() const;
  void SetInfo(const ImageInfo & info);
  void CopyInformation(const DataObject * data) override;

protected:
  AnyImage() = default;

private:
  /** Its geometry is not used: ITK holds that. */
  ImageInfo m_Info{ {}, Axes, {} };
};

inline ImageInfo InfoOf(const AnyImage & image)
{
  return image.GetInfo();
}
} // namespace itk::ocl::detail

#endif
