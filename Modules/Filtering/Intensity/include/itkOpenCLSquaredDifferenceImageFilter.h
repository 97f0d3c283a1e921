#ifndef itkOpenCLSquaredDifferenceImageFilter_h
#define itkOpenCLSquaredDifferenceImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkSquaredDifferenceImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSquaredDifferenceImageFilter
 * \brief SquaredDifferenceImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2, typename TOutputImage>
class OpenCLSquaredDifferenceImageFilter
  : public ocl::detail::BinaryFilter<SquaredDifferenceImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSquaredDifferenceImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
