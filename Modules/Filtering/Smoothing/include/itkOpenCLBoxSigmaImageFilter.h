#ifndef itkOpenCLBoxSigmaImageFilter_h
#define itkOpenCLBoxSigmaImageFilter_h

#include "itkBoxSigmaImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBoxSigmaImageFilter
 * \brief BoxSigmaImageFilter on an OpenCL device.
 *
 * Unlike in ITK, squares of integers do not overflow, a NaN or an infinity affects only the boxes that hold it, and a
 * variance that rounding makes negative gives 0. Without fp64, the cost for pixels of over 16 bits grows with the box's
 * volume. \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLBoxSigmaImageFilter : public ocl::detail::DeviceFilter<BoxSigmaImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBoxSigmaImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Radius);
};
} // namespace ocl_v1
} // namespace itk

#endif
