#include "ItkOptimizers.h"

#include "itkAmoebaOptimizerv4.h"
#include "itkConjugateGradientLineSearchOptimizerv4.h"
#include "itkExhaustiveOptimizerv4.h"
#include "itkLBFGS2Optimizerv4.h"
#include "itkLBFGSBOptimizerv4.h"
#include "itkNormalVariateGenerator.h"
#include "itkOnePlusOneEvolutionaryOptimizerv4.h"
#include "itkPowellOptimizerv4.h"
#include "itkRegularStepGradientDescentOptimizerv4.h"

#include <ctime>

namespace itkcl::python
{
using namespace itk::ocl::detail;

namespace
{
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

itk::ObjectToObjectOptimizerBase::Pointer MakeOptimizer(ItkRegistration & registration,
                                                        const Settings & given,
                                                        const itk::TransformBase::Pointer & transform)
{
  return ItkOptimizers(registration, given, transform).Make();
}
} // namespace itkcl::python
