#ifndef itkOpenCLPowImageFilter_h
#define itkOpenCLPowImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkPowImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLPowImageFilter
 * \brief PowImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLPowImageFilter : public ocl::detail::BinaryFilter<PowImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLPowImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
