#ifndef itkOpenCLWindowBorder_h
#define itkOpenCLWindowBorder_h

#include "itkConstantBoundaryCondition.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkPeriodicBoundaryCondition.h"
#include "itkZeroFluxNeumannBoundaryCondition.h"

namespace itk::ocl::detail
{
/** Hands over one of ITK's own boundary conditions, as BoundaryCondition and Constant. */
template <typename TImage>
void DescribeWindowBorder(const ImageBoundaryCondition<TImage> * condition, Request & request)
{
  if (IsExactly<ZeroFluxNeumannBoundaryCondition<TImage>>(condition))
  {
    request.Set("BoundaryCondition", "ZeroFluxNeumann");
    return;
  }
  if constexpr (IsScalar<typename TImage::PixelType>)
  {
    if (IsExactly<PeriodicBoundaryCondition<TImage>>(condition))
    {
      request.Set("BoundaryCondition", "Periodic");
      return;
    }
    if (IsExactly<ConstantBoundaryCondition<TImage>>(condition))
    {
      request.Set("BoundaryCondition", "Constant");
      request.Set("Constant", static_cast<const ConstantBoundaryCondition<TImage> *>(condition)->GetConstant());
      return;
    }
  }
  request.UnsupportedSetting =
    "a boundary condition other than zero-flux Neumann or, for scalar pixels, constant or periodic";
}
} // namespace itk::ocl::detail

#endif
