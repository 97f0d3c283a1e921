#ifndef itkOpenCLDiffusionFilter_h
#define itkOpenCLDiffusionFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLIterationObserver.h"

namespace itk::ocl::detail
{
/** The base of the filters that take explicit time steps of ITK's difference function TFunction. */
template <typename TParent, typename TFunction>
class DiffusionFilter : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(DiffusionFilter, DeviceFilter<TParent>);
  itkOpenCLParametersMacro(NumberOfIterations, TimeStep, UseImageSpacing);

protected:
  void DescribeParameters(Request & request) const override
  {
    request.SetObject(IterationObserverName,
                      IterationObserver([self = const_cast<DiffusionFilter *>(this)](std::int64_t elapsed)
                                        { self->Iterated(elapsed); }));
    if (!IsExactly<TFunction>(this->GetDifferenceFunction().GetPointer()))
    {
      request.UnsupportedSetting = "a user's difference function";
    }
    else if (this->GetManualReinitialization() || this->m_IsInitialized)
    {
      request.UnsupportedSetting = "ManualReinitialization, which continues from the last output";
    }
  }

  virtual void Iterated(std::int64_t elapsed)
  {
    // The setter would mark the filter as modified.
    this->m_ElapsedIterations = static_cast<IdentifierType>(elapsed);
    if (elapsed > 0)
    {
      this->InvokeEvent(IterationEvent());
    }
  }
};

/** The same for the filters whose conductance depends on the image's average gradient. */
template <typename TParent, typename TFunction>
class AnisotropicDiffusionFilter : public DiffusionFilter<TParent, TFunction>
{
public:
  itkOpenCLBaseMacro(AnisotropicDiffusionFilter, DiffusionFilter<TParent, TFunction>);
  itkOpenCLParametersMacro(ConductanceParameter, ConductanceScalingUpdateInterval);

protected:
  void DescribeParameters(Request & request) const override
  {
    DiffusionFilter<TParent, TFunction>::DescribeParameters(request);
    if (this->m_GradientMagnitudeIsFixed)
    {
      request.Set("FixedAverageGradientMagnitude", this->GetFixedAverageGradientMagnitude());
    }
    // ITK never measures the change of these filters, so this test ends either the first iteration or none.
    if (this->GetMaximumRMSError() > this->GetRMSChange() && this->GetNumberOfIterations() > 1)
    {
      request.Set("NumberOfIterations", 1);
    }
  }

  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }
};
} // namespace itk::ocl::detail

#endif
