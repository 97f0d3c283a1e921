#ifndef itkOpenCLPercentilesImageFilter_h
#define itkOpenCLPercentilesImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLPercentilesImageFilter
 * \brief Finds exact percentiles as NumPy interpolates them, and passes the image on or clamps it between two.
 * \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TOutputImage = TInputImage,
          typename TMaskImage = Image<unsigned char, TInputImage::ImageDimension>>
class OpenCLPercentilesImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLPercentilesImageFilter);
  itkOpenCLSettingMacro(Percents, std::vector<double>);
  itkOpenCLSettingMacro(Clamp, bool);
  itkOpenCLResultMacro(Percentiles, std::vector<double>);

  itkSetInputMacro(MaskImage, TMaskImage);
  itkGetInputMacro(MaskImage, TMaskImage);
  itkOpenCLParametersMacro(MaskImage);
};
} // namespace ocl_v1
} // namespace itk

#endif
