#ifndef itkOpenCLReconstructionByDilationImageFilter_h
#define itkOpenCLReconstructionByDilationImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkReconstructionByDilationImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLReconstructionByDilationImageFilter
 * \brief ReconstructionByDilationImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity. UseInternalCopy makes no difference.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLReconstructionByDilationImageFilter
  : public ocl::detail::DeviceFilter<ReconstructionByDilationImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLReconstructionByDilationImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(FullyConnected, MaskImage);
};
} // namespace ocl_v1
} // namespace itk

#endif
