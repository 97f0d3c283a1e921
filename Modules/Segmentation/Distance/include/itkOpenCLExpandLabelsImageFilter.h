#ifndef itkOpenCLExpandLabelsImageFilter_h
#define itkOpenCLExpandLabelsImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLExpandLabelsImageFilter
 * \brief Gives each pixel of 0 the nearest label within a physical distance.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLExpandLabelsImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLExpandLabelsImageFilter);
  itkOpenCLSettingMacro(Distance, double);
};
} // namespace ocl_v1
} // namespace itk

#endif
