#ifndef itkOpenCLLaplacianImageFilter_h
#define itkOpenCLLaplacianImageFilter_h

#include "itkLaplacianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLaplacianImageFilter
 * \brief LaplacianImageFilter on an OpenCL device.
 *
 * It honours UseImageSpacingOff(), which its parent ignores before ITK 5.3.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLLaplacianImageFilter : public ocl::detail::DeviceFilter<LaplacianImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<LaplacianImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLLaplacianImageFilter);

protected:
  OpenCLLaplacianImageFilter()
    : Superclass("Laplacian")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("UseImageSpacing", this->GetUseImageSpacing());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
