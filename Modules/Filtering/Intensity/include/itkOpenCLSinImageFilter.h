#ifndef itkOpenCLSinImageFilter_h
#define itkOpenCLSinImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkSinImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSinImageFilter
 * \brief SinImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSinImageFilter : public ocl::detail::GeneratorFilter<SinImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSinImageFilter);
  itkOpenCLSignatureMacro(SameReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
