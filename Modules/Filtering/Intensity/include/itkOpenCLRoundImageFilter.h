#ifndef itkOpenCLRoundImageFilter_h
#define itkOpenCLRoundImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkRoundImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRoundImageFilter
 * \brief RoundImageFilter on an OpenCL device.
 *
 * From 2^30 on (2^62 for a 64-bit output), where ITK's result is undefined, a real output is still the nearest whole
 * number, and an integer output saturates.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRoundImageFilter : public ocl::detail::GeneratorFilter<RoundImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLRoundImageFilter);
  itkOpenCLSignatureMacro(RealToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
