#ifndef itkOpenCLSTAPLEImageFilter_h
#define itkOpenCLSTAPLEImageFilter_h

#include "itkOpenCLGridParameters.h"
#include "itkSTAPLEImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSTAPLEImageFilter
 * \brief STAPLEImageFilter on an OpenCL device, for up to 64 images.
 *
 * Where all raters mark nothing or everything, it gives 0 or 1, and not NaN. It sends no IterationEvent.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSTAPLEImageFilter : public ocl::detail::DeviceFilter<STAPLEImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSTAPLEImageFilter);
  itkOpenCLParametersMacro(ConfidenceWeight, ForegroundValue, MaximumIterations);

  unsigned int GetElapsedIterations() const override
  {
    return this->GetRanOnDevice() ? m_Iterations : Superclass::GetElapsedIterations();
  }

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeFurtherInputs(*this, request);
  }

  /** ITK's getters of the rates are not virtual, so this fills the members that they show. */
  void TakeResults(const ocl::detail::Settings & results) override
  {
    const auto fill = [&](const std::vector<double> & shown, const char * name)
    {
      auto & rates = const_cast<std::vector<double> &>(shown);
      rates.clear();
      for (const ocl::detail::Scalar & rate : results.List(name))
      {
        rates.push_back(rate.As<double>());
      }
    };
    fill(this->GetSensitivity(), "Sensitivity");
    fill(this->GetSpecificity(), "Specificity");
    m_Iterations = results.Number("ElapsedIterations").As<unsigned int>();
  }

private:
  unsigned int m_Iterations = 0;
};
} // namespace ocl_v1
} // namespace itk

#endif
