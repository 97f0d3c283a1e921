#ifndef itkOpenCLConstantPadImageFilter_h
#define itkOpenCLConstantPadImageFilter_h

#include "itkConstantPadImageFilter.h"
#include "itkOpenCLGridParameters.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLConstantPadImageFilter
 * \brief ConstantPadImageFilter on an OpenCL device.
 *
 * With a boundary condition other than a constant it runs on the CPU.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLConstantPadImageFilter : public ocl::detail::DeviceFilter<ConstantPadImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLConstantPadImageFilter);
  itkOpenCLSignatureMacro(Same);
  itkOpenCLParametersMacro(PadLowerBound, PadUpperBound);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    using Border = ConstantBoundaryCondition<TInputImage, TOutputImage>;
    if (const auto * border = this->GetBoundaryCondition(); ocl::detail::IsExactly<Border>(border))
    {
      request.Set("Constant", ocl::detail::PixelNumbers(static_cast<const Border *>(border)->GetConstant()));
    }
    else
    {
      request.UnsupportedSetting = "a boundary condition other than a constant";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
