#ifndef itkOpenCLGradientRecursiveGaussianImageFilter_h
#define itkOpenCLGradientRecursiveGaussianImageFilter_h

#include "itkGradientRecursiveGaussianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkRGBAPixel.h"
#include "itkRGBPixel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGradientRecursiveGaussianImageFilter
 * \brief GradientRecursiveGaussianImageFilter on an OpenCL device.
 *
 * Each sigma belongs to its axis, where ITK deals them to its passes in turn. UseImageDirection turns the gradient of
 * every component, in a VectorImage too. \ingroup OpenCLFilters */
template <
  typename TInputImage,
  typename TOutputImage = Image<
    CovariantVector<typename NumericTraits<typename TInputImage::PixelType>::RealType, TInputImage::ImageDimension>,
    TInputImage::ImageDimension>>
class OpenCLGradientRecursiveGaussianImageFilter
  : public ocl::detail::DeviceFilter<GradientRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLGradientRecursiveGaussianImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);
  itkOpenCLParametersMacro(NormalizeAcrossScale, UseImageDirection);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Sigma", this->GetSigmaArray());
    // ITK's colour pixels round a divisor to float.
    using Pixel = typename Superclass::InternalRealType;
    if (std::is_same_v<Pixel, RGBPixel<float>> || std::is_same_v<Pixel, RGBAPixel<float>>)
    {
      request.Set("HasFloatSpacing", true);
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
