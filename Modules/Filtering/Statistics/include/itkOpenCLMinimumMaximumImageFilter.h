#ifndef itkOpenCLMinimumMaximumImageFilter_h
#define itkOpenCLMinimumMaximumImageFilter_h

#include "itkMinimumMaximumImageFilter.h"
#include "itkOpenCLDeviceSink.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMinimumMaximumImageFilter
 * \brief MinimumMaximumImageFilter on an OpenCL device. It skips NaN.
 * \ingroup OpenCLFilters */
template <typename TInputImage>
class OpenCLMinimumMaximumImageFilter : public ocl::detail::DeviceSink<MinimumMaximumImageFilter<TInputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMinimumMaximumImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);

protected:
  void TakeResults(const ocl::detail::Settings & results) override
  {
    this->SetMinimum(results.Number("Minimum").As<typename TInputImage::PixelType>());
    this->SetMaximum(results.Number("Maximum").As<typename TInputImage::PixelType>());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
