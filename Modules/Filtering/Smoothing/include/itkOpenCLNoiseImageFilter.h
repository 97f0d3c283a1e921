#ifndef itkOpenCLNoiseImageFilter_h
#define itkOpenCLNoiseImageFilter_h

#include "itkNoiseImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLNoiseImageFilter
 * \brief NoiseImageFilter on an OpenCL device.
 *
 * In a flat box of real pixels, ITK's result is the root of a rounding error, or NaN if that is negative. Here it is
 * as small, or 0. A double output is summed in ITK's order, so its cost grows with the box unless the input has 8 or 16
 * bits. Without fp64, the cost for pixels of over 16 bits grows with the box's volume.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLNoiseImageFilter : public ocl::detail::DeviceFilter<NoiseImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLNoiseImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Radius);
};
} // namespace ocl_v1
} // namespace itk

#endif
