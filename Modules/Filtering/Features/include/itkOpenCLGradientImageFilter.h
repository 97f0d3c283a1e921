#ifndef itkOpenCLGradientImageFilter_h
#define itkOpenCLGradientImageFilter_h

#include "itkGradientImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkZeroFluxNeumannBoundaryCondition.h"

namespace itk
{
namespace ocl::detail
{
/** ITK 6.0's betas have the version of its release, but no getter for the gradient's boundary condition. */
template <typename TFilter, typename = void>
inline constexpr bool ShowsBoundary = false;
template <typename TFilter>
inline constexpr bool ShowsBoundary<TFilter, std::void_t<decltype(&TFilter::GetBoundaryCondition)>> = true;
} // namespace ocl::detail

inline namespace ocl_v1
{
/** \class OpenCLGradientImageFilter
 * \brief GradientImageFilter on an OpenCL device.
 *
 * It runs on the CPU with another boundary condition than the default, and with an integer operator or output type.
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
    if (!this->HasDefaultBoundary())
    {
      request.UnsupportedSetting = "an overridden boundary condition";
    }
    else if (!std::is_floating_point_v<TOperatorValueType>)
    {
      request.UnsupportedSetting = "an integer operator type";
    }
  }

private:
  static constexpr bool ShowsBoundary = ocl::detail::ShowsBoundary<typename Superclass::CPUFilterType>;

  bool HasDefaultBoundary() const
  {
    if constexpr (ShowsBoundary)
    {
      return ocl::detail::IsExactly<ZeroFluxNeumannBoundaryCondition<TInputImage>>(this->GetBoundaryCondition());
    }
    return !m_DefaultBoundary.expired();
  }

  /** A parent without a getter has no virtual setter either, but it deletes the condition that it replaces. */
  struct WatchedBoundary : ZeroFluxNeumannBoundaryCondition<TInputImage>
  {
    std::shared_ptr<bool> Life = std::make_shared<bool>();
  };

  std::weak_ptr<bool> WatchBoundary()
  {
    if constexpr (!ShowsBoundary)
    {
      auto * boundary = new WatchedBoundary;
      this->OverrideBoundaryCondition(boundary);
      return boundary->Life;
    }
    return {};
  }

  const std::weak_ptr<bool> m_DefaultBoundary = this->WatchBoundary();
};
} // namespace ocl_v1
} // namespace itk

#endif
