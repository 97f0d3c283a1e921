#ifndef itkOpenCLDiscreteGaussianImageFilter_h
#define itkOpenCLDiscreteGaussianImageFilter_h

#include "itkDiscreteGaussianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDiscreteGaussianImageFilter
 * \brief DiscreteGaussianImageFilter on an OpenCL device.
 *
 * Boundary conditions other than the default one run on the CPU. It samples the Gaussian where ITK's coefficients go
 * wrong: above a variance of 709 square pixels, or of 128 once MaximumKernelWidth is raised.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLDiscreteGaussianImageFilter
  : public ocl::detail::DeviceFilter<DiscreteGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLDiscreteGaussianImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(Variance, MaximumError, MaximumKernelWidth, FilterDimensionality, UseImageSpacing);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if (!ocl::detail::IsExactly<typename Superclass::InputDefaultBoundaryConditionType>(
          this->GetInputBoundaryCondition()) ||
        !ocl::detail::IsExactly<typename Superclass::RealDefaultBoundaryConditionType>(
          this->GetRealBoundaryCondition()))
    {
      request.UnsupportedSetting = "a boundary condition other than zero-flux Neumann";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
