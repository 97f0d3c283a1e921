#include "ItkRegistration.h"

#include "ItkOptimizers.h"
#include "itkBSplineTransform.h"
#include "itkBSplineTransformParametersAdaptor.h"
#include "itkDisplacementFieldTransformParametersAdaptor.h"
#include "itkGaussianSmoothingOnUpdateDisplacementFieldTransform.h"
#include "itkImageRegistrationMethodv4.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkOpenCLANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLCorrelationImageToImageMetricv4.h"
#include "itkOpenCLMattesMutualInformationImageToImageMetricv4.h"
#include "itkOpenCLMeanSquaresImageToImageMetricv4.h"
#include "itkRegistrationParameterScalesFromIndexShift.h"
#include "itkRegistrationParameterScalesFromJacobian.h"
#include "itkRegistrationParameterScalesFromPhysicalShift.h"

namespace itkcl::python
{
using namespace itk::ocl::detail;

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
    const auto optimizer = MakeOptimizer(registration, m_Given, transform);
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
