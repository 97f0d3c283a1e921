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
  itkOpenCLFilterMacro(OpenCLSignedMaurerDistanceMapImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);
  itkOpenCLParametersMacro(BackgroundValue, InsideIsPositive, SquaredDistance, UseImageSpacing);

protected:
  /** Each stream division would otherwise repeat nearly all of the work. */
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
