#ifndef itkOpenCLReconstructionByErosionImageFilter_h
#define itkOpenCLReconstructionByErosionImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkReconstructionByErosionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLReconstructionByErosionImageFilter
 * \brief ReconstructionByErosionImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity. UseInternalCopy makes no difference.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLReconstructionByErosionImageFilter
  : public ocl::detail::DeviceFilter<ReconstructionByErosionImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<ReconstructionByErosionImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLReconstructionByErosionImageFilter);

protected:
  OpenCLReconstructionByErosionImageFilter()
    : Superclass("ReconstructionByErosion")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("FullyConnected", this->GetFullyConnected());
    request.SetImage("MaskImage", this->GetMaskImage());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
