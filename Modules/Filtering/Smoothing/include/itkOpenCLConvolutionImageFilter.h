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
  : public ocl::detail::KernelImageFilter<ConvolutionImageFilter<TInputImage, TKernelImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLConvolutionImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
