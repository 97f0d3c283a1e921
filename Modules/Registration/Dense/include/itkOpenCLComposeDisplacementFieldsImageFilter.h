#ifndef itkOpenCLComposeDisplacementFieldsImageFilter_h
#define itkOpenCLComposeDisplacementFieldsImageFilter_h

#include "itkComposeDisplacementFieldsImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkVectorLinearInterpolateImageFunction.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLComposeDisplacementFieldsImageFilter
 * \brief ComposeDisplacementFieldsImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLComposeDisplacementFieldsImageFilter
  : public ocl::detail::DeviceFilter<ComposeDisplacementFieldsImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLComposeDisplacementFieldsImageFilter);
  itkOpenCLSignatureMacro(SameField);
  itkOpenCLParametersMacro(WarpingField);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if (!ocl::detail::IsExactly<VectorLinearInterpolateImageFunction<TInputImage, typename Superclass::RealType>>(
          this->GetInterpolator()))
    {
      request.UnsupportedSetting = "an interpolator other than the linear one";
    }
  }

  /** The parent takes a field that had no pixels yet when it was set for one of zeros. */
  void BeforeThreadedGenerateData() override
  {
    this->GetModifiableInterpolator()->SetInputImage(this->GetInput());
    Superclass::BeforeThreadedGenerateData();
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
