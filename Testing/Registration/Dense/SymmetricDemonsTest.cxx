#include "Chain.h"
#include "Demons.h"
#include "itkMultiResolutionPDEDeformableRegistration.h"
#include "itkOpenCLDemonsRegistrationFilter.h"
#include "itkOpenCLDiffeomorphicDemonsRegistrationFilter.h"
#include "itkOpenCLFastSymmetricForcesDemonsRegistrationFilter.h"

namespace test
{
namespace
{
using Fast = itk::OpenCLFastSymmetricForcesDemonsRegistrationFilter<Slice, Slice, SliceField>;
using Diffeomorphic = itk::OpenCLDiffeomorphicDemonsRegistrationFilter<Volume16, Volume16, VolumeField>;
using DiffeomorphicOnSlices = itk::OpenCLDiffeomorphicDemonsRegistrationFilter<Slice, Slice, SliceField>;
using Gradient = itk::ESMDemonsRegistrationFunctionEnums::Gradient;

/** Along an axis of one pixel, ITK reads past the warped image. */
ParityOptions NoFlatAxes()
{
  ParityOptions options;
  options.ShortestAxis = 2;
  return options;
}

template <typename TFilter>
void ExpectForceSettersWork()
{
  const ParityOptions small = Small(TFilter::ImageDimension);
  for (const Gradient type : { Gradient::Fixed, Gradient::WarpedMoving, Gradient::MappedMoving })
  {
    ExpectDemonsParity<TFilter>(
      [&](auto & filter, Scene & scene)
      {
        filter.SetUseGradientType(type);
        MoveToAnotherGrid(filter, scene);
      },
      small);
  }
  for (const double length : { 0.0, 0.2, 3.0 })
  {
    ExpectDemonsParity<TFilter>([&](auto & filter, Scene &) { filter.SetMaximumUpdateStepLength(length); }, small);
  }
}

TEST(FastSymmetricForcesDemons, EqualsItk)
{
  ExpectDemonsParity<Fast>([](auto &, Scene &) {}, NoFlatAxes());
  EXPECT_EQ(ExpectSameRun<Fast>([](auto &) {}), 20U);
  ExpectCommonSettersWork<Fast>();
  ExpectForceSettersWork<Fast>();
}

TEST(DiffeomorphicDemons, EqualsItk)
{
  ExpectDemonsParity<Diffeomorphic>([](auto &, Scene &) {}, NoFlatAxes());
  EXPECT_EQ(ExpectSameRun<Diffeomorphic>([](auto &) {}), 20U);
  EXPECT_EQ(ExpectSameRun<DiffeomorphicOnSlices>([](auto &) {}), 20U);
}

TEST(DiffeomorphicDemons, Setters)
{
  ExpectDemonsParity<Diffeomorphic>(
    [](auto & filter, Scene &)
    {
      filter.SetMaximumUpdateStepLength(-1);
      filter.SmoothUpdateFieldOn();
    },
    Small(3));
  ExpectDemonsParity<Diffeomorphic>([](auto & filter, Scene &) { filter.UseFirstOrderExpOn(); }, Small(3));
  ExpectCommonSettersWork<Diffeomorphic>();
  ExpectForceSettersWork<Diffeomorphic>();
}

TEST(DiffeomorphicDemons, FourDimensions)
{
  using Series = itk::Image<std::uint8_t, 4>;
  using Filter = itk::OpenCLDiffeomorphicDemonsRegistrationFilter<Series, Series, itk::Image<itk::Vector<float, 4>, 4>>;
  ExpectDemonsParity<Filter>([](auto &, Scene &) {}, ParityOptions().On({ { 9, 6, 5, 4 } }));
}

TEST(FastSymmetricForcesDemons, TakesAMovingImageButNoInitialFieldOnAnotherGrid)
{
  const auto filter = Fast::New();
  filter->SetFixedImage(MakeImage<Slice>({ 9, 8 }));
  filter->SetMovingImage(ToImage<Slice>(Generate(Awkward({ 5, 6 }, FormatOf<Slice>()))));
  EXPECT_NO_THROW(filter->Update());
  const auto field = MakeImage<SliceField>({ 9, 8 });
  field->SetSpacing(1.5);
  filter->SetInitialDisplacementField(field);
  EXPECT_ERROR(filter->Update(), "another origin, spacing or direction");
}

/** In voxels. */
double RmsDistance(const Picture & a, const Picture & b)
{
  double sum = 0;
  for (std::size_t i = 0; i < a.Scalars(); ++i)
  {
    sum += std::pow(a.At(i).As<double>() - b.At(i).As<double>(), 2);
  }
  const double finest = *std::min_element(a.Info.Spacing.begin(), a.Info.Spacing.begin() + a.Info.Dimension);
  return std::sqrt(sum / static_cast<double>(a.Region.Pixels())) / finest;
}

TEST(EveryDemonsFilter, StaysCloseWithoutFp64)
{
  using Base = Diffeomorphic::CPUFilterType;
  const auto context = NewContext([](Capabilities & can) { can.HasDouble = false; });
  const DemonsRun<Base> images(Base::New());
  for (const char * name : { "Demons", "FastSymmetricForcesDemons", "DiffeomorphicDemons" })
  {
    const auto run = [&](itk::OpenCLContext * on)
    {
      const Chain moving(Picture::Of(images.Filter->GetMovingImage()).CastTo(ScalarType::Float), "Cast");
      const Chain chain(Picture::Of(images.Filter->GetFixedImage()),
                        Text(name, " MovingImage=input NumberOfIterations=20 Type=float"),
                        on);
      chain.Last().SetImage("MovingImage", moving.Input);
      return chain.Result();
    };
    EXPECT_LT(RmsDistance(run(context), run(nullptr)), 0.01) << name;
  }
}

template <typename TFilter>
void ExpectSamePyramid()
{
  const auto run = [](typename TFilter::CPUFilterType * filter)
  {
    DemonsRun<typename TFilter::CPUFilterType> level(filter);
    const auto pyramid = itk::MultiResolutionPDEDeformableRegistration<Slice, Slice, SliceField>::New();
    pyramid->SetFixedImage(filter->GetFixedImage());
    pyramid->SetMovingImage(filter->GetMovingImage());
    pyramid->SetRegistrationFilter(filter);
    Picture field = Result(pyramid);
    EXPECT_EQ(level.Log.size(), 3U * 3 * 10);
    return field;
  };
  const auto filter = TFilter::New();
  const Picture reference = run(TFilter::CPUFilterType::New());
  EXPECT_SAME(run(filter), reference);
  EXPECT_TRUE(filter->GetRanOnDevice());
}

TEST(MultiResolutionDemons, EqualsItk)
{
  ExpectSamePyramid<itk::OpenCLDemonsRegistrationFilter<Slice, Slice, SliceField>>();
  ExpectSamePyramid<Fast>();
  ExpectSamePyramid<DiffeomorphicOnSlices>();
}
} // namespace
} // namespace test
