#ifndef itkOpenCLDemonsFilter_h
#define itkOpenCLDemonsFilter_h

#include "itkLinearInterpolateImageFunction.h"
#include "itkOpenCLDemonsObserver.h"
#include "itkOpenCLDeviceFilter.h"

#include <utility>

namespace itk::ocl::detail
{
/** ITK's demons function, whose getters also know what the device has measured. */
template <typename TFunction>
class ReportingDemonsFunction : public TFunction
{
public:
  using Self = ReportingDemonsFunction;
  using Pointer = SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void Report(double metric, double change) { m_Reported = { metric, change }; }

  double GetMetric() const override { return m_Reported ? m_Reported->first : TFunction::GetMetric(); }

  decltype(std::declval<const TFunction &>().GetRMSChange()) GetRMSChange() const override
  {
    return m_Reported ? std::as_const(m_Reported->second) : TFunction::GetRMSChange();
  }

  /** Only a run on the CPU calls this. */
  void InitializeIteration() override
  {
    m_Reported.reset();
    TFunction::InitializeIteration();
  }

private:
  std::optional<std::pair<double, double>> m_Reported;
};

/** The base of the demons filters. Their operation's first input is the fixed image, while ITK's is the initial field.
 */
template <typename TParent>
class DemonsFilter : public DeviceFilter<TParent>
{
public:
  using FilterBase = DemonsFilter;
  using Superclass = DeviceFilter<TParent>;
  itkOpenCLParametersMacro(MaximumRMSError,
                           SmoothDisplacementField,
                           StandardDeviations,
                           SmoothUpdateField,
                           UpdateFieldStandardDeviations,
                           MaximumError,
                           MaximumKernelWidth,
                           IntensityDifferenceThreshold);

  /** Like GetOutput(), this downloads the field; an observer of IterationEvent gets the field so far. */
  typename TParent::DisplacementFieldType * GetDisplacementField() { return this->GetOutput(); }

protected:
  explicit DemonsFilter(const char * className)
    : Superclass(className)
  {
    this->SetDifferenceFunction(m_Function);
  }

  void Describe(Request & request) const override
  {
    request.OutputType = ComponentTypeOf<typename TParent::DisplacementFieldType::PixelType>();
    request.SetImage("Input", this->GetFixedImage());
    request.SetImage("MovingImage", this->GetMovingImage());
    request.SetImage("InitialDisplacementField", this->GetInitialDisplacementField());
    using Linear = LinearInterpolateImageFunction<typename TParent::MovingImageType, double>;
    if (this->GetDifferenceFunction().GetPointer() != m_Function.GetPointer())
    {
      request.UnsupportedSetting = "a user's difference function";
      return;
    }
    if (!IsExactly<Linear>(m_Function->GetMovingImageInterpolator()))
    {
      request.UnsupportedSetting = "a difference function whose interpolator is not the linear one";
    }
    else if (this->GetManualReinitialization() || this->m_IsInitialized)
    {
      request.UnsupportedSetting = "ManualReinitialization, which continues from the last output";
    }

    // Halt() counts the iterations, so here their number only paces the progress.
    request.Set("NumberOfIterations",
                std::min<IdentifierType>(this->GetNumberOfIterations(), std::numeric_limits<std::uint32_t>::max()));
    this->DescribeListed(request);
    this->DescribeParameters(request);
    request.SetObject(DemonsObserver::Name, const_cast<DemonsFilter *>(this)->MakeObserver());
  }

  /** The moving image may lie on any grid. The operation checks the initial field's. */
  void VerifyInputInformation() const override {}

  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

private:
  using Function = ReportingDemonsFunction<typename TParent::DemonsRegistrationFunctionType>;

  DemonsObserver MakeObserver()
  {
    return { [this](const DemonsProgress & progress) { this->Iterated(progress); },
             [this] { return this->Halt(); },
             [this]
             {
               Request request;
               this->Describe(request);
               if (!request.UnsupportedSetting.empty())
               {
                 itkExceptionMacro(<< "A run on the device cannot change to " << request.UnsupportedSetting << '.');
               }
               return static_cast<const Settings &>(request);
             } };
  }

  void Iterated(const DemonsProgress & progress)
  {
    // The setters would mark the filter as modified.
    this->m_ElapsedIterations = static_cast<IdentifierType>(progress.Elapsed);
    if (progress.Elapsed == 0)
    {
      // Forgets an earlier StopRegistration().
      this->Initialize();
      return;
    }
    if (progress.Metric != DemonsProgress().Metric)
    {
      m_Function->Report(progress.Metric, progress.RMSChange);
    }
    this->m_RMSChange = m_Function->GetRMSChange();

    // The field is downloaded only if an observer asks for its pixels, or could read them unnoticed.
    auto & output = dynamic_cast<Residency &>(*this->GetPrimaryOutput());
    output.Receive(progress.Field, this->GetContext());
    if (output.IsWatched() && this->HasObserver(IterationEvent()))
    {
      output.Fetch();
    }
    this->InvokeEvent(IterationEvent());
    output.Prepare();
  }

  typename Function::Pointer m_Function = Function::New();
};

/** The same for the filters with ITK's ESMDemonsRegistrationFunction. */
template <typename TParent>
class SymmetricDemonsFilter : public DemonsFilter<TParent>
{
public:
  itkOpenCLBaseMacro(SymmetricDemonsFilter, DemonsFilter<TParent>);
  itkOpenCLParametersMacro(MaximumUpdateStepLength);

protected:
  void DescribeParameters(Request & request) const override
  {
    const std::array names{ "Symmetric", "Fixed", "WarpedMoving", "MappedMoving" };
    request.Set("UseGradientType", names.at(static_cast<std::size_t>(this->GetUseGradientType())));
  }
};
} // namespace itk::ocl::detail

#endif
