#ifndef itkOpenCLLogImageFilter_h
#define itkOpenCLLogImageFilter_h

#include "itkLogImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLogImageFilter
 * \brief LogImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLLogImageFilter : public ocl::detail::GeneratorFilter<LogImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLogImageFilter);
  itkOpenCLSignatureMacro(SameReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
