#ifndef itkOpenCLRankImageFilter_h
#define itkOpenCLRankImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLStructuringElement.h"
#include "itkRankImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRankImageFilter
 * \brief RankImageFilter on an OpenCL device.
 *
 * Where ITK's result is undefined: NaN sorts as in OpenCLMedianImageFilter, and an element that misses the image
 * gives the input type's highest value. On an axis of one or two pixels, where ITK's moving histogram goes astray, the
 * result is the true quantile.
 * \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TOutputImage,
          typename TKernel = FlatStructuringElement<TInputImage::ImageDimension>>
class OpenCLRankImageFilter : public ocl::detail::DeviceFilter<RankImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLRankImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Rank);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::StructuringElement::Describe(this->GetKernel(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
