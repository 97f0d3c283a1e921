#ifndef itkOpenCLRescaleIntensityImageFilter_h
#define itkOpenCLRescaleIntensityImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkRescaleIntensityImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRescaleIntensityImageFilter
 * \brief RescaleIntensityImageFilter on an OpenCL device.
 *
 * It always takes the range of the whole input. ITK's takes that of each stream division.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLRescaleIntensityImageFilter
  : public ocl::detail::DeviceFilter<RescaleIntensityImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLRescaleIntensityImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(OutputMinimum, OutputMaximum);

protected:
  void TakeResults(const ocl::detail::Settings & results) override
  {
    // ITK has no setters, but its getters give the members themselves.
    const auto take = [&](const auto & member, const char * name)
    {
      using Value = std::decay_t<decltype(member)>;
      const_cast<Value &>(member) = results.Number(name).As<Value>();
    };
    take(this->GetScale(), "Scale");
    take(this->GetShift(), "Shift");
    take(this->GetInputMinimum(), "InputMinimum");
    take(this->GetInputMaximum(), "InputMaximum");
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
