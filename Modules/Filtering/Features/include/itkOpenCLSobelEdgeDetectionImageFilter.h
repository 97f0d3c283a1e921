#ifndef itkOpenCLSobelEdgeDetectionImageFilter_h
#define itkOpenCLSobelEdgeDetectionImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkSobelEdgeDetectionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSobelEdgeDetectionImageFilter
 * \brief SobelEdgeDetectionImageFilter on an OpenCL device.
 *
 * It takes 2 or 3 dimensions. With others, which only ITK 6 allows, it runs on the CPU.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSobelEdgeDetectionImageFilter
  : public ocl::detail::DeviceFilter<SobelEdgeDetectionImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSobelEdgeDetectionImageFilter);
  itkOpenCLSignatureMacro(SameReal);

#if ITK_VERSION_MAJOR > 5
protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if (TInputImage::ImageDimension == 3 && !this->GetUseLegacyOperatorCoefficients())
    {
      request.Set("IsSeparable", true);
    }
    if (TInputImage::ImageDimension != 2 && TInputImage::ImageDimension != 3)
    {
      request.UnsupportedSetting = "an image that has neither 2 nor 3 dimensions";
    }
  }
#endif
};
} // namespace ocl_v1
} // namespace itk

#endif
