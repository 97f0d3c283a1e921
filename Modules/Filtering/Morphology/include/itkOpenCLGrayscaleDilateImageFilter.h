#ifndef itkOpenCLGrayscaleDilateImageFilter_h
#define itkOpenCLGrayscaleDilateImageFilter_h

#include "itkGrayscaleDilateImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGrayscaleDilateImageFilter
 * \brief GrayscaleDilateImageFilter on an OpenCL device.
 *
 * A polygon element runs on the device after SetAlgorithm(HISTO), and otherwise on the CPU. NaN counts as above
 * infinity.
 *
 * ITK's faster algorithms give wrong pixels on an axis of one or two pixels, or one that is shorter than a box's
 * radius. There the result is that of its BASIC algorithm.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLGrayscaleDilateImageFilter
  : public ocl::detail::DeviceFilter<GrayscaleDilateImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLGrayscaleDilateImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(Boundary);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeGrayscaleKernel(this->GetKernel(), this->GetAlgorithm(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
