#ifndef itkOpenCLDeviceMetric_h
#define itkOpenCLDeviceMetric_h

#include "itkOpenCLMetric.h"
#include "itkOpenCLMetricEngine.h"
#include "itkOpenCLMetricImages.h"

namespace itk::ocl::detail
{
/** Makes one of ITK's v4 image metrics evaluate itself with a MetricEngine. */
template <typename TParent, MetricKind VKind>
class DeviceMetric
  : public TParent
  , public OpenCLMetric
{
public:
  /** ITK's own metric. */
  using CPUMetricType = TParent;
  using typename TParent::DerivativeType;
  using typename TParent::MeasureType;

  void Initialize() override
  {
    m_Engine.reset();
    m_IsOnCpu = false;
    // Not the parent's, which for Mattes's metric goes through both images.
    TParent::Superclass::Initialize();
    this->RunOrFallBack([this] { this->Prepare(); });
  }

  MeasureType GetValue() const override { return this->Evaluated(nullptr) ? this->m_Value : TParent::GetValue(); }

  void GetValueAndDerivative(MeasureType & value, DerivativeType & derivative) const override
  {
    if (this->Evaluated(&derivative))
    {
      value = this->m_Value;
    }
    else
    {
      TParent::GetValueAndDerivative(value, derivative);
    }
  }

protected:
  DeviceMetric()
    : OpenCLMetric(static_cast<const Object &>(*this))
  {
  }

  /** Adds the settings of this kind of metric. */
  virtual void Complete(MetricSetup & /*setup*/, const DeviceTransform & /*fixedTransform*/) {}
  virtual void TakeOutcome(const MetricEngine & /*engine*/, const MetricOutcome & /*outcome*/) {}

  void ComputeFixedImageGradientFilterImage() override
  {
    if (m_IsOnCpu)
    {
      return TParent::ComputeFixedImageGradientFilterImage();
    }
    this->m_FixedImageGradientFilter->SetInput(this->m_FixedImage);
    this->m_FixedImageGradientImage = this->m_FixedImageGradientFilter->GetOutput();
  }

  void ComputeMovingImageGradientFilterImage() const override
  {
    if (m_IsOnCpu)
    {
      return TParent::ComputeMovingImageGradientFilterImage();
    }
    this->m_MovingImageGradientFilter->SetInput(this->m_MovingImage);
    this->m_MovingImageGradientImage = this->m_MovingImageGradientFilter->GetOutput();
  }

  void PrintSelf(std::ostream & stream, Indent indent) const override
  {
    TParent::PrintSelf(stream, indent);
    this->PrintDeviceState(stream, indent);
  }

  template <typename TPointSet>
  MetricPoints PointsOf(const TPointSet * set) const
  {
    if (set == nullptr || set->GetNumberOfPoints() == 0)
    {
      throw OpenCLArgumentError(std::string(this->GetNameOfClass()) + " is to use a sampled point set, but has none.");
    }
    MetricPoints points{ GeometryOf(*this->GetVirtualImage()) };
    points.List.reserve(set->GetNumberOfPoints());
    for (auto point = set->GetPoints()->Begin(); point != set->GetPoints()->End(); ++point)
    {
      std::copy_n(point.Value().Begin(), std::min(Dimension, Axes), points.List.emplace_back().begin());
    }
    return points;
  }

private:
  using FixedImage = typename TParent::FixedImageType;
  using MovingImage = typename TParent::MovingImageType;
  using Real = typename TParent::InternalComputationValueType;
  using Stamp = std::vector<std::pair<const void *, ModifiedTimeType>>;
  static constexpr unsigned int Dimension = FixedImage::ImageDimension;

  static constexpr bool HasDevicePath = SuitsDeviceMetric<FixedImage, MovingImage, typename TParent::VirtualImageType>;

  bool RunOrFallBack(const std::function<void()> & work)
  {
    if (!this->TryOnDevice(work))
    {
      m_Engine.reset();
      m_IsOnCpu = true;
      TParent::Initialize();
    }
    return !m_IsOnCpu;
  }

  /** What the engine was made from. ITK's metrics see a change in most of it without being initialised again. */
  Stamp CurrentStamp() const
  {
    Stamp stamp{ { this->OwnContext(), this->m_UseSampledPointSet },
                 { nullptr, this->m_UseMovingImageGradientFilter },
                 { nullptr, this->GetUseFloatingPointCorrection() } };
    if constexpr (VKind == MetricKind::LocalCorrelation)
    {
      for (const auto radius : this->GetRadius())
      {
        stamp.emplace_back(nullptr, radius);
      }
    }
    for (const Object * object : std::initializer_list<const Object *>{ this->m_FixedImage,
                                                                        this->m_MovingImage,
                                                                        this->m_FixedImageMask,
                                                                        this->m_MovingImageMask,
                                                                        this->m_FixedInterpolator,
                                                                        this->m_MovingInterpolator,
                                                                        this->m_MovingImageGradientCalculator,
                                                                        this->m_VirtualSampledPointSet,
                                                                        this->GetVirtualImage() })
    {
      stamp.emplace_back(object, object != nullptr ? object->GetMTime() : 0);
    }
    return stamp;
  }

  void DescribeGradient(MetricImage & moving) const
  {
    if (!this->m_UseMovingImageGradientFilter)
    {
      if (!HasUsualGradientCalculator(*this))
      {
        RefuseOnDevice("a gradient calculator that differs from the default one");
      }
      moving.Gradient = MetricImage::ByDifferences;
      return;
    }
    moving.Gradient = MetricImage::FromImage;
    if (this->m_MovingImageGradientFilter.GetPointer() == this->m_DefaultMovingImageGradientFilter.GetPointer())
    {
      moving.GradientImage = DefaultGradientOf(*this->GetContext(), moving.Image);
      return;
    }
    TParent::ComputeMovingImageGradientFilterImage();
    const auto & gradient = *this->m_MovingImageGradientImage;
    const MovingImage & image = *this->m_MovingImage;
    if (gradient.GetBufferedRegion() != image.GetBufferedRegion() || gradient.GetOrigin() != image.GetOrigin() ||
        gradient.GetSpacing() != image.GetSpacing() || gradient.GetDirection() != image.GetDirection())
    {
      RefuseOnDevice("a gradient image that is not on the moving image's grid");
    }
    moving.GradientImage = WholeImageOf(*this->GetContext(), gradient, moving.Image.Info.Pixel.Type).Pixels;
  }

  void Prepare()
  {
    if constexpr (HasDevicePath)
    {

      if (!this->GetGradientSourceIncludesMoving())
      {
        RefuseOnDevice("a gradient source without the moving image");
      }
      const OpenCLContext::Pointer context = this->GetContext();
      const DeviceTransform fixedTransform(*this->m_FixedTransform);
      MetricSetup setup;
      setup.Kind = VKind;
      setup.Precision = fixedTransform.Precision(Queue(*context).Capabilities());
      setup.Fixed =
        MetricImageOf(*context, *this->m_FixedImage, this->m_FixedInterpolator.GetPointer(), this->m_FixedImageMask);
      setup.Moving =
        MetricImageOf(*context, *this->m_MovingImage, this->m_MovingInterpolator.GetPointer(), this->m_MovingImageMask);
      this->DescribeGradient(setup.Moving);
      setup.Points = this->m_UseSampledPointSet ? this->PointsOf(this->m_VirtualSampledPointSet.GetPointer())
                                                : MetricPoints{ GeometryOf(*this->GetVirtualImage()) };
      this->Complete(setup, fixedTransform);
      m_Engine = std::make_unique<MetricEngine>(*context, std::move(setup), fixedTransform);
      m_Stamp = this->CurrentStamp();
      m_FixedTransformTime = this->m_FixedTransform->GetMTime();
    }
    else
    {
      RefuseOnDevice("images that are not scalar, or not all of the same 2, 3 or 4 dimensions");
    }
  }

  void Evaluate(DerivativeType * derivative)
  {
    if (!m_Engine || m_Stamp != this->CurrentStamp())
    {
      m_Engine.reset();
      this->Prepare();
    }
    // Some of ITK's transforms change without saying so.
    const DeviceTransform fixedTransform(*this->m_FixedTransform);
    if (m_FixedTransformTime != this->m_FixedTransform->GetMTime() || !m_Engine->HasFixedTransform(fixedTransform))
    {
      m_Engine->SetFixedTransform(fixedTransform);
      m_FixedTransformTime = this->m_FixedTransform->GetMTime();
    }
    const MetricOutcome outcome = m_Engine->Evaluate<Real>(*this->m_MovingTransform, derivative != nullptr);
    this->m_NumberOfValidPoints = outcome.Count;
    this->m_Value = static_cast<MeasureType>(outcome.Value);
    DerivativeType unwanted;
    DerivativeType & result = derivative != nullptr ? *derivative : unwanted;
    result.SetSize(outcome.Derivative.size());
    std::copy(outcome.Derivative.begin(), outcome.Derivative.end(), result.begin());
    this->TakeOutcome(*m_Engine, outcome);
    this->VerifyNumberOfValidPoints(this->m_Value, result);
  }

  /** False if the parent has to do it. */
  bool Evaluated(DerivativeType * derivative) const
  {
    // ITK's evaluation is const, and changes the metric all the same.
    auto & self = const_cast<DeviceMetric &>(*this);
    return !m_IsOnCpu && self.RunOrFallBack([&] { self.Evaluate(derivative); });
  }

  std::unique_ptr<MetricEngine> m_Engine;
  Stamp m_Stamp;
  ModifiedTimeType m_FixedTransformTime = 0;

  /** Also until the first Initialize(), so that ITK's own checks apply. */
  bool m_IsOnCpu = true;
};
} // namespace itk::ocl::detail

#endif
