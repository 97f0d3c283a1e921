#ifndef itkOpenCLInvertIntensityImageFilter_h
#define itkOpenCLInvertIntensityImageFilter_h

#include "itkInvertIntensityImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLInvertIntensityImageFilter
 * \brief InvertIntensityImageFilter on an OpenCL device.
 *
 * Integers wrap, also where C++ leaves their overflow undefined.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLInvertIntensityImageFilter
  : public ocl::detail::DeviceFilter<InvertIntensityImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLInvertIntensityImageFilter);
  itkOpenCLSignatureMacro(SameScalar);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.SetNumbers("Maximum", ocl::detail::NumbersOf(this->GetMaximum()));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
