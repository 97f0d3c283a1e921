#ifndef itkOpenCLMorphologicalWatershedFromMarkersImageFilter_h
#define itkOpenCLMorphologicalWatershedFromMarkersImageFilter_h

#include "itkMorphologicalWatershedFromMarkersImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMorphologicalWatershedFromMarkersImageFilter
 * \brief MorphologicalWatershedFromMarkersImageFilter on an OpenCL device.
 *
 * On an image without equal values the result is ITK's, lines included. With ties, pixels are flooded
 *  -# by the level at which the water reaches them,
 *  -# then by their number of steps from where the water enters at that level, so that plateaus split in the middle,
 *  -# then in raster order.
 *
 * The first two are ITK's rules. In place of the third, ITK goes by the order in which pixels joined its queue, so a
 * border may lie elsewhere among tied pixels. The result is the same on every run and device. The image must fit on
 * the device. NaN counts as above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TLabelImage>
class OpenCLMorphologicalWatershedFromMarkersImageFilter
  : public ocl::detail::DeviceFilter<MorphologicalWatershedFromMarkersImageFilter<TInputImage, TLabelImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMorphologicalWatershedFromMarkersImageFilter);
  itkOpenCLParametersMacro(MarkWatershedLine, FullyConnected, MarkerImage);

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
