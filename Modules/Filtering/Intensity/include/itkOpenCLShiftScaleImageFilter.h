#ifndef itkOpenCLShiftScaleImageFilter_h
#define itkOpenCLShiftScaleImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLShiftScaleCounts.h"
#include "itkShiftScaleImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLShiftScaleImageFilter
 * \brief ShiftScaleImageFilter on an OpenCL device.
 *
 * The clipped pixels are counted when a count is first asked for, in a pass of its own over the last run's input. If
 * that input has been released or changed by then, it is updated and counted as it is now.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLShiftScaleImageFilter : public ocl::detail::DeviceFilter<ShiftScaleImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLShiftScaleImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(Shift, Scale);

  SizeValueType GetUnderflowCount() const override
  {
    return this->GetRanOnDevice() ? m_Counts.Get().Underflows : Superclass::GetUnderflowCount();
  }

  SizeValueType GetOverflowCount() const override
  {
    return this->GetRanOnDevice() ? m_Counts.Get().Overflows : Superclass::GetOverflowCount();
  }

protected:
  void DescribeParameters(ocl::detail::Request & request) const override { request.Set("KeepsCounts", true); }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    const auto region = ocl::detail::Box::Of(this->ImageSource<TOutputImage>::GetOutput()->GetRequestedRegion());
    m_Counts = { results, *this->GetInput(), ocl::detail::AccessTo<TInputImage>(), region, this->GetContext() };
  }

  void ReleaseInputs() override
  {
    // Nothing could give these pixels again.
    if (this->GetRanOnDevice() && this->GetInput()->ShouldIReleaseData() && this->GetInput()->GetSource() == nullptr)
    {
      m_Counts.Get();
    }
    Superclass::ReleaseInputs();
  }

private:
  mutable ocl::detail::ShiftScaleCounts m_Counts;
};
} // namespace ocl_v1
} // namespace itk

#endif
