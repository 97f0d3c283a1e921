#ifndef itkOpenCLMedianImageFilter_h
#define itkOpenCLMedianImageFilter_h

#include "itkMedianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMedianImageFilter
 * \brief MedianImageFilter on an OpenCL device.
 *
 * NaN, which ITK leaves undefined, sorts above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLMedianImageFilter : public ocl::detail::DeviceFilter<MedianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMedianImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(Radius);
};
} // namespace ocl_v1
} // namespace itk

#endif
