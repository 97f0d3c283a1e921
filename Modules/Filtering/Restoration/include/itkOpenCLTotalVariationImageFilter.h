#ifndef itkOpenCLTotalVariationImageFilter_h
#define itkOpenCLTotalVariationImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLTotalVariationImageFilter
 * \brief Removes noise and keeps edges, as scikit-image's denoise_tv_chambolle does.
 *
 * Weight is in the pixels' units. Unless it is set, it is the noise's estimated standard deviation.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = Image<float, TInputImage::ImageDimension>>
class OpenCLTotalVariationImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLTotalVariationImageFilter);
  itkOpenCLSettingMacro(Weight, double);
  itkOpenCLSettingMacro(Tolerance, double);
  itkOpenCLSettingMacro(MaximumNumberOfIterations, unsigned int);
  itkOpenCLResultMacro(ElapsedIterations, unsigned int);
};
} // namespace ocl_v1
} // namespace itk

#endif
