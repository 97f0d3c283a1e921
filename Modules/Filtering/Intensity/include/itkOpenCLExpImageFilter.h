#ifndef itkOpenCLExpImageFilter_h
#define itkOpenCLExpImageFilter_h

#include "itkExpImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLExpImageFilter
 * \brief ExpImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLExpImageFilter : public ocl::detail::GeneratorFilter<ExpImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLExpImageFilter);
  itkOpenCLSignatureMacro(SameReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
