#ifndef itkOpenCLDerivativeImageFilter_h
#define itkOpenCLDerivativeImageFilter_h

#include "itkDerivativeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDerivativeImageFilter
 * \brief DerivativeImageFilter on an OpenCL device.
 *
 * It divides by the spacing once per order, where ITK does so only once.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLDerivativeImageFilter : public ocl::detail::DeviceFilter<DerivativeImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLDerivativeImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);
  itkOpenCLParametersMacro(Order, Direction, UseImageSpacing);
};
} // namespace ocl_v1
} // namespace itk

#endif
