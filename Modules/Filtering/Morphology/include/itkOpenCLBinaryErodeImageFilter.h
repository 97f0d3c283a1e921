#ifndef itkOpenCLBinaryErodeImageFilter_h
#define itkOpenCLBinaryErodeImageFilter_h

#include "itkBinaryErodeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLStructuringElement.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryErodeImageFilter
 * \brief BinaryErodeImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLBinaryErodeImageFilter
  : public ocl::detail::DeviceFilter<BinaryErodeImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryErodeImageFilter);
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
