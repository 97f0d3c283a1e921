#ifndef itkOpenCLFFTPadImageFilter_h
#define itkOpenCLFFTPadImageFilter_h

#include "itkFFTPadImageFilter.h"
#include "itkOpenCLWindowBorder.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFFTPadImageFilter
 * \brief FFTPadImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLFFTPadImageFilter : public ocl::detail::DeviceFilter<FFTPadImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLFFTPadImageFilter);
  itkOpenCLSignatureMacro(SameReal);
  itkOpenCLParametersMacro(SizeGreatestPrimeFactor);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeWindowBorder(this->GetBoundaryCondition(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
