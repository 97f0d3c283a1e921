#ifndef itkOpenCLGradientAnisotropicDiffusionImageFilter_h
#define itkOpenCLGradientAnisotropicDiffusionImageFilter_h

#include "itkGradientAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLDiffusionFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGradientAnisotropicDiffusionImageFilter
 * \brief GradientAnisotropicDiffusionImageFilter on an OpenCL device.
 *
 * Any request computes the whole output, because each iteration needs the whole image's average gradient.
 * ManualReinitialization and a user's difference function run on the CPU. Observers of IterationEvent can read
 * GetElapsedIterations() and abort, but cannot read the output or change a parameter.
 *
 * An unstable TimeStep is an error.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLGradientAnisotropicDiffusionImageFilter
  : public ocl::detail::AnisotropicDiffusionFilter<GradientAnisotropicDiffusionImageFilter<TInputImage, TOutputImage>,
                                                   GradientNDAnisotropicDiffusionFunction<TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLGradientAnisotropicDiffusionImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
