#ifndef itkOpenCLDeviceProjection_h
#define itkOpenCLDeviceProjection_h

#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** The origin of a projection that keeps its axis: its one pixel lies at the middle of the line. */
OpenCLFilters_EXPORT std::array<double, Axes> ProjectedOrigin(const ImageInfo & input, unsigned int axis);

/** The base of the device filters that derive from ProjectionImageFilter. */
template <typename TParent>
class DeviceProjection : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(DeviceProjection, DeviceFilter<TParent>);
  itkOpenCLParametersMacro(ProjectionDimension);

protected:
  /** Before version 6, ITK's origin is wrong. The pixels do not depend on it, so a run on the CPU is right too. */
  void GenerateOutputInformation() override
  {
    TParent::GenerateOutputInformation();
    constexpr unsigned int dimension = TParent::InputImageDimension;
    if (dimension == TParent::OutputImageDimension && dimension <= Axes && !this->IsSubstitute())
    {
      const auto origin = ProjectedOrigin(GeometryOf<dimension>(*this->GetInput()), this->GetProjectionDimension());
      TParent::GetOutput()->SetOrigin(origin.data());
    }
  }

  void DescribeParameters(Request & request) const override
  {
    request.Set("OutputDimension", TParent::OutputImageDimension);
  }
};
} // namespace itk::ocl::detail

#endif
