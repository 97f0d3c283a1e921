#ifndef itkOpenCLNonLocalMeansImageFilter_h
#define itkOpenCLNonLocalMeansImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLNonLocalMeansImageFilter
 * \brief Removes noise by averaging the pixels nearby whose surroundings look alike.
 *
 * Unless Sigma is set, it is estimated, and GetSigma() then gives the estimate. Noise is "Gaussian" or "Rician".
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = Image<float, TInputImage::ImageDimension>>
class OpenCLNonLocalMeansImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLNonLocalMeansImageFilter);
  itkOpenCLSettingMacro(PatchRadius, typename TInputImage::SizeType);
  itkOpenCLSettingMacro(SearchRadius, typename TInputImage::SizeType);
  itkOpenCLSettingMacro(Sigma, double);
  itkOpenCLSettingMacro(Strength, double);
  itkOpenCLSettingMacro(Noise, std::string);
};
} // namespace ocl_v1
} // namespace itk

#endif
