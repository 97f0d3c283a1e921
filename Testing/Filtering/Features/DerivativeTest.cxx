#include "Parity.h"
#include "itkOpenCLDerivativeImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Shorts = itk::Image<short, 2>;
using Derivative = itk::OpenCLDerivativeImageFilter<Floats, Floats>;

auto Along(unsigned int direction, unsigned int order, bool usesSpacing = true)
{
  return [=](auto & filter)
  {
    filter.SetDirection(direction);
    filter.SetOrder(order);
    filter.SetUseImageSpacing(usesSpacing);
  };
}

/** ITK divides by the spacing once, whatever the order. */
ParityOptions PerOrder(ParityOptions options, unsigned int direction, int order)
{
  options.Correct = [=](Picture & reference, const ImageInfo & input)
  {
    for (std::size_t i = 0; i < reference.Scalars(); ++i)
    {
      reference.Set(i, reference.At(i).As<double>() * std::pow(input.Spacing[direction], 1 - order));
    }
  };
  return options;
}

TEST(Derivative, FollowsEachSetter)
{
  ExpectParity<Derivative>(Along(2, 1));
  ExpectParity<Derivative>(Along(0, 2, false));
  ExpectParity<Derivative>(Along(1, 0), PerOrder({}, 1, 0));
}

TEST(Derivative, HighOrdersSurviveALargeOffset)
{
  ExpectParity<Derivative>(Along(1, 3), PerOrder(Values(1e6, 1e6 + 10), 1, 3));
  ExpectParity<Derivative>(Along(0, 40), PerOrder(ParityOptions().On({ { 19, 4, 3 } }), 0, 40));
}

TEST(Derivative, IntegerOutputsAreTruncated)
{
  ExpectParity<itk::OpenCLDerivativeImageFilter<Shorts, Shorts>>(Along(0, 1));
}

TEST(Derivative, NamesAnAxisThatTheImageLacks)
{
  const auto filter = Derivative::New();
  filter->SetInput(MakeImage<Floats>({ 4, 4, 4 }));
  filter->SetDirection(3);
  EXPECT_ERROR(filter->Update(), "Direction=3");
  // ITK's own request for the input would index its arrays with this.
  filter->SetDirection(2000000000);
  EXPECT_ERROR(filter->Update(), "Direction=2000000000");
}
} // namespace
} // namespace test
