#ifndef itkOpenCLMultiScaleHessianBasedMeasureImageFilter_h
#define itkOpenCLMultiScaleHessianBasedMeasureImageFilter_h

#include "itkMultiScaleHessianBasedMeasureImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLHessianToObjectnessMeasureImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMultiScaleHessianBasedMeasureImageFilter
 * \brief MultiScaleHessianBasedMeasureImageFilter on an OpenCL device.
 *
 * The measure must be ITK's or this module's HessianToObjectnessMeasureImageFilter, of which only the settings are
 * used; any other runs on the CPU. A change to those settings makes the next update run again. The scales and the
 * Hessians, when they are asked for, go to the host at once.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename THessianImage, typename TOutputImage = TInputImage>
class OpenCLMultiScaleHessianBasedMeasureImageFilter
  : public ocl::detail::DeviceFilter<MultiScaleHessianBasedMeasureImageFilter<TInputImage, THessianImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMultiScaleHessianBasedMeasureImageFilter);
  itkOpenCLSignatureMacro(SameReal, I, HessiansOf<I>, I);
  itkOpenCLParametersMacro(SigmaMinimum, SigmaMaximum, NumberOfSigmaSteps, NonNegativeHessianBasedMeasure);

  ModifiedTimeType GetMTime() const override
  {
    const auto * measure = this->GetHessianToMeasureFilter();
    return std::max(Superclass::GetMTime(), measure != nullptr ? measure->GetMTime() : 0);
  }

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const bool isEquispaced = this->GetSigmaStepMethod() == Superclass::SigmaStepMethodEnum::EquispacedSigmaSteps;
    request.Set("SigmaStepMethod", isEquispaced ? "equispaced" : "logarithmic");
    if (this->GetGenerateScalesOutput())
    {
      request.SetOutput("Scales", this->GetScalesOutput());
    }
    if (this->GetGenerateHessianOutput())
    {
      request.SetOutput("Hessian", this->GetHessianOutput());
    }

    using Objectness = OpenCLHessianToObjectnessMeasureImageFilter<THessianImage, TOutputImage>;
    using CPUObjectness = typename Objectness::CPUFilterType;
    const auto * measure = this->GetHessianToMeasureFilter();
    if (measure == nullptr)
    {
      request.Set("LacksMeasure", true);
    }
    else if (ocl::detail::IsExactly<CPUObjectness>(measure) || ocl::detail::IsExactly<Objectness>(measure))
    {
      Objectness::VisitListed(static_cast<const CPUObjectness &>(*measure),
                              [&](const char * name, const auto & value, const auto & /*set*/)
                              { request.Set(name, value); });
    }
    else
    {
      request.UnsupportedSetting = "a measure other than HessianToObjectnessMeasureImageFilter";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
