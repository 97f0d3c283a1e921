#ifndef itkOpenCLBinaryMorphologicalClosingImageFilter_h
#define itkOpenCLBinaryMorphologicalClosingImageFilter_h

#include "itkBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLStructuringElement.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryMorphologicalClosingImageFilter
 * \brief BinaryMorphologicalClosingImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLBinaryMorphologicalClosingImageFilter
  : public ocl::detail::DeviceFilter<BinaryMorphologicalClosingImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryMorphologicalClosingImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(ForegroundValue, SafeBorder);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::StructuringElement::Describe(this->GetKernel(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
