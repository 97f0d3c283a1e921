#ifndef itkOpenCLWindowBorder_h
#define itkOpenCLWindowBorder_h

#include "itkConstantBoundaryCondition.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkPeriodicBoundaryCondition.h"
#include "itkZeroFluxNeumannBoundaryCondition.h"

namespace itk::ocl::detail
{
/** Hands over one of ITK's own boundary conditions, as BoundaryCondition and Constant. */
template <typename TImage, typename TOutput>
void DescribeWindowBorder(const ImageBoundaryCondition<TImage, TOutput> * condition, Request & request)
{
  if (IsExactly<ZeroFluxNeumannBoundaryCondition<TImage, TOutput>>(condition))
  {
    request.Set("BoundaryCondition", "ZeroFluxNeumann");
    return;
  }
  if constexpr (IsScalar<typename TImage::PixelType>)
  {
    if (IsExactly<PeriodicBoundaryCondition<TImage, TOutput>>(condition))
    {
      request.Set("BoundaryCondition", "Periodic");
      return;
    }
    if (IsExactly<ConstantBoundaryCondition<TImage, TOutput>>(condition))
    {
      request.Set("BoundaryCondition", "Constant");
      request.Set("Constant",
                  static_cast<const ConstantBoundaryCondition<TImage, TOutput> *>(condition)->GetConstant());
      return;
    }
  }
  request.UnsupportedSetting =
    "a boundary condition other than zero-flux Neumann or, for scalar pixels, constant or periodic";
}

/** The base of the filters that derive from ConvolutionImageFilterBase. */
template <typename TParent>
class KernelImageFilter : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(KernelImageFilter, DeviceFilter<TParent>);
  itkOpenCLParametersMacro(KernelImage, Normalize);

protected:
  void DescribeParameters(Request & request) const override
  {
    request.Set("OutputRegionMode",
                this->GetOutputRegionMode() == TParent::OutputRegionModeEnum::VALID ? "Valid" : "Same");
    DescribeWindowBorder(this->GetBoundaryCondition(), request);
  }
};
} // namespace itk::ocl::detail

#endif
