#ifndef itkOpenCLCastImageFilter_h
#define itkOpenCLCastImageFilter_h

#include "itkCastImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLCastImageFilter
 * \brief CastImageFilter on an OpenCL device.
 *
 * A real value beyond an integer type's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLCastImageFilter : public ocl::detail::DeviceFilter<CastImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLCastImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
