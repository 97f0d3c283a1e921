#ifndef itkOpenCLRGBToLuminanceImageFilter_h
#define itkOpenCLRGBToLuminanceImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkRGBToLuminanceImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRGBToLuminanceImageFilter
 * \brief RGBToLuminanceImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRGBToLuminanceImageFilter
  : public ocl::detail::GeneratorFilter<RGBToLuminanceImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLRGBToLuminanceImageFilter);
  itkOpenCLSignatureMacro(ColourToScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
