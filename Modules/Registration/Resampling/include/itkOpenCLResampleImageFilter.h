#ifndef itkOpenCLResampleImageFilter_h
#define itkOpenCLResampleImageFilter_h

#include "itkNearestNeighborExtrapolateImageFunction.h"
#include "itkOpenCLResamplingParameters.h"
#include "itkResampleImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLResampleImageFilter
 * \brief ResampleImageFilter on an OpenCL device, with ITK's ordinary transform and interpolator objects.
 *
 * Transforms: identity, translation, those derived from MatrixOffsetTransformBase, B-splines of order 1 to 3,
 * displacement and velocity fields, and composites of them. Interpolators: nearest neighbour, linear, B-spline, and
 * windowed sinc with ITK's windows and boundary conditions up to a radius of 16. Extrapolator: nearest neighbour. Any
 * other, and a subclass that changes the mapping, runs on the CPU.
 *
 * It asks only for the input that the requested output maps to. A B-spline of order 2 or more needs all of it, and its
 * coefficients are kept for the later divisions of a stream. The nearest neighbour keeps 64-bit integers exact, where
 * ITK passes them through double. \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TOutputImage,
          typename TInterpolatorPrecisionType = double,
          typename TTransformPrecisionType = TInterpolatorPrecisionType>
class OpenCLResampleImageFilter
  : public ocl::detail::DeviceFilter<
      ResampleImageFilter<TInputImage, TOutputImage, TInterpolatorPrecisionType, TTransformPrecisionType>>
{
public:
  itkOpenCLFilterMacro(OpenCLResampleImageFilter);
  itkOpenCLSignatureMacro(SameOrScalars);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    using Nearest = NearestNeighborExtrapolateImageFunction<TInputImage, TInterpolatorPrecisionType>;
    const auto * extrapolator = this->GetExtrapolator();
    request.Set("DefaultPixelValue", ocl::detail::PixelNumbers(this->GetDefaultPixelValue()));
    request.Set("UseNearestNeighborExtrapolator", extrapolator != nullptr);
    request.Set("FloatIndices", std::is_same_v<TInterpolatorPrecisionType, float>);
    ocl::detail::DescribeOutputGrid<TInputImage>(*ImageSource<TOutputImage>::GetOutput(), request);
    ocl::detail::DescribeTransform(this->GetTransform(), request);
    ocl::detail::DescribeInterpolator(this->GetInterpolator(), request);
    if (extrapolator != nullptr && !ocl::detail::IsExactly<Nearest>(extrapolator))
    {
      request.UnsupportedSetting = "an extrapolator other than the nearest neighbour";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
