#ifndef itkOpenCLSumProjectionImageFilter_h
#define itkOpenCLSumProjectionImageFilter_h

#include "itkOpenCLDeviceProjection.h"
#include "itkSumProjectionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSumProjectionImageFilter
 * \brief SumProjectionImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSumProjectionImageFilter
  : public ocl::detail::DeviceProjection<SumProjectionImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSumProjectionImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
