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
  itkOpenCLFilterMacro(OpenCLReconstructionByErosionImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(FullyConnected, MaskImage);
};
} // namespace ocl_v1
} // namespace itk

#endif
