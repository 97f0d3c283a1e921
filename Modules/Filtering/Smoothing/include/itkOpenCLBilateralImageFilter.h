#ifndef itkOpenCLBilateralImageFilter_h
#define itkOpenCLBilateralImageFilter_h

#include "itkBilateralImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBilateralImageFilter
 * \brief BilateralImageFilter on an OpenCL device.
 *
 * It computes in double for every pixel type, because the steps of ITK's range table would otherwise move. A
 * DomainSigma or RangeSigma of 0, for which ITK gives NaN, is an error.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBilateralImageFilter : public ocl::detail::DeviceFilter<BilateralImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<BilateralImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLBilateralImageFilter);

protected:
  OpenCLBilateralImageFilter()
    : Superclass("Bilateral")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("DomainSigma", this->GetDomainSigma()).Set("DomainMu", this->GetDomainMu());
    request.Set("AutomaticKernelSize", this->GetAutomaticKernelSize()).Set("Radius", this->GetRadius());
    request.Set("RangeSigma", this->GetRangeSigma());
    request.Set("NumberOfRangeGaussianSamples", this->GetNumberOfRangeGaussianSamples());
    request.Set("FilterDimensionality", this->GetFilterDimensionality());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
