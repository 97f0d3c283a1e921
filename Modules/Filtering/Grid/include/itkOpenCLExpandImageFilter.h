#ifndef itkOpenCLExpandImageFilter_h
#define itkOpenCLExpandImageFilter_h

#include "itkExpandImageFilter.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLExpandImageFilter
 * \brief ExpandImageFilter on an OpenCL device.
 *
 * Interpolators other than the linear and the nearest-neighbour one run on the CPU. A streamed output equals the whole
 * one, whereas ITK's takes the start of each division for the edge of the image.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLExpandImageFilter : public ocl::detail::DeviceFilter<ExpandImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLExpandImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(ExpandFactors);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    using ocl::detail::IsExactly;
    const auto * interpolator = this->GetInterpolator();
    const bool isNearest = IsExactly<NearestNeighborInterpolateImageFunction<TInputImage>>(interpolator);
    request.Set("Interpolator", isNearest ? "nearest" : "linear");
    if (!isNearest && !IsExactly<typename Superclass::DefaultInterpolatorType>(interpolator))
    {
      request.UnsupportedSetting = "an interpolator other than the linear and the nearest-neighbour one";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
