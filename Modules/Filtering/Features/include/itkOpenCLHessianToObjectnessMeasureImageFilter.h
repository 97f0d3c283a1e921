#ifndef itkOpenCLHessianToObjectnessMeasureImageFilter_h
#define itkOpenCLHessianToObjectnessMeasureImageFilter_h

#include "itkHessianToObjectnessMeasureImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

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
  itkOpenCLFilterMacro(OpenCLHessianToObjectnessMeasureImageFilter);
  itkOpenCLSignatureMacro(SameReal, HessiansOf<I>, I);
  itkOpenCLParametersMacro(Alpha, Beta, Gamma, ObjectDimension, BrightObject, ScaleObjectnessMeasure);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    constexpr unsigned int dimension = TInputImage::ImageDimension;
    if (OpenCLComponentCount<typename TInputImage::PixelType>() != dimension * (dimension + 1) / 2)
    {
      request.UnsupportedSetting = "a pixel other than a symmetric tensor of the image's dimension";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
