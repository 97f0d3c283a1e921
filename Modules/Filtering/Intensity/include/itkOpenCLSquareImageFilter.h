#ifndef itkOpenCLSquareImageFilter_h
#define itkOpenCLSquareImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkSquareImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSquareImageFilter
 * \brief SquareImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSquareImageFilter : public ocl::detail::GeneratorFilter<SquareImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSquareImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
