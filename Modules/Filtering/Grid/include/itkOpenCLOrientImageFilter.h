#ifndef itkOpenCLOrientImageFilter_h
#define itkOpenCLOrientImageFilter_h

#include "itkOpenCLGridParameters.h"
#include "itkOrientImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLOrientImageFilter
 * \brief OrientImageFilter on an OpenCL device.
 *
 * It is the filter DICOMOrient, with ITK's setters. Unlike ITK's, it streams.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLOrientImageFilter : public ocl::detail::DeviceFilter<OrientImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLOrientImageFilter);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("PermuteOrder", this->GetPermuteOrder());
    request.Set("FlipAxes", std::vector<int>(this->GetFlipAxes().begin(), this->GetFlipAxes().end()));
  }

  void EnlargeOutputRequestedRegion(DataObject * /*output*/) override {}
};
} // namespace ocl_v1
} // namespace itk

#endif
