#ifndef itkOpenCLMorphologicalWatershedImageFilter_h
#define itkOpenCLMorphologicalWatershedImageFilter_h

#include "itkMorphologicalWatershedImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMorphologicalWatershedImageFilter
 * \brief MorphologicalWatershedImageFilter on an OpenCL device.
 *
 * The basins and their numbers are ITK's, and on an image without equal values so is every pixel. Ties are flooded by
 * their distance from where the water enters them, and then in raster order, where ITK goes by the order of its queue:
 * see OpenCLMorphologicalWatershedFromMarkersImageFilter. The image must fit on the device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLMorphologicalWatershedImageFilter
  : public ocl::detail::DeviceFilter<MorphologicalWatershedImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMorphologicalWatershedImageFilter);
  itkOpenCLParametersMacro(Level, MarkWatershedLine, FullyConnected);

  /** Water stays where this is not 0. ITK has no such input, so with it there is no CPU fallback. */
  using MaskImageType = Image<unsigned char, TInputImage::ImageDimension>;
  itkSetInputMacro(MaskImage, MaskImageType);
  itkGetInputMacro(MaskImage, MaskImageType);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.SetImage("MaskImage", this->GetMaskImage());
  }
  bool HasCpuParent() const override { return this->GetMaskImage() == nullptr; }
};
} // namespace ocl_v1
} // namespace itk

#endif
