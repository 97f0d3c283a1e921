#include "ItkRegistration.h"

#include "itkAmoebaOptimizerv4.h"
#include "itkBSplineTransform.h"
#include "itkBSplineTransformParametersAdaptor.h"
#include "itkConjugateGradientLineSearchOptimizerv4.h"
#include "itkDisplacementFieldTransformParametersAdaptor.h"
#include "itkExhaustiveOptimizerv4.h"
#include "itkGaussianSmoothingOnUpdateDisplacementFieldTransform.h"
#include "itkImageRegistrationMethodv4.h"
#include "itkLBFGS2Optimizerv4.h"
#include "itkLBFGSBOptimizerv4.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkNormalVariateGenerator.h"
#include "itkOnePlusOneEvolutionaryOptimizerv4.h"
#include "itkOpenCLANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLCorrelationImageToImageMetricv4.h"
#include "itkOpenCLMattesMutualInformationImageToImageMetricv4.h"
#include "itkOpenCLMeanSquaresImageToImageMetricv4.h"
#include "itkPowellOptimizerv4.h"
#include "itkRegistrationParameterScalesFromIndexShift.h"
#include "itkRegistrationParameterScalesFromJacobian.h"
#include "itkRegistrationParameterScalesFromPhysicalShift.h"
#include "itkRegularStepGradientDescentOptimizerv4.h"

#include <ctime>

namespace itkcl::python
{
using namespace itk::ocl::detail;

namespace
{
template <typename TArray>
TArray ArrayOf(const Settings & given, const std::string & name)
{
  TArray array(given.List(name).size());
  for (unsigned int i = 0; i < array.size(); ++i)
  {
    array[i] = given.Real(name, i);
  }
  return array;
}

template <typename TValue>
std::vector<double> Listed(const TValue & value)
{
  if constexpr (std::is_arithmetic_v<TValue>)
  {
    return { static_cast<double>(value) };
  }
  else
  {
    return { value.begin(), value.end() };
  }
}

/** An optimiser that takes no scales. ITK 5.2 gives it some all the same, and it would warn of that. */
template <typename TOptimizer>
class Unscaled : public TOptimizer
{
public:
  using Self = Unscaled;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void SetScales(const typename TOptimizer::ScalesType & scales) override
  {
    this->m_Scales.SetSize(scales.size());
    this->m_Scales.Fill(1);
    this->m_ScalesAreIdentity = true;
  }

  void StartOptimization(bool doOnlyInitialization) override
  {
    // SimpleITK's ITK 5.4 runs LBFGS2 twice, the second time from where the first ended.
    if (std::is_same_v<TOptimizer, itk::LBFGS2Optimizerv4> && ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR < 3)
    {
      TOptimizer::StartOptimization(doOnlyInitialization);
    }
    TOptimizer::StartOptimization(doOnlyInitialization);
  }
};

/** Tells of each step by a UserEvent. */
struct TellsOfSteps
{
};

/** A descent that acts as in SimpleITK's ITK 5.4. ITK 6 tells of an iteration before its step and not after it, and
 * starts the conjugate gradients of each level from the first learning rate. */
template <typename TOptimizer>
class Descending
  : public TOptimizer
  , public TellsOfSteps
{
public:
  using Self = Descending;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void StartOptimization(bool doOnlyInitialization) override
  {
    this->SetLearningRate(this->GetLearningRate());
    TOptimizer::StartOptimization(doOnlyInitialization);
  }

protected:
  void AdvanceOneStep() override
  {
    TOptimizer::AdvanceOneStep();
    if (!this->m_Stop)
    {
      this->InvokeEvent(itk::UserEvent());
    }
  }
};
} // namespace

/** Makes an optimiser, and tells a registration how to ask it. */
class ItkOptimizers
{
public:
  using Base = itk::ObjectToObjectOptimizerBase;

  ItkOptimizers(ItkRegistration & registration, const Settings & given, const itk::TransformBase::Pointer & transform)
    : m_Registration(registration)
    , m_Given(given)
    , m_Transform(transform)
  {
  }

  Base::Pointer Make()
  {
    using Maker = Base::Pointer (ItkOptimizers::*)();
    const std::map<std::string, Maker> makers{
      { "GradientDescent", &ItkOptimizers::GradientDescent },
      { "GradientDescentLineSearch", &ItkOptimizers::LineSearch<itk::GradientDescentLineSearchOptimizerv4> },
      { "ConjugateGradientLineSearch", &ItkOptimizers::LineSearch<itk::ConjugateGradientLineSearchOptimizerv4> },
      { "RegularStepGradientDescent", &ItkOptimizers::RegularStep },
      { "LBFGSB", &ItkOptimizers::Lbfgsb },
      { "LBFGS2", &ItkOptimizers::Lbfgs2 },
      { "Exhaustive", &ItkOptimizers::Exhaustive },
      { "Amoeba", &ItkOptimizers::Amoeba },
      { "Powell", &ItkOptimizers::Powell },
      { "OnePlusOneEvolutionary", &ItkOptimizers::Evolutionary }
    };
    const Base::Pointer optimizer = (this->*makers.at(m_Given.String("optimizer")))();
    if (!m_Given.List("weights").empty())
    {
      optimizer->SetWeights(ArrayOf<Base::ScalesType>(m_Given, "weights"));
    }
    if (!m_Given.List("scales").empty())
    {
      optimizer->SetScales(ArrayOf<Base::ScalesType>(m_Given, "scales"));
    }
    return optimizer;
  }

private:
  template <typename TGetter>
  void Report(const char * name, const TGetter & getter)
  {
    m_Registration.m_Measures[name] = [getter] { return Listed(getter()); };
  }

  template <typename TOptimizer>
  typename TOptimizer::Pointer New()
  {
    const auto optimizer = TOptimizer::New();
    const Base::Pointer base = optimizer.GetPointer();
    this->Report("MetricValue", [base] { return base->GetValue(); });
    this->Report("OptimizerIteration", [base] { return base->GetCurrentIteration(); });
    this->Report("OptimizerPosition", [base] { return base->GetCurrentPosition(); });
    this->Report("OptimizerScales", [base] { return base->GetScales(); });
    m_Registration.m_StopCondition = [base] { return base->GetStopConditionDescription(); };
    return optimizer;
  }

  template <typename TOptimizer>
  typename TOptimizer::Pointer Descent()
  {
    const auto optimizer = this->New<Descending<TOptimizer>>();
    optimizer->SetLearningRate(m_Given.Real("learningRate"));
    optimizer->SetNumberOfIterations(m_Given.Integer("numberOfIterations"));
    optimizer->SetDoEstimateLearningRateOnce(m_Given.Integer("estimateLearningRate") == 1);
    optimizer->SetDoEstimateLearningRateAtEachIteration(m_Given.Integer("estimateLearningRate") == 2);
    optimizer->SetMaximumStepSizeInPhysicalUnits(m_Given.Real("maximumStepSizeInPhysicalUnits"));
    if (m_Given.Has("convergenceWindowSize"))
    {
      optimizer->SetMinimumConvergenceValue(m_Given.Real("convergenceMinimumValue"));
      optimizer->SetConvergenceWindowSize(m_Given.Integer("convergenceWindowSize"));
    }
    this->Report("OptimizerLearningRate", [optimizer] { return optimizer->GetLearningRate(); });
    this->Report("OptimizerConvergenceValue", [optimizer] { return optimizer->GetConvergenceValue(); });
    m_Registration.m_Stop = [optimizer] { optimizer->StopOptimization(); };
    return optimizer;
  }

  Base::Pointer GradientDescent() { return this->Descent<itk::GradientDescentOptimizerv4>(); }

  template <typename TOptimizer>
  Base::Pointer LineSearch()
  {
    const auto optimizer = this->Descent<TOptimizer>();
    optimizer->SetLowerLimit(m_Given.Real("lineSearchLowerLimit"));
    optimizer->SetUpperLimit(m_Given.Real("lineSearchUpperLimit"));
    optimizer->SetEpsilon(m_Given.Real("lineSearchEpsilon"));
    optimizer->SetMaximumLineSearchIterations(m_Given.Integer("lineSearchMaximumIterations"));
    return optimizer;
  }

  Base::Pointer RegularStep()
  {
    const auto optimizer = this->Descent<itk::RegularStepGradientDescentOptimizerv4<double>>();
    optimizer->SetMinimumStepLength(m_Given.Real("minStep"));
    optimizer->SetRelaxationFactor(m_Given.Real("relaxationFactor"));
    optimizer->SetGradientMagnitudeTolerance(m_Given.Real("gradientMagnitudeTolerance"));
    return optimizer;
  }

  Base::Pointer Lbfgsb()
  {
    using Lbfgs = itk::LBFGSBOptimizerv4;
    const auto optimizer = this->New<Unscaled<Lbfgs>>();
    optimizer->SetGradientConvergenceTolerance(m_Given.Real("gradientConvergenceTolerance"));
    optimizer->SetNumberOfIterations(m_Given.Integer("numberOfIterations"));
    optimizer->SetMaximumNumberOfCorrections(m_Given.Integer("maximumNumberOfCorrections"));
    optimizer->SetMaximumNumberOfFunctionEvaluations(m_Given.Integer("maximumNumberOfFunctionEvaluations"));
    optimizer->SetCostFunctionConvergenceFactor(m_Given.Real("costFunctionConvergenceFactor"));
    optimizer->SetTrace(m_Given.Flag("trace"));
    const auto filled = [&](auto array, auto value)
    {
      array.SetSize(m_Transform->GetNumberOfParameters());
      array.Fill(value);
      return array;
    };
    const bool hasLower = m_Given.Real("lowerBound") != std::numeric_limits<double>::min();
    const bool hasUpper = m_Given.Real("upperBound") != std::numeric_limits<double>::max();
    optimizer->SetBoundSelection(filled(Lbfgs::BoundSelectionType(),
                                        hasLower   ? hasUpper ? Lbfgs::BOTHBOUNDED : Lbfgs::LOWERBOUNDED
                                        : hasUpper ? Lbfgs::UPPERBOUNDED
                                                   : Lbfgs::UNBOUNDED));
    optimizer->SetLowerBound(filled(Lbfgs::BoundValueType(), m_Given.Real("lowerBound")));
    optimizer->SetUpperBound(filled(Lbfgs::BoundValueType(), m_Given.Real("upperBound")));
    return optimizer;
  }

  Base::Pointer Lbfgs2()
  {
    const auto optimizer = this->New<Unscaled<itk::LBFGS2Optimizerv4>>();
    optimizer->SetSolutionAccuracy(m_Given.Real("solutionAccuracy"));
    optimizer->SetNumberOfIterations(m_Given.Integer("numberOfIterations"));
    optimizer->SetHessianApproximationAccuracy(m_Given.Integer("hessianApproximateAccuracy"));
    optimizer->SetDeltaConvergenceDistance(m_Given.Integer("deltaConvergenceDistance"));
    optimizer->SetDeltaConvergenceTolerance(m_Given.Real("deltaConvergenceTolerance"));
    optimizer->SetMaximumLineSearchEvaluations(m_Given.Integer("lineSearchMaximumEvaluations"));
    optimizer->SetMinimumLineSearchStep(m_Given.Real("lineSearchMinimumStep"));
    optimizer->SetMaximumLineSearchStep(m_Given.Real("lineSearchMaximumStep"));
    optimizer->SetLineSearchAccuracy(m_Given.Real("lineSearchAccuracy"));
    return optimizer;
  }

  Base::Pointer Exhaustive()
  {
    using Walk = itk::ExhaustiveOptimizerv4<double>;
    const auto optimizer = this->New<Walk>();
    optimizer->SetStepLength(m_Given.Real("stepLength"));
    optimizer->SetNumberOfSteps(ArrayOf<Walk::StepsType>(m_Given, "numberOfSteps"));
    this->Report("MetricValue", [optimizer] { return optimizer->GetCurrentValue(); });
    m_Registration.m_Stop = [optimizer] { optimizer->StopWalking(); };
    m_Registration.m_Finish = [optimizer, transform = m_Transform, &measures = m_Registration.m_Measures]
    {
      transform->SetParametersByValue(optimizer->GetMinimumMetricValuePosition());
      measures["MetricValue"] = [optimizer] { return Listed(optimizer->GetMinimumMetricValue()); };
    };
    return optimizer;
  }

  Base::Pointer Amoeba()
  {
    const auto optimizer = this->New<itk::AmoebaOptimizerv4>();
    Base::ParametersType delta(m_Transform->GetNumberOfParameters());
    delta.Fill(m_Given.Real("simplexDelta"));
    optimizer->SetInitialSimplexDelta(delta);
    optimizer->SetNumberOfIterations(m_Given.Integer("numberOfIterations"));
    optimizer->SetParametersConvergenceTolerance(m_Given.Real("parametersConvergenceTolerance"));
    optimizer->SetFunctionConvergenceTolerance(m_Given.Real("functionConvergenceTolerance"));
    optimizer->SetOptimizeWithRestarts(m_Given.Flag("withRestarts"));
    return optimizer;
  }

  Base::Pointer Powell()
  {
    const auto optimizer = this->New<itk::PowellOptimizerv4<double>>();
    optimizer->SetMaximumIteration(m_Given.Integer("numberOfIterations"));
    optimizer->SetMaximumLineIteration(m_Given.Integer("maximumLineIterations"));
    optimizer->SetStepLength(m_Given.Real("stepLength"));
    optimizer->SetStepTolerance(m_Given.Real("stepTolerance"));
    optimizer->SetValueTolerance(m_Given.Real("valueTolerance"));
    return optimizer;
  }

  Base::Pointer Evolutionary()
  {
    const auto optimizer = this->New<itk::OnePlusOneEvolutionaryOptimizerv4<double>>();
    optimizer->SetMaximumIteration(m_Given.Integer("numberOfIterations"));
    optimizer->SetEpsilon(m_Given.Real("epsilon"));
    optimizer->Initialize(m_Given.Real("initialRadius"), m_Given.Real("growthFactor"), m_Given.Real("shrinkFactor"));
    const auto generator = itk::Statistics::NormalVariateGenerator::New();
    generator->Initialize(static_cast<int>(m_Given.Flag("seed") ? m_Given.Integer("seed") : std::time(nullptr)));
    optimizer->SetNormalVariateGenerator(generator);
    this->Report("OptimizerConvergenceValue", [optimizer] { return optimizer->GetFrobeniusNorm(); });
    m_Registration.m_Stop = [optimizer] { optimizer->StopOptimization(); };
    return optimizer;
  }

  ItkRegistration & m_Registration;
  const Settings & m_Given;
  itk::TransformBase::Pointer m_Transform;
};

/** The part that depends on the dimension. */
template <unsigned int VDimension>
class ItkRegistrationIn
{
public:
  ItkRegistrationIn(const ItkRegistration::Task & task, Evaluator & evaluator)
    : m_Task(task)
    , m_Given(task.Settings)
    , m_Evaluator(evaluator)
    , m_Fixed(Wrapped<float>(task.Images.at("fixed")))
    , m_Moving(Wrapped<float>(task.Images.at("moving")))
    , m_Metric(this->NewMetric())
  {
    m_Metric->SetUseFixedImageGradientFilter(m_Given.Flag("useFixedGradient"));
    m_Metric->SetUseMovingImageGradientFilter(m_Given.Flag("useMovingGradient"));
    m_Metric->SetFixedInterpolator(this->NewInterpolator());
    m_Metric->SetMovingInterpolator(this->NewInterpolator());
    m_Metric->SetFixedImageMask(this->Mask("fixedMask"));
    m_Metric->SetMovingImageMask(this->Mask("movingMask"));
    if (const auto domain = task.Images.find("virtual"); domain != task.Images.end())
    {
      m_Metric->SetVirtualDomainFromImage(Wrapped<float>(domain->second));
    }
  }

  double MetricEvaluate()
  {
    const auto moving = itk::CompositeTransform<double, VDimension>::New();
    if (Transform * const first = this->TransformNamed("movingInitial"))
    {
      moving->AddTransform(first);
    }
    moving->AddTransform(this->TransformNamed("initial"));
    if (Transform * const fixed = this->TransformNamed("fixedInitial"))
    {
      m_Metric->SetFixedTransform(fixed);
    }
    m_Metric->SetMovingTransform(moving);
    m_Metric->SetFixedImage(m_Fixed);
    m_Metric->SetMovingImage(m_Moving);
    m_Metric->Initialize();
    return m_Metric->GetValue();
  }

  void Execute(ItkRegistration & registration, const ItkRegistration::Observer & observer)
  {
    Transform * const transform = this->TransformNamed("initial");
    const auto optimizer = ItkOptimizers(registration, m_Given, transform).Make();
    this->EstimateScales(*optimizer);
    const typename Method::Pointer method = new Method(*this);
    method->UnRegister();
    method->SetFixedImage(m_Fixed);
    method->SetMovingImage(m_Moving);
    method->SetMetric(m_Metric);
    method->SetOptimizer(optimizer);
    method->SetInitialTransform(transform);
    method->InPlaceOn();
    if (Transform * const moving = this->TransformNamed("movingInitial"))
    {
      method->SetMovingInitialTransform(moving);
    }
    if (Transform * const fixed = this->TransformNamed("fixedInitial"))
    {
      method->SetFixedInitialTransform(fixed);
    }
    this->SetLevels(*method);
    if (auto * field = dynamic_cast<SmoothedField *>(transform))
    {
      field->SetGaussianSmoothingVarianceForTheUpdateField(m_Given.Real("fieldVariances", 0));
      field->SetGaussianSmoothingVarianceForTheTotalField(m_Given.Real("fieldVariances", 1));
    }

    registration.m_Measures["CurrentLevel"] = [method] { return Listed(method->GetCurrentLevel()); };
    registration.m_Measures["MetricNumberOfValidPoints"] = [metric = m_Metric]
    { return Listed(metric->GetNumberOfValidPoints()); };
    const auto iterated = [&](const itk::EventObject &) { observer("IterationEvent"); };
    dynamic_cast<TellsOfSteps *>(optimizer.GetPointer()) != nullptr
      ? optimizer->AddObserver(itk::UserEvent(), iterated)
      : optimizer->AddObserver(itk::IterationEvent(), iterated);
    const auto pass = [&](const itk::EventObject & event) { observer(event.GetEventName()); };
    method->AddObserver(itk::StartEvent(), pass);
    method->AddObserver(itk::ProgressEvent(), pass);
    method->AddObserver(itk::MultiResolutionIterationEvent(), pass);
    method->AddObserver(itk::EndEvent(), pass);
    method->Update();
    registration.m_Finish();
  }

private:
  using Image = itk::Image<float, VDimension>;
  using Metric = itk::ImageToImageMetricv4<Image, Image>;
  using Transform = itk::Transform<double, VDimension, VDimension>;
  using SmoothedField = itk::GaussianSmoothingOnUpdateDisplacementFieldTransform<double, VDimension>;

  /** ITK's method, with the images of each level smoothed on the device. */
  class Method : public itk::ImageRegistrationMethodv4<Image, Image>
  {
  public:
    using Pointer = itk::SmartPointer<Method>;

    explicit Method(const ItkRegistrationIn & owner)
      : m_Owner(owner)
    {
    }

  protected:
    void InitializeRegistrationAtEachLevel(const itk::SizeValueType level) override
    {
      itk::ImageRegistrationMethodv4<Image, Image>::InitializeRegistrationAtEachLevel(level);
      if (const double sigma = m_Owner.m_Given.Real("smoothingSigmas", level); sigma > 0)
      {
        m_Owner.m_Metric->SetFixedImage(m_Owner.Smoothed("fixed", sigma));
        m_Owner.m_Metric->SetMovingImage(m_Owner.Smoothed("moving", sigma));
      }
    }

  private:
    const ItkRegistrationIn & m_Owner;
  };

  /** An image on the input's own memory, if it has any. */
  template <typename TPixel>
  static typename itk::Image<TPixel, VDimension>::Pointer Wrapped(const ItkRegistration::Input & input)
  {
    const auto image = itk::Image<TPixel, VDimension>::New();
    auto direction = image->GetDirection();
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      std::copy_n(input.Info.Direction[row].begin(), VDimension, direction[row]);
    }
    image->SetRegions(input.Info.Largest.ToRegion<VDimension>());
    image->SetSpacing(input.Info.Spacing.data());
    image->SetOrigin(input.Info.Origin.data());
    image->SetDirection(direction);
    if (auto * pixels = static_cast<TPixel *>(input.Pixels.Data.get()))
    {
      image->GetPixelContainer()->SetImportPointer(pixels, input.Info.Largest.Pixels(), false);
    }
    return image;
  }

  typename Image::Pointer Smoothed(const char * name, double sigma) const
  {
    const auto & [info, pixels] = m_Task.Images.at(name);
    std::vector<double> sigmas;
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      sigmas.push_back(m_Given.Flag("sigmasArePhysical") ? sigma : sigma * info.Spacing[axis]);
    }
    const auto image = Wrapped<float>({ info, {} });
    image->Allocate();
    const Settings settings = Settings().Set("Sigma", sigmas).Set(PrefersDouble, true);
    m_Evaluator.ToHost(
      ApplyStep(m_Evaluator, "SmoothingRecursiveGaussian", { Node::Own(info, pixels) }, ScalarType::Float, settings),
      { std::shared_ptr<void>(std::shared_ptr<void>(), image->GetBufferPointer()), info.Pixel, info.Largest });
    return image;
  }

  /** Null if it is not given. */
  Transform * TransformNamed(const char * name) const
  {
    const auto found = m_Task.Transforms.find(name);
    return found == m_Task.Transforms.end() ? nullptr : &dynamic_cast<Transform &>(*found->second);
  }

  typename itk::ImageMaskSpatialObject<VDimension>::Pointer Mask(const char * name) const
  {
    const auto found = m_Task.Images.find(name);
    if (found == m_Task.Images.end())
    {
      return nullptr;
    }
    const auto mask = itk::ImageMaskSpatialObject<VDimension>::New();
    mask->SetImage(Wrapped<unsigned char>(found->second));
    return mask;
  }

  template <typename TMetric>
  typename TMetric::Pointer OnDevice() const
  {
    const auto metric = TMetric::New();
    metric->SetContext(&m_Evaluator.Context());
    return metric;
  }

  typename Metric::Pointer NewMetric() const
  {
    const std::string & name = m_Given.String("metric");
    if (name == "MeanSquares")
    {
      return this->OnDevice<itk::OpenCLMeanSquaresImageToImageMetricv4<Image, Image>>();
    }
    if (name == "Correlation")
    {
      return this->OnDevice<itk::OpenCLCorrelationImageToImageMetricv4<Image, Image>>();
    }
    if (name == "MattesMutualInformation")
    {
      const auto metric = this->OnDevice<itk::OpenCLMattesMutualInformationImageToImageMetricv4<Image, Image>>();
      metric->SetNumberOfHistogramBins(m_Given.Integer("numberOfHistogramBins"));
      return metric;
    }
    const auto metric = this->OnDevice<itk::OpenCLANTSNeighborhoodCorrelationImageToImageMetricv4<Image, Image>>();
    metric->SetRadius(Image::SizeType::Filled(m_Given.Integer("radius")));
    return metric;
  }

  typename itk::InterpolateImageFunction<Image, double>::Pointer NewInterpolator() const
  {
    const std::string & name = m_Given.String("interpolator");
    if (name == "nearest")
    {
      return itk::NearestNeighborInterpolateImageFunction<Image, double>::New();
    }
    if (name == "linear")
    {
      return itk::LinearInterpolateImageFunction<Image, double>::New();
    }
    const auto spline = itk::BSplineInterpolateImageFunction<Image, double>::New();
    spline->SetSplineOrder(m_Given.Integer("spline_order"));
    return spline;
  }

  void EstimateScales(itk::ObjectToObjectOptimizerBase & optimizer) const
  {
    const auto use = [&](const auto & estimator)
    {
      estimator->SetCentralRegionRadius(m_Given.Integer("centralRegionRadius"));
      estimator->SetMetric(m_Metric);
      optimizer.SetScalesEstimator(estimator);
      return estimator;
    };
    const std::string & name = m_Given.String("estimator");
    if (name == "Jacobian")
    {
      use(itk::RegistrationParameterScalesFromJacobian<Metric>::New());
    }
    else if (name == "IndexShift")
    {
      use(itk::RegistrationParameterScalesFromIndexShift<Metric>::New())
        ->SetSmallParameterVariation(m_Given.Real("smallParameterVariation"));
    }
    else if (name == "PhysicalShift")
    {
      use(itk::RegistrationParameterScalesFromPhysicalShift<Metric>::New())
        ->SetSmallParameterVariation(m_Given.Real("smallParameterVariation"));
    }
  }

  void SetLevels(Method & method) const
  {
    const std::size_t levels = m_Given.List("shrinkFactors").size();
    method.SetNumberOfLevels(levels);
    method.SetShrinkFactorsPerLevel(ArrayOf<typename Method::ShrinkFactorsArrayType>(m_Given, "shrinkFactors"));
    auto sigmas = method.GetSmoothingSigmasPerLevel();
    sigmas.Fill(0);
    method.SetSmoothingSigmasPerLevel(sigmas);
    method.SetMetricSamplingStrategy(
      static_cast<typename Method::MetricSamplingStrategyEnum>(m_Given.Integer("strategy")));
    method.SetMetricSamplingPercentagePerLevel(
      ArrayOf<typename Method::MetricSamplingPercentageArrayType>(m_Given, "percentage"));
    if (m_Given.Flag("samplingSeed"))
    {
      method.MetricSamplingReinitializeSeed(static_cast<int>(m_Given.Integer("samplingSeed")));
    }
    else
    {
      method.MetricSamplingReinitializeSeed();
    }
    typename Method::TransformParametersAdaptorsContainerType adaptors;
    for (std::size_t level = 0; level < levels; ++level)
    {
      adaptors.push_back(this->Adaptor(level));
    }
    method.SetTransformParametersAdaptorsPerLevel(adaptors);
  }

  /** What fits a B-spline or a field to a level. */
  typename Method::TransformParametersAdaptorPointer Adaptor(std::size_t level) const
  {
    const auto shrunk = [&](const itk::ImageBase<VDimension> * whole)
    {
      const auto grid = Image::New();
      grid->CopyInformation(whole);
      const auto shrink = itk::ShrinkImageFilter<Image, Image>::New();
      shrink->SetInput(grid);
      shrink->SetShrinkFactors(m_Given.Integer("shrinkFactors", level));
      shrink->UpdateOutputInformation();
      return typename Image::Pointer(shrink->GetOutput());
    };
    using Field = itk::DisplacementFieldTransform<double, VDimension>;
    if (const auto * field = dynamic_cast<const Field *>(this->TransformNamed("initial")))
    {
      const auto grid = shrunk(field->GetDisplacementField());
      const auto adaptor = itk::DisplacementFieldTransformParametersAdaptor<Field>::New();
      adaptor->SetRequiredSize(grid->GetLargestPossibleRegion().GetSize());
      adaptor->SetRequiredSpacing(grid->GetSpacing());
      adaptor->SetRequiredOrigin(grid->GetOrigin());
      adaptor->SetRequiredDirection(grid->GetDirection());
      return adaptor;
    }
    using Spline = itk::BSplineTransform<double, VDimension, 3>;
    auto * spline = dynamic_cast<Spline *>(this->TransformNamed("initial"));
    const auto factor = level < m_Given.List("scaleFactors").size() ? m_Given.Integer("scaleFactors", level) : 0;
    if (spline == nullptr || factor == 0)
    {
      return nullptr;
    }
    auto mesh = spline->GetTransformDomainMeshSize();
    typename Spline::PhysicalDimensionsType lengths;
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      mesh[axis] *= factor;
      lengths[axis] =
        m_Fixed->GetSpacing()[axis] * static_cast<double>(m_Fixed->GetLargestPossibleRegion().GetSize(axis) - 1);
    }
    const auto grid = shrunk(m_Fixed);
    const auto adaptor = itk::BSplineTransformParametersAdaptor<Spline>::New();
    adaptor->SetTransform(spline);
    adaptor->SetRequiredTransformDomainMeshSize(mesh);
    adaptor->SetRequiredTransformDomainOrigin(grid->GetOrigin());
    adaptor->SetRequiredTransformDomainDirection(grid->GetDirection());
    adaptor->SetRequiredTransformDomainPhysicalDimensions(lengths);
    return adaptor;
  }

  const ItkRegistration::Task & m_Task;
  const Settings & m_Given;
  Evaluator & m_Evaluator;
  const typename Image::Pointer m_Fixed;
  const typename Image::Pointer m_Moving;
  const typename Metric::Pointer m_Metric;
};

void ItkRegistration::Execute(const Task & task, Evaluator & evaluator, const Observer & observer)
{
  task.Images.at("fixed").Info.Dimension == 2 ? ItkRegistrationIn<2>(task, evaluator).Execute(*this, observer)
                                              : ItkRegistrationIn<3>(task, evaluator).Execute(*this, observer);
}

double ItkRegistration::MetricEvaluate(const Task & task, Evaluator & evaluator)
{
  return task.Images.at("fixed").Info.Dimension == 2 ? ItkRegistrationIn<2>(task, evaluator).MetricEvaluate()
                                                     : ItkRegistrationIn<3>(task, evaluator).MetricEvaluate();
}

std::vector<double> ItkRegistration::Measure(const std::string & name) const
{
  const auto found = m_Measures.find(name);
  return found != m_Measures.end() ? found->second() : std::vector<double>();
}

bool ItkRegistration::Stop() const
{
  if (m_Stop)
  {
    m_Stop();
  }
  return m_Stop != nullptr;
}
} // namespace itkcl::python
