#ifndef itkOpenCLIntensityWindowingImageFilter_h
#define itkOpenCLIntensityWindowingImageFilter_h

#include "itkIntensityWindowingImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLIntensityWindowingImageFilter
 * \brief IntensityWindowingImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLIntensityWindowingImageFilter
  : public ocl::detail::DeviceFilter<IntensityWindowingImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLIntensityWindowingImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(WindowMinimum, WindowMaximum, OutputMinimum, OutputMaximum);

protected:
  /** ITK's own code sets what GetScale() and GetShift() give. */
  void TakeResults(const ocl::detail::Settings & /*results*/) override { this->BeforeThreadedGenerateData(); }
};
} // namespace ocl_v1
} // namespace itk

#endif
