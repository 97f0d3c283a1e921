#ifndef itkOpenCLBinShrinkImageFilter_h
#define itkOpenCLBinShrinkImageFilter_h

#include "itkBinShrinkImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinShrinkImageFilter
 * \brief BinShrinkImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBinShrinkImageFilter : public ocl::detail::DeviceFilter<BinShrinkImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinShrinkImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(ShrinkFactors);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if constexpr (!ocl::detail::IsScalar<typename TOutputImage::PixelType>)
    {
      // Even a vector of one component is truncated, not rounded.
      request.Set("ArrayPixels", true);
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
