#ifndef itkOpenCLRegionOfInterestImageFilter_h
#define itkOpenCLRegionOfInterestImageFilter_h

#include "itkOpenCLGridParameters.h"
#include "itkRegionOfInterestImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRegionOfInterestImageFilter
 * \brief RegionOfInterestImageFilter on an OpenCL device.
 *
 * Unlike ITK's, it streams.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRegionOfInterestImageFilter
  : public ocl::detail::DeviceFilter<RegionOfInterestImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLRegionOfInterestImageFilter);
  itkOpenCLSignatureMacro(Same);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("RegionOfInterest", ocl::detail::RegionNumbers(this->GetRegionOfInterest()));
  }

  void EnlargeOutputRequestedRegion(DataObject * /*output*/) override {}
};
} // namespace ocl_v1
} // namespace itk

#endif
