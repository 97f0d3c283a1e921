#ifndef itkOpenCLZeroFluxNeumannPadImageFilter_h
#define itkOpenCLZeroFluxNeumannPadImageFilter_h

#include "itkOpenCLGridParameters.h"
#include "itkZeroFluxNeumannPadImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLZeroFluxNeumannPadImageFilter
 * \brief ZeroFluxNeumannPadImageFilter on an OpenCL device.
 *
 * With another boundary condition it runs on the CPU.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLZeroFluxNeumannPadImageFilter
  : public ocl::detail::DeviceFilter<ZeroFluxNeumannPadImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<ZeroFluxNeumannPadImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLZeroFluxNeumannPadImageFilter);

protected:
  OpenCLZeroFluxNeumannPadImageFilter()
    : Superclass("ZeroFluxNeumannPad")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribePadding(*this, request);
    if (!ocl::detail::IsExactly<ZeroFluxNeumannBoundaryCondition<TInputImage, TOutputImage>>(
          this->GetBoundaryCondition()))
    {
      request.Obstacle = "a boundary condition other than zero-flux Neumann";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
