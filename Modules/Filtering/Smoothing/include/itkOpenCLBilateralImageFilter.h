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
  itkOpenCLFilterMacro(OpenCLBilateralImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(
    DomainSigma, DomainMu, AutomaticKernelSize, Radius, RangeSigma, NumberOfRangeGaussianSamples, FilterDimensionality);
};
} // namespace ocl_v1
} // namespace itk

#endif
