#ifndef itkOpenCLPasteImageFilter_h
#define itkOpenCLPasteImageFilter_h

#include "itkOpenCLGridParameters.h"
#include "itkPasteImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLPasteImageFilter
 * \brief PasteImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TSourceImage = TInputImage, typename TOutputImage = TInputImage>
class OpenCLPasteImageFilter
  : public ocl::detail::DeviceFilter<PasteImageFilter<TInputImage, TSourceImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLPasteImageFilter);
  itkOpenCLParametersMacro(DestinationIndex, SourceImage);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const auto skips = this->GetDestinationSkipAxes();
    request.Set("DestinationSkipAxes", std::vector<int>(skips.begin(), skips.end()));
    request.Set("SourceRegion", ocl::detail::RegionNumbers(this->GetSourceRegion()));
    if (this->GetSourceImage() == nullptr && this->GetConstantInput() != nullptr)
    {
      request.Set("Constant", ocl::detail::PixelNumbers(typename TOutputImage::PixelType(this->GetConstant())));
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
