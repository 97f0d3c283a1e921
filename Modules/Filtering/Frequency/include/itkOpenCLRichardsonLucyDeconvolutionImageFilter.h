#ifndef itkOpenCLRichardsonLucyDeconvolutionImageFilter_h
#define itkOpenCLRichardsonLucyDeconvolutionImageFilter_h

#include "itkOpenCLDeconvolutionBases.h"
#include "itkRichardsonLucyDeconvolutionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRichardsonLucyDeconvolutionImageFilter
 * \brief RichardsonLucyDeconvolutionImageFilter on an OpenCL device.
 *
 * It computes in TInternalPrecision, and float is about twice as fast as double.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TKernelImage = TInputImage,
          typename TOutputImage = TInputImage,
          typename TInternalPrecision = double>
class OpenCLRichardsonLucyDeconvolutionImageFilter
  : public ocl::detail::IterativeDeconvolutionFilter<
      RichardsonLucyDeconvolutionImageFilter<TInputImage, TKernelImage, TOutputImage, TInternalPrecision>>
{
public:
  itkOpenCLFilterMacro(OpenCLRichardsonLucyDeconvolutionImageFilter);
  itkOpenCLSignatureMacro(SameReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
