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
  using Superclass =
    ocl::detail::DeviceFilter<BinaryMorphologicalOpeningImageFilter<TInputImage, TOutputImage, TKernel>>;
  itkOpenCLFilterMacro(OpenCLBinaryMorphologicalOpeningImageFilter);

protected:
  OpenCLBinaryMorphologicalOpeningImageFilter()
    : Superclass("BinaryMorphologicalOpening")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::StructuringElement::Describe(this->GetKernel(), request);
    request.Set("ForegroundValue", this->GetForegroundValue()).Set("BackgroundValue", this->GetBackgroundValue());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
