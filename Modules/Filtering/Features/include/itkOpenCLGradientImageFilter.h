#ifndef itkOpenCLGradientImageFilter_h
#define itkOpenCLGradientImageFilter_h

#include "itkGradientImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkZeroFluxNeumannBoundaryCondition.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGradientImageFilter
 * \brief GradientImageFilter on an OpenCL device.
 *
 * It runs on the CPU after OverrideBoundaryCondition(), and with an integer operator or output type.
 * \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TOperatorValueType = float,
          typename TOutputValueType = float,
          typename TOutputImageType =
            Image<CovariantVector<TOutputValueType, TInputImage::ImageDimension>, TInputImage::ImageDimension>>
class OpenCLGradientImageFilter
  : public ocl::detail::DeviceFilter<
      GradientImageFilter<TInputImage, TOperatorValueType, TOutputValueType, TOutputImageType>>
{
public:
  itkOpenCLFilterMacro(OpenCLGradientImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);
  itkOpenCLParametersMacro(UseImageSpacing, UseImageDirection);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("HasFloatWeights", std::is_same_v<TOperatorValueType, float>);
    if (m_DefaultBoundary.expired())
    {
      request.UnsupportedSetting = "an overridden boundary condition";
    }
    else if (!std::is_floating_point_v<TOperatorValueType>)
    {
      request.UnsupportedSetting = "an integer operator type";
    }
  }

private:
  /** The parent has no getter for its boundary condition and no virtual setter, but it deletes the one it replaces. */
  struct WatchedBoundary : ZeroFluxNeumannBoundaryCondition<TInputImage>
  {
    std::shared_ptr<bool> Life = std::make_shared<bool>();
  };

  std::weak_ptr<bool> WatchBoundary()
  {
    auto * boundary = new WatchedBoundary;
    this->OverrideBoundaryCondition(boundary);
    return boundary->Life;
  }

  const std::weak_ptr<bool> m_DefaultBoundary = this->WatchBoundary();
};
} // namespace ocl_v1
} // namespace itk

#endif
