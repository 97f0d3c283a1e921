#ifndef itkOpenCLWarpImageFilter_h
#define itkOpenCLWarpImageFilter_h

#include "itkOpenCLResamplingParameters.h"
#include "itkWarpImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLWarpImageFilter
 * \brief WarpImageFilter on an OpenCL device.
 *
 * It takes the interpolators that OpenCLResampleImageFilter does, and a field of float or double. A value beyond an
 * integer output's range saturates.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TDisplacementField>
class OpenCLWarpImageFilter
  : public ocl::detail::DeviceFilter<WarpImageFilter<TInputImage, TOutputImage, TDisplacementField>>
{
public:
  itkOpenCLFilterMacro(OpenCLWarpImageFilter);
  itkOpenCLSignatureMacro(ScalarToField, I, I, O);
  itkOpenCLParametersMacro(CoordinateTolerance, DirectionTolerance, DisplacementField);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    // ITK pads with zeros if the value has the wrong number of components.
    using Pixel = typename TOutputImage::PixelType;
    const Pixel padding = this->GetEdgePaddingValue();
    const bool fits = NumericTraits<Pixel>::GetLength(padding) == this->GetInput()->GetNumberOfComponentsPerPixel();
    request.Set("EdgePaddingValue", fits ? ocl::detail::PixelNumbers(padding) : ocl::detail::Settings::Numbers(1));
    ocl::detail::DescribeOutputGrid<TInputImage>(*ImageSource<TOutputImage>::GetOutput(), request);
    ocl::detail::DescribeInterpolator(this->GetInterpolator(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
