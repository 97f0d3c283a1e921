#include "Parity.h"
#include "itkLaplacianOperator.h"
#include "itkOpenCLConvolutionImageFilter.h"
#include "itkOpenCLNeighborhoodOperatorImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 2>;
using Pairs = itk::Image<itk::Vector<float, 2>, 2>;
using FloatOperator = itk::OpenCLNeighborhoodOperatorImageFilter<Floats, Floats, double>;
using FloatConvolution = itk::OpenCLConvolutionImageFilter<Floats>;
using ByteOperator = itk::OpenCLNeighborhoodOperatorImageFilter<Bytes, Bytes, double>;

/** Unequal weights that add up to a little under 1. */
template <unsigned int VDimension>
itk::Neighborhood<double, VDimension> Ramp(const itk::Size<VDimension> & radius)
{
  itk::Neighborhood<double, VDimension> weights;
  weights.SetRadius(radius);
  const double count = weights.Size();
  for (unsigned int i = 0; i < weights.Size(); ++i)
  {
    weights[i] = 2 * (i + 0.4) / (count * count);
  }
  return weights;
}

auto Kernel(const std::vector<std::int64_t> & size, double low, bool normalize = false, bool valid = false)
{
  return [=](auto & filter)
  {
    filter.SetKernelImage(ToImage<Floats>(Generate(Awkward(size, FormatOf<Floats>()), Values(low, 3), 5)));
    filter.SetNormalize(normalize);
    valid ? filter.SetOutputRegionModeToValid() : filter.SetOutputRegionModeToSame();
  };
}

TEST(NeighborhoodOperator, KeepsSmallDifferencesOfLargeValues)
{
  itk::LaplacianOperator<double, 3> laplacian;
  laplacian.SetDerivativeScalings(std::array{ 0.3, 0.7, 1.1 }.data());
  laplacian.CreateOperator();
  ExpectParity<FloatOperator>([&](auto & filter) { filter.SetOperator(laplacian); }, { Values(10000, 10001) });
}

TEST(NeighborhoodOperator, IntegersEqualITK)
{
  ExpectParity<ByteOperator>([](auto & filter) { filter.SetOperator(Ramp<2>({ { 2, 1 } })); }, { Values(0, 255) });
}

TEST(NeighborhoodOperator, TakesOperatorsWiderThanTheImage)
{
  ExpectParity<ByteOperator>(
    [](auto & filter) {
      filter.SetOperator(Ramp<2>({ { 300, 4 } }));
    },
    ParityOptions(Values(0, 255)).On({ { 37, 9 }, { 7, 5 }, { 1, 9 } }));
}

TEST(NeighborhoodOperator, WeighsEachComponent)
{
  ExpectParity<itk::OpenCLNeighborhoodOperatorImageFilter<Pairs, Pairs, double>>(
    [](auto & filter) {
      filter.SetOperator(Ramp<2>({ { 1, 1 } }));
    });
}

TEST(NeighborhoodOperator, TakesAConstantBorder)
{
  itk::ConstantBoundaryCondition<Floats> border;
  border.SetConstant(-700);
  ExpectParity<FloatOperator>(
    [&](auto & filter)
    {
      filter.SetOperator(Ramp<3>({ { 1, 1, 2 } }));
      filter.OverrideBoundaryCondition(&border);
    });
}

TEST(NeighborhoodOperator, LeavesAUsersBorderToTheCPU)
{
  struct Own : itk::ZeroFluxNeumannBoundaryCondition<Bytes>
  {
  } border;
  const auto filter = ByteOperator::New();
  filter->SetInput(MakeImage<Bytes>({ 4, 4 }));
  filter->OverrideBoundaryCondition(&border);
  const ScopedVariable fallback("ITKCL_FALLBACK", "error");
  EXPECT_ERROR(filter->Update(), "boundary condition");
}

TEST(Convolution, EqualsITKWithOddAndEvenKernels)
{
  ExpectParity<FloatConvolution>(Kernel({ 3, 2, 3 }, 0, true));
  ExpectParity<FloatConvolution>(Kernel({ 4, 1, 2 }, -3));
}

TEST(Convolution, GivesTheValidRegion)
{
  ParityOptions options;
  options.ShortestAxis = 4;
  ExpectParity<FloatConvolution>(Kernel({ 2, 3, 4 }, 0, false, true), options);
}

TEST(Convolution, GivesNothingWhereTheKernelDoesNotFit)
{
  const auto filter = FloatConvolution::New();
  filter->SetInput(MakeImage<Floats>({ 9, 2, 9 }));
  Kernel({ 3, 5, 3 }, 0, false, true)(*filter);
  EXPECT_TRUE(Result(filter).Region.IsEmpty());
}

TEST(Convolution, TakesAPeriodicBorder)
{
  itk::PeriodicBoundaryCondition<Floats> border;
  ParityOptions options;
  options.ShortestAxis = 4;
  options.ExpectsTiles = false;
  ExpectParity<FloatConvolution>(
    [&](auto & filter)
    {
      Kernel({ 3, 3, 4 }, 0)(filter);
      filter.SetBoundaryCondition(&border);
    },
    options);
}

TEST(Convolution, TakesAKernelFromTheDevice)
{
  const auto kernel = FloatOperator::New();
  kernel->SetInput(MakeImage<Floats>({ 3, 3, 2 }, Values(0, 1)));
  kernel->SetOperator(Ramp<3>({ { 1, 1, 1 } }));
  const auto device = FloatConvolution::New();
  const auto cpu = FloatConvolution::CPUFilterType::New();
  device->SetInput(MakeImage<Floats>({ 9, 8, 7 }));
  device->SetKernelImage(kernel->GetOutput());
  cpu->SetInput(device->GetInput());
  cpu->SetKernelImage(kernel->GetOutput());
  const Picture result = Result(device);
  EXPECT_SAME(result, Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Float));
}

TEST(Convolution, RefusesToNormaliseAZeroSum)
{
  const auto filter = FloatConvolution::New();
  filter->SetInput(MakeImage<Floats>({ 4, 4, 4 }));
  filter->SetKernelImage(MakeImage<Floats>({ 3, 3, 3 }, Values(0, 0)));
  filter->NormalizeOn();
  EXPECT_ERROR(filter->Update(), "Normalize=false");
}
} // namespace
} // namespace test
