#ifndef itkOpenCLCurvatureAnisotropicDiffusionImageFilter_h
#define itkOpenCLCurvatureAnisotropicDiffusionImageFilter_h

#include "itkCurvatureAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLDiffusionFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLCurvatureAnisotropicDiffusionImageFilter
 * \brief CurvatureAnisotropicDiffusionImageFilter on an OpenCL device.
 *
 * Any request computes the whole output, because each iteration needs the whole image's average gradient.
 * ManualReinitialization and a user's difference function run on the CPU. Observers of IterationEvent can read
 * GetElapsedIterations() and abort, but cannot read the output or change a parameter.
 *
 * An unstable TimeStep is an error.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLCurvatureAnisotropicDiffusionImageFilter
  : public ocl::detail::AnisotropicDiffusionFilter<CurvatureAnisotropicDiffusionImageFilter<TInputImage, TOutputImage>,
                                                   CurvatureNDAnisotropicDiffusionFunction<TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLCurvatureAnisotropicDiffusionImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
