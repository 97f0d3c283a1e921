#ifndef itkOpenCLNeighborhoodOperatorImageFilter_h
#define itkOpenCLNeighborhoodOperatorImageFilter_h

#include "itkNeighborhoodOperatorImageFilter.h"
#include "itkOpenCLWindowBorder.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLNeighborhoodOperatorImageFilter
 * \brief NeighborhoodOperatorImageFilter on an OpenCL device.
 *
 * ITK's zero-flux Neumann boundary condition runs on the device, and for scalar pixels so do its constant and periodic
 * ones. The periodic one wraps around the whole image, also when streaming.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TOperatorValueType = typename TOutputImage::PixelType>
class OpenCLNeighborhoodOperatorImageFilter
  : public ocl::detail::DeviceFilter<NeighborhoodOperatorImageFilter<TInputImage, TOutputImage, TOperatorValueType>>
{
public:
  itkOpenCLFilterMacro(OpenCLNeighborhoodOperatorImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const auto & weights = this->GetOperator();
    // An operator that was never set has no values, and gives 0.
    request.Set("Operator",
                weights.Size() == 0 ? std::vector<double>{ 0 } : std::vector<double>(weights.Begin(), weights.End()));
    request.Set("Radius", weights.GetRadius());
    ocl::detail::DescribeWindowBorder(const_cast<Self *>(this)->GetBoundaryCondition(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
