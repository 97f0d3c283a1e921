#ifndef itkOpenCLDerivativeImageFilter_h
#define itkOpenCLDerivativeImageFilter_h

#include "itkDerivativeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDerivativeImageFilter
 * \brief DerivativeImageFilter on an OpenCL device.
 *
 * It divides by the spacing once per order, where ITK does so only once.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLDerivativeImageFilter : public ocl::detail::DeviceFilter<DerivativeImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<DerivativeImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLDerivativeImageFilter);

protected:
  OpenCLDerivativeImageFilter()
    : Superclass("Derivative")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Order", this->GetOrder()).Set("Direction", this->GetDirection());
    request.Set("UseImageSpacing", this->GetUseImageSpacing());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
