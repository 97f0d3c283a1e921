#ifndef itkOpenCLConfidenceConnectedImageFilter_h
#define itkOpenCLConfidenceConnectedImageFilter_h

#include "itkConfidenceConnectedImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLSeeds.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLConfidenceConnectedImageFilter
 * \brief ConfidenceConnectedImageFilter on an OpenCL device.
 *
 * The region's sums do not depend on the order of its pixels, so for real pixels the mean and the variance may differ
 * from ITK's in their last digits. Where there is no variance, as for one pixel, ITK's bounds are NaN; here they are
 * the least and the greatest seed value.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLConfidenceConnectedImageFilter
  : public ocl::detail::DeviceFilter<ConfidenceConnectedImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLConfidenceConnectedImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(Multiplier, NumberOfIterations, InitialNeighborhoodRadius, ReplaceValue);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.SetNumbers("Seed", ocl::detail::SeedNumbers(this->GetSeeds()));
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    // ITK has no setters, but its getters give the members themselves.
    using Real = typename Superclass::InputRealType;
    const_cast<Real &>(this->GetMean()) = results.Real("Mean");
    const_cast<Real &>(this->GetVariance()) = results.Real("Variance");
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
