#ifndef itkOpenCLInvertDisplacementFieldImageFilter_h
#define itkOpenCLInvertDisplacementFieldImageFilter_h

#include "itkInvertDisplacementFieldImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLInvertDisplacementFieldImageFilter
 * \brief InvertDisplacementFieldImageFilter on an OpenCL device, where the field must fit whole.
 *
 * Like its parent, it interpolates linearly whatever interpolator is set.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLInvertDisplacementFieldImageFilter
  : public ocl::detail::DeviceFilter<InvertDisplacementFieldImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLInvertDisplacementFieldImageFilter);
  itkOpenCLSignatureMacro(SameField);
  itkOpenCLParametersMacro(MaximumNumberOfIterations,
                           MaxErrorToleranceThreshold,
                           MeanErrorToleranceThreshold,
                           EnforceBoundaryCondition,
                           InverseFieldInitialEstimate);

  using typename Superclass::RealType;

  RealType GetMaxErrorNorm() const override
  {
    return this->GetRanOnDevice() ? m_LargestError : Superclass::GetMaxErrorNorm();
  }
  RealType GetMeanErrorNorm() const override
  {
    return this->GetRanOnDevice() ? m_MeanError : Superclass::GetMeanErrorNorm();
  }

protected:
  void TakeResults(const ocl::detail::Settings & results) override
  {
    m_LargestError = static_cast<RealType>(results.Real("MaxErrorNorm"));
    m_MeanError = static_cast<RealType>(results.Real("MeanErrorNorm"));
  }

private:
  RealType m_LargestError = 0;
  RealType m_MeanError = 0;
};
} // namespace ocl_v1
} // namespace itk

#endif
