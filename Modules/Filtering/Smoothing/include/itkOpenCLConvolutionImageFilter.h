#ifndef itkOpenCLConvolutionImageFilter_h
#define itkOpenCLConvolutionImageFilter_h

#include "itkConvolutionImageFilter.h"
#include "itkOpenCLWindowBorder.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLConvolutionImageFilter
 * \brief ConvolutionImageFilter on an OpenCL device.
 *
 * ITK's zero-flux Neumann boundary condition runs on the device, and for scalar pixels so do its constant and periodic
 * ones. The periodic one wraps around the whole image, also when streaming.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TKernelImage = TInputImage, typename TOutputImage = TInputImage>
class OpenCLConvolutionImageFilter
  : public ocl::detail::DeviceFilter<ConvolutionImageFilter<TInputImage, TKernelImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLConvolutionImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(KernelImage, Normalize);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    using Mode = typename Superclass::OutputRegionModeEnum;
    request.Set("OutputRegionMode", this->GetOutputRegionMode() == Mode::VALID ? "Valid" : "Same");
    ocl::detail::DescribeWindowBorder(this->GetBoundaryCondition(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
