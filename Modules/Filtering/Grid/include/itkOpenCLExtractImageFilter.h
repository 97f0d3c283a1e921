#ifndef itkOpenCLExtractImageFilter_h
#define itkOpenCLExtractImageFilter_h

#include "itkExtractImageFilter.h"
#include "itkOpenCLGridParameters.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLExtractImageFilter
 * \brief ExtractImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLExtractImageFilter : public ocl::detail::DeviceFilter<ExtractImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLExtractImageFilter);
  itkOpenCLSignatureMacro(Same);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const char * const strategies[] = { "unknown", "identity", "submatrix", "guess" };
    request.Set("ExtractionRegion", ocl::detail::RegionNumbers(this->GetExtractionRegion()));
    request.Set("DirectionCollapseToStrategy", strategies[static_cast<int>(this->GetDirectionCollapseToStrategy())]);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
