#ifndef MetricParity_h
#define MetricParity_h

#include "Fixture.h"
#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkImageMaskSpatialObject.h"
#include "itkImageToImageMetricv4.h"
#include "itkOpenCLMetricSampler.h"

namespace test
{
/** Sets each parameter to its present value plus a number between -spread and spread. */
template <typename TPointer>
TPointer Shaken(TPointer transform, double spread)
{
  Random random(7);
  auto parameters = transform->GetParameters();
  for (auto & parameter : parameters)
  {
    parameter += spread * std::uniform_real_distribution<double>(-1, 1)(random);
  }
  transform->SetParametersByValue(parameters);
  return transform;
}

/** Two images on awkward grids that partly overlap, and things to set on a metric of them. */
template <typename TImage, typename TReal = double>
struct MetricScene
{
  static constexpr unsigned int Dimension = TImage::ImageDimension;
  using Metric = itk::ImageToImageMetricv4<TImage, TImage, TImage, TReal>;
  using Change = std::function<void(Metric &)>;

  explicit MetricScene(const std::vector<std::int64_t> & size)
    : Info(Awkward(size, FormatOf<TImage>()))
    , Fixed(ToImage<TImage>(Generate(Info)))
  {
    ImageInfo other = Info;
    other.Largest.Size[0] += 3;
    other.Spacing[0] *= 0.97;
    other.Origin[1] += 0.8;
    Moving = ToImage<TImage>(Generate(other, Values(-50, 400)));
  }

  /** A linear transform about the middle. */
  template <typename TTransform = itk::AffineTransform<TReal, Dimension>>
  auto Linear(double spread = 0.05) const
  {
    const auto transform = TTransform::New();
    typename TTransform::InputPointType centre;
    std::copy_n(MiddleOf(Info).begin(), Dimension, centre.Begin());
    transform->SetCenter(centre);
    return Shaken(transform, spread);
  }

  /** Its domain leaves out some of the fixed image. Unless it is `isAligned`, its axes are not the image's. */
  template <unsigned int VOrder = 3>
  auto Spline(bool isAligned, unsigned int cells = 3) const
  {
    using Transform = itk::BSplineTransform<TReal, Dimension, VOrder>;
    const auto transform = Transform::New();
    typename Transform::OriginType origin;
    typename Transform::PhysicalDimensionsType lengths;
    Fixed->TransformIndexToPhysicalPoint(Fixed->GetLargestPossibleRegion().GetIndex(), origin);
    for (unsigned int axis = 0; axis < Dimension; ++axis)
    {
      lengths[axis] = Info.Spacing[axis] * (static_cast<double>(Info.Largest.Size[axis]) - 1.3);
      origin[axis] = isAligned ? origin[axis] - 0.01 : MiddleOf(Info)[axis] - lengths[axis] / 2;
    }
    auto mesh = Transform::MeshSizeType::Filled(cells);
    mesh[1] = 1;
    transform->SetTransformDomainOrigin(origin);
    transform->SetTransformDomainPhysicalDimensions(lengths);
    transform->SetTransformDomainMeshSize(mesh);
    if (isAligned)
    {
      transform->SetTransformDomainDirection(Fixed->GetDirection());
    }
    transform->SetIdentity();
    return Shaken(transform, 1);
  }

  /** On a grid of its own, and moved in the world. */
  auto NewMask(std::uint64_t seed) const
  {
    ImageInfo info = Info;
    info.Pixel = {};
    info.Spacing[1] *= 1.07;
    const auto mask = itk::ImageMaskSpatialObject<Dimension>::New();
    mask->SetImage(ToImage<itk::Image<unsigned char, Dimension>>(Generate(info, Mask(9, 0.4), seed)));
    mask->SetObjectToParentTransform(this->template Linear<itk::AffineTransform<double, Dimension>>(0.02));
    mask->Update();
    return mask;
  }

  /** Some lie outside the images. */
  auto NewPoints() const
  {
    const auto points = Metric::FixedSampledPointSetType::New();
    Random random(3);
    for (unsigned int i = 0; i < 3000; ++i)
    {
      typename Metric::FixedSampledPointSetType::PointType point;
      for (unsigned int axis = 0; axis < Dimension; ++axis)
      {
        const double length = Info.Spacing[axis] * static_cast<double>(Info.Largest.Size[axis]);
        point[axis] = MiddleOf(Info)[axis] + length * std::uniform_real_distribution<double>(-0.55, 0.55)(random);
      }
      points->SetPoint(i, point);
    }
    return points;
  }

  void SetUp(Metric & metric, const Change & change) const
  {
    metric.SetFixedImage(Fixed);
    metric.SetMovingImage(Moving);
    metric.SetMovingTransform(this->Linear());
    change(metric);
    metric.Initialize();
  }

  static void ExpectAlike(const Metric & ours, const Metric & theirs, double slack = 1)
  {
    typename Metric::MeasureType value = 0;
    typename Metric::MeasureType expectedValue = 0;
    typename Metric::DerivativeType derivative;
    typename Metric::DerivativeType expected;
    ours.GetValueAndDerivative(value, derivative);
    theirs.GetValueAndDerivative(expectedValue, expected);
    EXPECT_EQ(ours.GetNumberOfValidPoints(), theirs.GetNumberOfValidPoints());
    EXPECT_GT(ours.GetNumberOfValidPoints(), 100);
    EXPECT_NEAR(value, expectedValue, slack * 1e-5 * std::abs(expectedValue));
    ASSERT_EQ(derivative.size(), expected.size());
    EXPECT_LE((derivative - expected).two_norm(), slack * 1e-4 * expected.two_norm());
    EXPECT_EQ(ours.GetValue(), value);
    ours.GetDerivative(expected);
    EXPECT_EQ(expected, derivative);
  }

  /** Compares a metric with its CPU parent, in a CPU's and a GPU's kernels unless a context is given. */
  template <typename TMetric>
  void ExpectParity(const char * name,
                    const Change & change,
                    const itk::OpenCLContext::Pointer & only = nullptr,
                    double slack = 1) const
  {
    SCOPED_TRACE(name);
    const auto theirs = TMetric::CPUMetricType::New();
    this->SetUp(*theirs, change);
    for (const auto & context : { only ? only : itk::OpenCLContext::GetDefault(), only ? nullptr : GpuLikeContext() })
    {
      if (context)
      {
        const auto ours = TMetric::New();
        ours->SetContext(context);
        this->SetUp(*ours, change);
        ExpectAlike(*ours, *theirs, slack);
        EXPECT_TRUE(ours->GetRanOnDevice());
      }
    }
  }

  ImageInfo Info;
  typename TImage::Pointer Fixed;
  typename TImage::Pointer Moving;
};
} // namespace test

#endif
