#ifndef itkOpenCLZeroFluxNeumannPadImageFilter_h
#define itkOpenCLZeroFluxNeumannPadImageFilter_h

#include "itkOpenCLDeviceFilter.h"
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
  itkOpenCLFilterMacro(OpenCLZeroFluxNeumannPadImageFilter);
  itkOpenCLSignatureMacro(Same);
  itkOpenCLParametersMacro(PadLowerBound, PadUpperBound);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if (!ocl::detail::IsExactly<ZeroFluxNeumannBoundaryCondition<TInputImage, TOutputImage>>(
          this->GetBoundaryCondition()))
    {
      request.UnsupportedSetting = "a boundary condition other than zero-flux Neumann";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
