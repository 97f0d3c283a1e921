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
  ExpectParity<Filter>(
    [](auto & filter)
    {
      filter.SetSigmaArray(Filter::SigmaArrayType(std::array{ 0.8, 4.0, 2.0 }));
      filter.UseImageDirectionOff();
    });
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
