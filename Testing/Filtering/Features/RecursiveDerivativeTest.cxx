#include "Parity.h"
#include "itkOpenCLGradientMagnitudeRecursiveGaussianImageFilter.h"
#include "itkOpenCLGradientRecursiveGaussianImageFilter.h"
#include "itkOpenCLHessianRecursiveGaussianImageFilter.h"
#include "itkOpenCLLaplacianRecursiveGaussianImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;

template <typename TFilter>
void ExpectParityAtTwoScales()
{
  ExpectParity<TFilter>();
  ExpectParity<TFilter>(
    [](auto & filter)
    {
      filter.SetSigma(6.5);
      filter.SetNormalizeAcrossScale(true);
    },
    Values(9000, 10000));
}

TEST(RecursiveDerivative, GradientEqualsITK)
{
  using Filter = itk::OpenCLGradientRecursiveGaussianImageFilter<Floats>;
  ExpectParityAtTwoScales<Filter>();
  ExpectParity<Filter>([](auto & filter) { filter.UseImageDirectionOff(); });
}

TEST(RecursiveDerivative, EachSigmaOfTheGradientBelongsToItsAxis)
{
  using Filter = itk::OpenCLGradientRecursiveGaussianImageFilter<Floats>;
  const std::array sigmas{ 0.8, 4.0, 2.0 };
  const auto image = MakeImage<Floats>({ 19, 17, 15 });
  const auto gradient = Filter::New();
  gradient->SetInput(image);
  gradient->SetSigmaArray(Filter::SigmaArrayType(sigmas));
  const Picture result = Result(gradient);
  for (unsigned int component = 0; component < 3; ++component)
  {
    Picture expected = Picture::Of(image.GetPointer());
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      const auto pass = itk::RecursiveGaussianImageFilter<Floats, Floats>::New();
      pass->SetInput(ToImage<Floats>(expected));
      pass->SetDirection(axis);
      pass->SetSigma(sigmas[axis]);
      axis == component ? pass->SetFirstOrder() : pass->SetZeroOrder();
      expected = Result(pass);
    }
    Picture found = expected;
    for (std::size_t i = 0; i < found.Scalars(); ++i)
    {
      found.Set(i, result.At(3 * i + component));
    }
    EXPECT_SAME(found, expected, Tolerance::ForRealArithmetic(ScalarType::Float));
  }
}

TEST(RecursiveDerivative, GradientTakesEachComponent)
{
  ExpectParity<itk::OpenCLGradientRecursiveGaussianImageFilter<itk::Image<itk::RGBPixel<float>, 2>,
                                                               itk::Image<itk::Vector<double, 6>, 2>>>();
}

TEST(RecursiveDerivative, GradientMagnitudeEqualsITK)
{
  ExpectParityAtTwoScales<itk::OpenCLGradientMagnitudeRecursiveGaussianImageFilter<Floats, itk::Image<double, 3>>>();
}

TEST(RecursiveDerivative, LaplacianEqualsITK)
{
  ExpectParityAtTwoScales<itk::OpenCLLaplacianRecursiveGaussianImageFilter<Floats, itk::Image<double, 3>>>();
}

TEST(RecursiveDerivative, HessianEqualsITK)
{
  ExpectParityAtTwoScales<itk::OpenCLHessianRecursiveGaussianImageFilter<Floats>>();
  ExpectParity<itk::OpenCLHessianRecursiveGaussianImageFilter<itk::Image<float, 4>>>();
}
} // namespace
} // namespace test
