#ifndef itkOpenCLSignedMaurerDistanceMapImageFilter_h
#define itkOpenCLSignedMaurerDistanceMapImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSignedMaurerDistanceMapImageFilter
 * \brief SignedMaurerDistanceMapImageFilter on an OpenCL device.
 *
 * It is exact for axes of any length, in ITK's arithmetic, which has the output's type. Past the memory budget it works
 * one axis at a time, on whole lines.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSignedMaurerDistanceMapImageFilter
  : public ocl::detail::DeviceFilter<SignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<SignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLSignedMaurerDistanceMapImageFilter);

protected:
  OpenCLSignedMaurerDistanceMapImageFilter()
    : Superclass("SignedMaurerDistanceMap")
  {
  }

  /** Each stream division would otherwise repeat nearly all of the work. */
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("BackgroundValue", this->GetBackgroundValue()).Set("InsideIsPositive", this->GetInsideIsPositive());
    request.Set("SquaredDistance", this->GetSquaredDistance()).Set("UseImageSpacing", this->GetUseImageSpacing());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
