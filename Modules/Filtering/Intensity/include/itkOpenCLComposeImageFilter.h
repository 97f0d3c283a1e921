#ifndef itkOpenCLComposeImageFilter_h
#define itkOpenCLComposeImageFilter_h

#include "itkComposeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLComposeImageFilter
 * \brief ComposeImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TOutputImage = VectorImage<typename TInputImage::PixelType, TInputImage::ImageDimension>>
class OpenCLComposeImageFilter : public ocl::detail::DeviceFilter<ComposeImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLComposeImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("AsComplex", ocl::detail::IsComplex<typename TOutputImage::PixelType>);
    for (unsigned int index = 1; index < this->GetNumberOfIndexedInputs(); ++index)
    {
      request.SetImage("Input" + std::to_string(index + 1), this->GetInput(index));
      if (this->GetInput(index) == nullptr)
      {
        request.UnsupportedSetting = "an input that is not set";
      }
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
