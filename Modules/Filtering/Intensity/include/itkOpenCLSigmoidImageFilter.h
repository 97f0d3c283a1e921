#ifndef itkOpenCLSigmoidImageFilter_h
#define itkOpenCLSigmoidImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkSigmoidImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSigmoidImageFilter
 * \brief SigmoidImageFilter on an OpenCL device.
 *
 * The output's range may be wider than its type holds. ITK's subtraction overflows there, as it does for the defaults
 * of 32 and 64-bit signed integers.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSigmoidImageFilter : public ocl::detail::DeviceFilter<SigmoidImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSigmoidImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(Alpha, Beta, OutputMinimum, OutputMaximum);
};
} // namespace ocl_v1
} // namespace itk

#endif
