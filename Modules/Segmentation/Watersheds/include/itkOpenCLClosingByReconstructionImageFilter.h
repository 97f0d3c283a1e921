#ifndef itkOpenCLClosingByReconstructionImageFilter_h
#define itkOpenCLClosingByReconstructionImageFilter_h

#include "itkClosingByReconstructionImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLClosingByReconstructionImageFilter
 * \brief ClosingByReconstructionImageFilter on an OpenCL device, where the image must fit whole.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLClosingByReconstructionImageFilter
  : public ocl::detail::DeviceFilter<ClosingByReconstructionImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLClosingByReconstructionImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(FullyConnected, PreserveIntensities);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeGrayscaleKernel(this->GetKernel(), std::nullopt, request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
