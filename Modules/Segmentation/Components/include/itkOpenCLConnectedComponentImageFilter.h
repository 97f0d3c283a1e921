#ifndef itkOpenCLConnectedComponentImageFilter_h
#define itkOpenCLConnectedComponentImageFilter_h

#include "itkConnectedComponentImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLConnectedComponentImageFilter
 * \brief ConnectedComponentImageFilter on an OpenCL device. The labels are numbered as ITK numbers them.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TInputImage>
class OpenCLConnectedComponentImageFilter
  : public ocl::detail::DeviceFilter<ConnectedComponentImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLConnectedComponentImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(FullyConnected, BackgroundValue, MaskImage);

protected:
  void TakeResults(const ocl::detail::Settings & results) override
  {
    // ITK has no setter, but its getter gives the member itself.
    const_cast<IdentifierType &>(this->GetObjectCount()) = results.Number("ObjectCount").As<IdentifierType>();
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
