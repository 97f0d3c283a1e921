#ifndef itkOpenCLMeanProjectionImageFilter_h
#define itkOpenCLMeanProjectionImageFilter_h

#include "itkMeanProjectionImageFilter.h"
#include "itkOpenCLDeviceProjection.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMeanProjectionImageFilter
 * \brief MeanProjectionImageFilter on an OpenCL device.
 *
 * An integer TAccumulate is widened to 64 bits, so the mean is right where ITK's sum wraps around.
 * \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TOutputImage,
          typename TAccumulate = typename NumericTraits<typename TOutputImage::PixelType>::AccumulateType>
class OpenCLMeanProjectionImageFilter
  : public ocl::detail::DeviceProjection<MeanProjectionImageFilter<TInputImage, TOutputImage, TAccumulate>>
{
public:
  itkOpenCLFilterMacro(OpenCLMeanProjectionImageFilter);
  itkOpenCLSignatureMacro(SameScalar);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    Superclass::DescribeParameters(request);
    request.SetObject("Accumulator", ocl::detail::ComponentTypeOf<TAccumulate>());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
