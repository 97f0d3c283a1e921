#ifndef itkOpenCLSyNImageRegistrationMethod_h
#define itkOpenCLSyNImageRegistrationMethod_h

#include "itkANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkMattesMutualInformationImageToImageMetricv4.h"
#include "itkOpenCLClassName.h"
#include "itkOpenCLMetric.h"
#include "itkOpenCLMetricImages.h"
#include "itkOpenCLScopeExit.h"
#include "itkOpenCLSymmetricNormalization.h"
#include "itkSyNImageRegistrationMethod.h"
#include "itkWindowConvergenceMonitoringFunction.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSyNImageRegistrationMethod
 * \brief SyNImageRegistrationMethod on an OpenCL device.
 *
 * Images and fields stay on the device through all levels, and must fit there. The metric only supplies its settings,
 * so it may be ITK's own class: mean squares, correlation, Mattes or neighbourhood correlation. The transforms to the
 * middle are downloaded when their getters are called, and until then they hold device memory.
 *
 * Several metrics, point sets, sampling, and adaptors that do not lead to a level's virtual domain run on the CPU, as
 * does whatever OpenCLMetric leaves there. docs/registration.md states how near the result is to ITK's.
 * \ingroup OpenCLFilters
 */
template <typename TFixedImage,
          typename TMovingImage,
          typename TOutputTransform = DisplacementFieldTransform<double, TFixedImage::ImageDimension>,
          typename TVirtualImage = TFixedImage,
          typename TPointSet = PointSet<unsigned int, TFixedImage::ImageDimension>>
class OpenCLSyNImageRegistrationMethod
  : public SyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>
  , public OpenCLMetric
{
public:
  using Superclass = SyNImageRegistrationMethod<TFixedImage, TMovingImage, TOutputTransform, TVirtualImage, TPointSet>;
  itkOpenCLObjectMacro(OpenCLSyNImageRegistrationMethod);

  TOutputTransform * GetModifiableFixedToMiddleTransform() override { return this->Fetched().m_FixedToMiddleTransform; }
  TOutputTransform * GetModifiableMovingToMiddleTransform() override
  {
    return this->Fetched().m_MovingToMiddleTransform;
  }
  const TOutputTransform * GetFixedToMiddleTransform() const override
  {
    return this->Fetched().m_FixedToMiddleTransform;
  }
  const TOutputTransform * GetMovingToMiddleTransform() const override
  {
    return this->Fetched().m_MovingToMiddleTransform;
  }
#if !defined(ITK_FUTURE_LEGACY_REMOVE)
  TOutputTransform * GetFixedToMiddleTransform() override
  {
    return this->Fetched().m_FixedToMiddleTransform;
  }
  TOutputTransform * GetMovingToMiddleTransform() override
  {
    return this->Fetched().m_MovingToMiddleTransform;
  }
#endif
  void SetFixedToMiddleTransform(TOutputTransform * transform) override
  {
    this->Fetched().Superclass::SetFixedToMiddleTransform(transform);
  }
  void SetMovingToMiddleTransform(TOutputTransform * transform) override
  {
    this->Fetched().Superclass::SetMovingToMiddleTransform(transform);
  }

protected:
  OpenCLSyNImageRegistrationMethod()
    : OpenCLMetric(static_cast<const Object &>(*this))
  {
  }

  void GenerateData() override
  {
    this->Fetched().m_Solver.reset();
    if (!this->TryOnDevice(
          [this]
          {
            if constexpr (ocl::detail::SuitsDeviceMetric<TFixedImage, TMovingImage, TVirtualImage>)
            {
              this->RunLevels();
            }
            else
            {
              ocl::detail::RefuseOnDevice(
                "images that are not real and scalar, or not all of the same 2, 3 or 4 dimensions");
            }
          }))
    {
      Superclass::GenerateData();
    }
  }

  void PrintSelf(std::ostream & stream, Indent indent) const override
  {
    Superclass::PrintSelf(stream, indent);
    this->PrintDeviceState(stream, indent);
  }

private:
  using Solver = ocl::detail::SymmetricNormalization;
  using Real = typename Superclass::RealType;
  using Field = typename Superclass::DisplacementFieldType;
  using ImageMetric = typename Superclass::ImageMetricType;
  static constexpr unsigned int Dimension = TFixedImage::ImageDimension;

  struct MetricAccess : ImageMetric
  {
    static bool HasUsualGradientFilter(const ImageMetric & metric)
    {
      return (metric.*&MetricAccess::m_MovingImageGradientFilter).GetPointer() ==
             (metric.*&MetricAccess::m_DefaultMovingImageGradientFilter).GetPointer();
    }
  };

  void Download(const ocl::detail::WholeImage & field,
                const ocl::detail::WholeImage & inverse,
                TOutputTransform & transform) const
  {
    const auto onHost = [&](const ocl::detail::WholeImage & vectors)
    {
      const auto image = Field::New();
      image->CopyInformation(m_Domain);
      image->SetRegions(m_Domain->GetLargestPossibleRegion());
      image->Allocate();
      m_Solver->Download(vectors, image->GetBufferPointer(), ocl::detail::ScalarTypeOf<Real>());
      return image;
    };
    transform.SetDisplacementField(onHost(field));
    transform.SetInverseDisplacementField(onHost(inverse));
  }

  /** This object, with the transforms to the middle up to date. */
  Self & Fetched() const
  {
    auto & self = const_cast<Self &>(*this);
    if (std::exchange(self.m_IsAheadOfHost, false))
    {
      for (const auto side : { Solver::FixedSide, Solver::MovingSide })
      {
        auto & transform = side == Solver::FixedSide ? self.m_FixedToMiddleTransform : self.m_MovingToMiddleTransform;
        transform = transform ? transform : TOutputTransform::New();
        this->Download(m_Solver->Half(side, false), m_Solver->Half(side, true), *transform);
      }
    }
    return self;
  }

  ocl::detail::MetricSetup DescribeMetric(const ImageMetric & metric, OpenCLContext & context) const
  {
    using namespace ocl::detail;
    const std::string name = ClassName(typeid(metric)).Template;
    const auto is = [&](const std::string & stem)
    {
      return name == "itk::" + stem + "ImageToImageMetricv4" ||
             name == "itk::ocl_v1::OpenCL" + stem + "ImageToImageMetricv4";
    };
    MetricSetup setup;
    if (is("MattesMutualInformation"))
    {
      setup.Kind = MetricKind::Mattes;
      setup.Bins =
        static_cast<
          const MattesMutualInformationImageToImageMetricv4<TFixedImage, TMovingImage, TVirtualImage, Real> &>(metric)
          .GetNumberOfHistogramBins();
    }
    else if (is("ANTSNeighborhoodCorrelation"))
    {
      setup.Kind = MetricKind::LocalCorrelation;
      const auto radius =
        static_cast<
          const ANTSNeighborhoodCorrelationImageToImageMetricv4<TFixedImage, TMovingImage, TVirtualImage, Real> &>(
          metric)
          .GetRadius();
      std::copy_n(radius.begin(), Dimension, setup.Radius.begin());
    }
    else if (is("Correlation"))
    {
      setup.Kind = MetricKind::Correlation;
    }
    else if (!is("MeanSquares"))
    {
      RefuseOnDevice("SyN with the metric " + name);
    }
    const bool hasFilter = metric.GetUseMovingImageGradientFilter();
    if (setup.Bins > MetricEngine::MostBins || metric.GetUseSampledPointSet() ||
        !metric.GetGradientSourceIncludesMoving() ||
        !(hasFilter ? MetricAccess::HasUsualGradientFilter(metric) : HasUsualGradientCalculator(metric)))
    {
      RefuseOnDevice("SyN with a metric that has sampled points, gradients of its own, or over 4096 bins");
    }
    setup.Fixed =
      MetricImageOf(context, *this->GetFixedImage(), metric.GetFixedInterpolator(), metric.GetFixedImageMask());
    setup.Moving =
      MetricImageOf(context, *this->GetMovingImage(), metric.GetMovingInterpolator(), metric.GetMovingImageMask());
    if (!setup.Fixed.TapSamples.IsNull() || !setup.Moving.TapSamples.IsNull() ||
        setup.Fixed.IsNearest != setup.Moving.IsNearest)
    {
      RefuseOnDevice("SyN with interpolators that are not both linear or both nearest");
    }
    setup.Moving.Gradient = hasFilter ? MetricImage::FromImage : MetricImage::ByDifferences;
    setup.Precision =
      DeviceTransform(*IdentityTransform<Real, Dimension>::New()).Precision(Queue(context).Capabilities());
    return setup;
  }

  /** Each level's virtual domain, without pixels. */
  std::vector<typename TVirtualImage::Pointer> Domains()
  {
    using namespace ocl::detail;
    const ImageBase<Dimension> * whole = this->GetCurrentLevelVirtualDomainImage();
    const auto finest = TVirtualImage::New();
    finest->CopyInformation(whole != nullptr ? whole : this->GetFixedImage());
    std::vector<typename TVirtualImage::Pointer> domains;
    for (SizeValueType level = 0; level < this->m_NumberOfLevels; ++level)
    {
      const auto shrink = ShrinkImageFilter<TVirtualImage, TVirtualImage>::New();
      shrink->SetShrinkFactors(this->GetShrinkFactorsPerDimension(level));
      shrink->SetInput(finest);
      shrink->UpdateOutputInformation();
      const auto domain = domains.emplace_back(TVirtualImage::New());
      domain->CopyInformation(shrink->GetOutput());
      domain->SetRegions(domain->GetLargestPossibleRegion());
      const auto & adaptor = this->m_TransformParametersAdaptorsPerLevel[level];
      const bool isNew = level > 0 && GeometryOf(*domain).Largest != GeometryOf(*domains[level - 1]).Largest;
      if (adaptor ? !Solver::IsGrid(adaptor->GetRequiredFixedParameters(), GeometryOf(*domain)) : isNew)
      {
        RefuseOnDevice("SyN without an adaptor that leads to each level's virtual domain");
      }
    }
    return domains;
  }

  void RunLevels()
  {
    using namespace ocl::detail;
    auto * metric = dynamic_cast<ImageMetric *>(this->m_Metric.GetPointer());
    if (metric == nullptr || this->m_MetricSamplingStrategy != Superclass::MetricSamplingStrategyEnum::NONE ||
        this->m_NumberOfIterationsPerLevel.size() < this->m_NumberOfLevels)
    {
      RefuseOnDevice("SyN with several metrics, point sets, sampling, or a level that has no number of iterations");
    }
    const OpenCLContext::Pointer context = this->GetContext();
    const auto domains = this->Domains();
    Solver::Level level{ this->DescribeMetric(*metric, *context), {}, {} };
    const std::array initial{ this->GetFixedInitialTransform(), this->GetMovingInitialTransform() };
    m_Solver = std::make_unique<Solver>(*context, ScalarTypeOf<Real>());
    const ScopeExit ending([&] { m_Solver->End(); });
    for (const auto side : { Solver::FixedSide, Solver::MovingSide })
    {
      level.InitialTransforms[side] = initial[side] ? DeviceTransform(*initial[side]) : DeviceTransform(Dimension);
      if (!level.InitialTransforms[side].UnsupportedSetting().empty())
      {
        RefuseOnDevice(level.InitialTransforms[side].UnsupportedSetting());
      }
      if (this->m_FixedToMiddleTransform && this->m_MovingToMiddleTransform)
      {
        const auto & half =
          side == Solver::FixedSide ? this->m_FixedToMiddleTransform : this->m_MovingToMiddleTransform;
        if (!half->GetDisplacementField() || !half->GetInverseDisplacementField())
        {
          itkExceptionMacro(<< "A transform to the middle that is restored needs its field and its inverse field.");
        }
        m_Solver->Restore(side,
                          WholeImageOf(*context, *half->GetDisplacementField(), ScalarTypeOf<Real>()),
                          WholeImageOf(*context, *half->GetInverseDisplacementField(), ScalarTypeOf<Real>()));
      }
    }
    this->AllocateOutputs();
    for (this->m_CurrentLevel = 0; this->m_CurrentLevel < domains.size(); ++this->m_CurrentLevel)
    {
      this->m_CurrentIteration = 0;
      this->m_CurrentMetricValue = this->m_CurrentConvergenceValue = 0;
      this->m_IsConverged = false;
      this->InvokeEvent(MultiResolutionIterationEvent());
      m_Domain = domains[this->m_CurrentLevel];
      metric->SetVirtualDomainFromImage(m_Domain);
      this->RunLevel(level);
    }
    this->Download(m_Solver->Across(Solver::FixedSide), m_Solver->Across(Solver::MovingSide), *this->m_OutputTransform);
    this->GetTransformOutput()->Set(this->m_OutputTransform);
  }

  void RunLevel(Solver::Level level)
  {
    const double sigma = this->m_SmoothingSigmasPerLevel[this->m_CurrentLevel];
    for (unsigned int axis = 0; axis < Dimension && sigma > 0; ++axis)
    {
      const bool isPhysical = this->m_SmoothingSigmasAreSpecifiedInPhysicalUnits;
      level.Sigmas[Solver::FixedSide].push_back(sigma * (isPhysical ? 1 : this->GetFixedImage()->GetSpacing()[axis]));
      level.Sigmas[Solver::MovingSide].push_back(sigma * (isPhysical ? 1 : this->GetMovingImage()->GetSpacing()[axis]));
    }
    level.Metric.Points = { ocl::detail::GeometryOf(*m_Domain) };
    level.ResamplesImages = this->m_DownsampleImagesForMetricDerivatives;
    m_Solver->Begin(std::move(level));
    m_IsAheadOfHost = true;

    const auto convergence = Function::WindowConvergenceMonitoringFunction<Real>::New();
    convergence->SetWindowSize(this->m_ConvergenceWindowSize);
    while (this->m_CurrentIteration++ < this->m_NumberOfIterationsPerLevel[this->m_CurrentLevel] &&
           !this->m_IsConverged)
    {
      Solver::Rule rule{ this->m_LearningRate,
                         this->GetGaussianSmoothingVarianceForTheUpdateField(),
                         this->GetGaussianSmoothingVarianceForTheTotalField(),
                         this->m_AverageMidPointGradients };
      if (this->m_OptimizerWeights.size() == Dimension)
      {
        std::copy_n(this->m_OptimizerWeights.begin(), Dimension, rule.Weights.begin());
      }
      this->m_CurrentMetricValue = static_cast<Real>(m_Solver->Iterate(rule));
      m_IsAheadOfHost = true;
      convergence->AddEnergyValue(this->m_CurrentMetricValue);
      this->m_CurrentConvergenceValue = convergence->GetConvergenceValue();
      this->m_IsConverged = this->m_CurrentConvergenceValue < this->m_ConvergenceThreshold;
      this->InvokeEvent(IterationEvent());
    }
  }

  std::unique_ptr<Solver> m_Solver;
  typename TVirtualImage::Pointer m_Domain;
  bool m_IsAheadOfHost = false;
};
} // namespace ocl_v1
} // namespace itk

#endif
