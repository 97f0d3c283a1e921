#ifndef itkOpenCLKeepLargestComponentImageFilter_h
#define itkOpenCLKeepLargestComponentImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLKeepLargestComponentImageFilter
 * \brief Keeps the largest connected piece of each label.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLKeepLargestComponentImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLKeepLargestComponentImageFilter);
  itkOpenCLSettingMacro(FullyConnected, bool);
};
} // namespace ocl_v1
} // namespace itk

#endif
