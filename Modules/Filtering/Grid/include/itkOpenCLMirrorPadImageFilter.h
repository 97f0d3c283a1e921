#ifndef itkOpenCLMirrorPadImageFilter_h
#define itkOpenCLMirrorPadImageFilter_h

#include "itkMirrorPadImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMirrorPadImageFilter
 * \brief MirrorPadImageFilter on an OpenCL device.
 *
 * Without a decay it copies 64-bit integers exactly, whereas ITK passes the reflections through double.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLMirrorPadImageFilter : public ocl::detail::DeviceFilter<MirrorPadImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMirrorPadImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(PadLowerBound, PadUpperBound, DecayBase);
};
} // namespace ocl_v1
} // namespace itk

#endif
