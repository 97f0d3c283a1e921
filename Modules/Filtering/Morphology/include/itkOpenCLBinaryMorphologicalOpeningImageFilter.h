#ifndef itkOpenCLBinaryMorphologicalOpeningImageFilter_h
#define itkOpenCLBinaryMorphologicalOpeningImageFilter_h

#include "itkBinaryMorphologicalOpeningImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLStructuringElement.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryMorphologicalOpeningImageFilter
 * \brief BinaryMorphologicalOpeningImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLBinaryMorphologicalOpeningImageFilter
  : public ocl::detail::DeviceFilter<BinaryMorphologicalOpeningImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryMorphologicalOpeningImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(ForegroundValue, BackgroundValue);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::StructuringElement::Describe(this->GetKernel(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
