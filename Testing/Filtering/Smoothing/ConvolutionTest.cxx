#include "SmoothingFilters.h"
#include "itkLaplacianOperator.h"

namespace test
{
namespace
{
using FloatOperator = itk::OpenCLNeighborhoodOperatorImageFilter<Floats3, Floats3, double>;
using ByteOperator = itk::OpenCLNeighborhoodOperatorImageFilter<Bytes2, Bytes2, double>;
using FloatConvolution = itk::OpenCLConvolutionImageFilter<Floats3>;

/** Unequal weights that add up to a little under 1. */
template <unsigned int VDimension>
auto Ramp(const itk::Size<VDimension> & radius)
{
  itk::Neighborhood<double, VDimension> weights;
  weights.SetRadius(radius);
  for (unsigned int i = 0; i < weights.Size(); ++i)
  {
    weights[i] = 2 * (i + 0.4) / std::pow(weights.Size(), 2);
  }
  return [weights](auto & filter) { filter.SetOperator(weights); };
}

auto Kernel(const Size & size, const Content & content, const std::string & words = {})
{
  const Picture kernel = Generate(Awkward(size, { ScalarType::Float }), content, 5);
  return std::pair([kernel](auto & filter) { filter.SetKernelImage(ToImage<Floats3>(kernel)); }, words);
}

TEST(NeighborhoodOperator, KeepsSmallDifferencesOfLargeValues)
{
  itk::LaplacianOperator<double, 3> laplacian;
  laplacian.SetDerivativeScalings(std::array{ 0.3, 0.7, 1.1 }.data());
  laplacian.CreateOperator();
  ExpectParity<FloatOperator>([&](auto & filter) { filter.SetOperator(laplacian); }, Values(10000, 10001));
}

TEST(NeighborhoodOperator, IntegersEqualITK)
{
  ExpectParity<ByteOperator>(Ramp<2>({ { 2, 1 } }), Values(0, 255));
}

TEST(NeighborhoodOperator, TakesOperatorsWiderThanTheImage)
{
  ExpectParity<ByteOperator>(Ramp<2>({ { 300, 4 } }), Of(Values(0, 255)).On({ { 37, 9 }, { 7, 5 }, { 1, 9 } }));
}

TEST(NeighborhoodOperator, WeighsEachComponent)
{
  ExpectParity<itk::OpenCLNeighborhoodOperatorImageFilter<Pairs2, Pairs2, double>>(Ramp<2>({ { 1, 1 } }));
}

TEST(NeighborhoodOperator, TakesAConstantBorderAndLeavesAUsersToTheCPU)
{
  itk::ConstantBoundaryCondition<Floats3> constant;
  constant.SetConstant(-700);
  struct : itk::ZeroFluxNeumannBoundaryCondition<Floats3>
  {
  } own;
  const auto with = [](auto & border)
  { return [&border](auto & filter) { filter.OverrideBoundaryCondition(&border); }; };
  ExpectParity<FloatOperator>(std::pair(Ramp<3>({ { 1, 1, 2 } }), with(constant)));
  EXPECT_ERROR(Twins<FloatOperator>(Sample({ 4, 4, 4 }), with(own)).Ours(), "boundary condition");
}

TEST(Convolution, EqualsITKWithOddAndEvenKernels)
{
  ExpectParity<FloatConvolution>(Kernel({ 3, 2, 3 }, Values(0, 3), "Normalize=true"));
  ExpectParity<FloatConvolution>(Kernel({ 4, 1, 2 }, Values(-3, 3)));
}

/** The launches of the FFT's kernels in a convolution with a large kernel, which must equal ITK's sums. */
template <typename TImage>
std::ptrdiff_t TransformsFor(const Picture & image,
                             const Picture & kernel,
                             const std::string & words = {},
                             std::uint64_t budget = 0)
{
  const auto context = itk::OpenCLContext::GetDefault();
  context->SetProfiling(true);
  context->SetMemoryBudget(budget);
  const ScopeExit restore(
    [&]
    {
      context->SetProfiling(false);
      context->SetMemoryBudget(0);
    });
  const auto setup = [&](auto & filter) { filter.SetKernelImage(ToImage<TImage>(kernel)); };
  const bool isReal = std::is_floating_point_v<typename TImage::PixelType>;
  Twins<itk::OpenCLConvolutionImageFilter<TImage>>(image, std::pair(setup, words))
    .ExpectSame(isReal ? Tolerance{ 1e-5 } : Tolerance());
  const std::vector<itk::OpenCLEvent> events = context->TakeEvents();
  return std::count_if(
    events.begin(), events.end(), [](const itk::OpenCLEvent & event) { return event.GetKernelName() == "multiply"; });
}

TEST(Convolution, TakesTheFftForALargeKernel)
{
  const Picture image = Generate(Awkward({ 45, 38, 20 }, { ScalarType::Float }));
  EXPECT_EQ(TransformsFor<Floats3>(image, Sample({ 11, 10, 7 }, { ScalarType::Float }, Values(0, 3))), 1);
  EXPECT_EQ(TransformsFor<Floats3>(image, Sample({ 23, 25, 1 }, { ScalarType::Float }, Values(0, 3)), "Normalize=true"),
            1);
  EXPECT_GT(TransformsFor<Floats3>(image, Sample({ 11, 10, 7 }, { ScalarType::Float }, Values(0, 3)), "", 1 << 20), 1);
}

TEST(Convolution, RepeatsInDoubleWhatFloatsWouldCancel)
{
  Picture slope(Plain({ 11, 11, 7 }, { ScalarType::Float }));
  slope = slope.With({ { 3, 1 }, { 800, -1 } });
  EXPECT_EQ(TransformsFor<Floats3>(Sample({ 45, 38, 20 }, { ScalarType::Float }, Values(10000, 10001)), slope), 2);
}

TEST(Convolution, SpreadsWhatIsNotFiniteOnlyAsFarAsItsKernel)
{
  const Picture image = Sample({ 45, 38, 20 }, { ScalarType::Float })
                          .With({ { 10, NAN }, { 20000, INFINITY }, { 20006, -INFINITY }, { 30030, INFINITY } });
  EXPECT_EQ(TransformsFor<Floats3>(image, Sample({ 11, 10, 7 }, { ScalarType::Float }, Values(-1, 9))), 3);
}

TEST(Convolution, TruncatesAsITKDoesAfterTheFft)
{
  const Picture kernel = Sample({ 11, 10, 7 }, { ScalarType::Int16 }, Values(0, 3));
  for (const Content & content : { Values(-20, 20), Mask(17, 0.05), Values(7, 7) })
  {
    EXPECT_EQ(TransformsFor<Shorts3>(Sample({ 45, 38, 20 }, { ScalarType::Int16 }, content), kernel, "Normalize=true"),
              1);
    EXPECT_EQ(TransformsFor<Shorts3>(Sample({ 45, 38, 20 }, { ScalarType::Int16 }, content), kernel), 1);
  }
}

TEST(Convolution, GivesTheValidRegionEvenIfItIsEmpty)
{
  const auto valid = Kernel({ 2, 3, 4 }, Values(0, 3), "OutputRegionMode=Valid");
  ExpectParity<FloatConvolution>(valid, Of().NoAxisUnder(4));
  EXPECT_TRUE(Twins<FloatConvolution>(Sample({ 9, 1, 9 }), valid).Ours().Region.IsEmpty());
}

TEST(Convolution, TakesAPeriodicBorder)
{
  itk::PeriodicBoundaryCondition<Floats3> border;
  ExpectParity<FloatConvolution>(
    std::pair(Kernel({ 3, 3, 4 }, Values(0, 3)), [&](auto & filter) { filter.SetBoundaryCondition(&border); }),
    Of().On({}).NoAxisUnder(4));
}

TEST(Convolution, TakesAKernelFromTheDevice)
{
  const Twins<FloatOperator> kernel(Sample({ 3, 3, 2 }, { ScalarType::Float }, Values(0, 1)), Ramp<3>({ { 1, 1, 1 } }));
  const Twins<FloatConvolution> twins(Sample({ 9, 8, 7 }),
                                      [&](auto & filter) { filter.SetKernelImage(kernel.Device->GetOutput()); });
  twins.Ours();
  twins.ExpectSame();
}

TEST(Convolution, RefusesToNormaliseAZeroSum)
{
  EXPECT_ERROR(Twins<FloatConvolution>(Sample({ 4, 4, 4 }), Kernel({ 3, 3, 3 }, Values(0, 0), "Normalize=true")).Ours(),
               "Normalize=false");
}
} // namespace
} // namespace test
