#ifndef itkOpenCLBinaryMedianImageFilter_h
#define itkOpenCLBinaryMedianImageFilter_h

#include "itkBinaryMedianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryMedianImageFilter
 * \brief BinaryMedianImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBinaryMedianImageFilter
  : public ocl::detail::DeviceFilter<BinaryMedianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryMedianImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Radius, ForegroundValue, BackgroundValue);
};
} // namespace ocl_v1
} // namespace itk

#endif
