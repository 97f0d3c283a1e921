#include "FeaturesFilters.h"

namespace test
{
namespace
{
using SmoothGradient = itk::OpenCLGradientRecursiveGaussianImageFilter<Shorts3>;

TEST(RecursiveDerivative, EqualsITKAtALargeScaleAndOffset)
{
  const char * const wide = "Sigma=6.5 NormalizeAcrossScale=true";
  ExpectParity<SmoothGradient>(wide + std::string("| UseImageDirection=false"), Values(9000, 10000));
  ExpectParity<itk::OpenCLGradientMagnitudeRecursiveGaussianImageFilter<Floats3, Doubles3>>(wide, Values(9000, 10000));
  ExpectParity<itk::OpenCLLaplacianRecursiveGaussianImageFilter<Floats3, Doubles3>>(wide, Values(9000, 10000));
  ExpectParity<itk::OpenCLHessianRecursiveGaussianImageFilter<Shorts3>>(wide, Values(9000, 10000));
  ExpectParity<itk::OpenCLHessianRecursiveGaussianImageFilter<Floats4>>();
}

TEST(RecursiveDerivative, EachSigmaOfTheGradientBelongsToItsAxis)
{
  const std::array sigmas{ 0.8, 4.0, 2.0 };
  const Picture result = Twins<SmoothGradient>(Sample({ 19, 17, 15 }), "Sigma=0.8,4,2").Ours();
  for (unsigned int component = 0; component < 3; ++component)
  {
    Picture expected = Sample({ 19, 17, 15 });
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      const auto pass = itk::RecursiveGaussianImageFilter<Floats3, Floats3>::New();
      pass->SetInput(ToImage<Floats3>(expected));
      pass->SetDirection(axis);
      pass->SetSigma(sigmas[axis]);
      axis == component ? pass->SetFirstOrder() : pass->SetZeroOrder();
      expected = Result(pass);
    }
    EXPECT_SAME(After(result, Text("VectorIndexSelectionCast Type=float Index=", component)),
                expected,
                Tolerance::ForRealArithmetic(ScalarType::Float));
  }
}

TEST(RecursiveDerivative, GradientTakesEachComponent)
{
  ExpectParity<itk::OpenCLGradientRecursiveGaussianImageFilter<itk::Image<itk::RGBPixel<float>, 2>,
                                                               itk::Image<itk::Vector<double, 6>, 2>>>();
}
} // namespace
} // namespace test
