#ifndef itkOpenCLMeanImageFilter_h
#define itkOpenCLMeanImageFilter_h

#include "itkMeanImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMeanImageFilter
 * \brief MeanImageFilter on an OpenCL device.
 *
 * The work per pixel does not grow with the radius. Sums of integers are exact while they stay under 2^53; larger ones
 * are rounded in another order than ITK's.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLMeanImageFilter : public ocl::detail::DeviceFilter<MeanImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMeanImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(Radius);
};
} // namespace ocl_v1
} // namespace itk

#endif
