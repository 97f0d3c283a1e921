#ifndef itkOpenCLBinaryDilateImageFilter_h
#define itkOpenCLBinaryDilateImageFilter_h

#include "itkBinaryDilateImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLStructuringElement.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryDilateImageFilter
 * \brief BinaryDilateImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLBinaryDilateImageFilter
  : public ocl::detail::DeviceFilter<BinaryDilateImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryDilateImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(ForegroundValue, BackgroundValue, BoundaryToForeground);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::StructuringElement::Describe(this->GetKernel(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
