#ifndef itkOpenCLSqrtImageFilter_h
#define itkOpenCLSqrtImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkSqrtImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSqrtImageFilter
 * \brief SqrtImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSqrtImageFilter : public ocl::detail::GeneratorFilter<SqrtImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSqrtImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
