#ifndef itkOpenCLOpeningByReconstructionImageFilter_h
#define itkOpenCLOpeningByReconstructionImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"
#include "itkOpeningByReconstructionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLOpeningByReconstructionImageFilter
 * \brief OpeningByReconstructionImageFilter on an OpenCL device, where the image must fit whole.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLOpeningByReconstructionImageFilter
  : public ocl::detail::DeviceFilter<OpeningByReconstructionImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLOpeningByReconstructionImageFilter);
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
