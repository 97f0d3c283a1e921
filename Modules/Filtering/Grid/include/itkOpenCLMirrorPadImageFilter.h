#ifndef itkOpenCLMirrorPadImageFilter_h
#define itkOpenCLMirrorPadImageFilter_h

#include "itkMirrorPadImageFilter.h"
#include "itkOpenCLGridParameters.h"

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
  using Superclass = ocl::detail::DeviceFilter<MirrorPadImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLMirrorPadImageFilter);

protected:
  OpenCLMirrorPadImageFilter()
    : Superclass("MirrorPad")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribePadding(*this, request);
    // ITK's getter is not const.
    request.Set("DecayBase", const_cast<Self *>(this)->GetDecayBase());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
