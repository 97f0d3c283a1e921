#ifndef itkOpenCLAbsoluteValueDifferenceImageFilter_h
#define itkOpenCLAbsoluteValueDifferenceImageFilter_h

#include "itkAbsoluteValueDifferenceImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLAbsoluteValueDifferenceImageFilter
 * \brief AbsoluteValueDifferenceImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2, typename TOutputImage>
class OpenCLAbsoluteValueDifferenceImageFilter
  : public ocl::detail::BinaryFilter<AbsoluteValueDifferenceImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLAbsoluteValueDifferenceImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
