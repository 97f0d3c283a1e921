#ifndef itkOpenCLVectorIndexSelectionCastImageFilter_h
#define itkOpenCLVectorIndexSelectionCastImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkVectorIndexSelectionCastImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLVectorIndexSelectionCastImageFilter
 * \brief VectorIndexSelectionCastImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLVectorIndexSelectionCastImageFilter
  : public ocl::detail::DeviceFilter<VectorIndexSelectionCastImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLVectorIndexSelectionCastImageFilter);
  itkOpenCLSignatureMacro(ComponentsToScalar);
  itkOpenCLParametersMacro(Index);
};
} // namespace ocl_v1
} // namespace itk

#endif
