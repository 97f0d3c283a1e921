#include "Demons.h"
#include "DenseFilters.h"
#include "itkMultiResolutionPDEDeformableRegistration.h"

namespace test
{
namespace
{
using Fast = itk::OpenCLFastSymmetricForcesDemonsRegistrationFilter<Floats2, Floats2, SliceField>;
using Diffeomorphic = itk::OpenCLDiffeomorphicDemonsRegistrationFilter<Shorts3, Shorts3, Field3>;
using DiffeomorphicOnSlices = itk::OpenCLDiffeomorphicDemonsRegistrationFilter<Floats2, Floats2, SliceField>;

template <typename TFilter>
void ExpectForceSettersWork()
{
  const ParityOptions small = Small(TFilter::ImageDimension);
  for (const char * type : { "Fixed", "WarpedMoving", "MappedMoving" })
  {
    ExpectDemonsParity<TFilter>(
      std::pair(Text("UseGradientType=", type), &MoveToAnotherGrid<typename TFilter::CPUFilterType>), small);
  }
  for (const double length : { 0.0, 0.2, 3.0 })
  {
    ExpectDemonsParity<TFilter>(Text("MaximumUpdateStepLength=", length), small);
  }
}

TEST(FastSymmetricForcesDemons, EqualsItk)
{
  // Along an axis of one pixel, ITK reads past the warped image.
  ExpectDemonsParity<Fast>("", Of().NoAxisUnder(2));
  EXPECT_EQ(ExpectSameRun<Fast>([](auto &) {}), 20U);
  ExpectCommonSettersWork<Fast>();
  ExpectForceSettersWork<Fast>();
}

TEST(DiffeomorphicDemons, EqualsItk)
{
  EXPECT_EQ(ExpectSameRun<Diffeomorphic>([](auto &) {}), 20U);
  EXPECT_EQ(ExpectSameRun<DiffeomorphicOnSlices>([](auto &) {}), 20U);
}

TEST(DiffeomorphicDemons, Setters)
{
  ExpectDemonsParity<Diffeomorphic>("MaximumUpdateStepLength=-1 SmoothUpdateField=true", Small(3));
  ExpectDemonsParity<Diffeomorphic>("UseFirstOrderExp=true", Small(3));
  ExpectCommonSettersWork<Diffeomorphic>();
  ExpectForceSettersWork<Diffeomorphic>();
}

TEST(DiffeomorphicDemons, FourDimensions)
{
  using Series = itk::Image<std::uint8_t, 4>;
  using Filter = itk::OpenCLDiffeomorphicDemonsRegistrationFilter<Series, Series, itk::Image<itk::Vector<float, 4>, 4>>;
  ExpectDemonsParity<Filter>("", Of().On({ { 9, 6, 5, 4 } }));
}

TEST(FastSymmetricForcesDemons, TakesAMovingImageButNoInitialFieldOnAnotherGrid)
{
  const auto filter = Fast::New();
  filter->SetFixedImage(MakeImage<Floats2>({ 9, 8 }));
  filter->SetMovingImage(ToImage<Floats2>(Generate(Awkward({ 5, 6 }, FormatOf<Floats2>()))));
  EXPECT_NO_THROW(filter->Update());
  const auto field = MakeImage<SliceField>({ 9, 8 });
  field->SetSpacing(std::array{ 1.5, 1.5, 1.5 }.data());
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
  const auto context = WithoutDouble();
  const DemonsRun<Base> images(Base::New());
  for (const char * name : { "Demons", "FastSymmetricForcesDemons", "DiffeomorphicDemons" })
  {
    const auto run = [&](itk::OpenCLContext * on)
    {
      const Chain moving(Picture::Of(images.Filter->GetMovingImage()).CastTo(ScalarType::Float), "Cast");
      const Chain chain(Picture::Of(images.Filter->GetFixedImage()),
                        Text(name, " MovingImage=@input NumberOfIterations=20 Type=float"),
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
    const auto pyramid = itk::MultiResolutionPDEDeformableRegistration<Floats2, Floats2, SliceField>::New();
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
  ExpectSamePyramid<itk::OpenCLDemonsRegistrationFilter<Floats2, Floats2, SliceField>>();
  ExpectSamePyramid<Fast>();
  ExpectSamePyramid<DiffeomorphicOnSlices>();
}
} // namespace
} // namespace test
