#ifndef itkOpenCLHessianToObjectnessMeasureImageFilter_h
#define itkOpenCLHessianToObjectnessMeasureImageFilter_h

#include "itkHessianToObjectnessMeasureImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLObjectness.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHessianToObjectnessMeasureImageFilter
 * \brief HessianToObjectnessMeasureImageFilter on an OpenCL device.
 *
 * The measure jumps where two eigenvalues are opposite. A pixel within rounding of that may fall on the other side than
 * in ITK, which finds a float tensor's eigenvalues in float; this filter finds them in double.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLHessianToObjectnessMeasureImageFilter
  : public ocl::detail::DeviceFilter<HessianToObjectnessMeasureImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<HessianToObjectnessMeasureImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLHessianToObjectnessMeasureImageFilter);

protected:
  OpenCLHessianToObjectnessMeasureImageFilter()
    : Superclass("HessianToObjectnessMeasure")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeObjectness(*this, request);
    constexpr unsigned int dimension = TInputImage::ImageDimension;
    if (OpenCLComponentCount<typename TInputImage::PixelType>() != dimension * (dimension + 1) / 2)
    {
      request.Obstacle = "a pixel other than a symmetric tensor of the image's dimension";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
