#ifndef itkOpenCLVectorMagnitudeImageFilter_h
#define itkOpenCLVectorMagnitudeImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkVectorMagnitudeImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLVectorMagnitudeImageFilter
 * \brief VectorMagnitudeImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLVectorMagnitudeImageFilter
  : public ocl::detail::GeneratorFilter<VectorMagnitudeImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLVectorMagnitudeImageFilter);
  itkOpenCLSignatureMacro(VectorToScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
