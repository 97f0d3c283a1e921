#include "Pointwise.h"
#include "itkOpenCLClampImageFilter.h"
#include "itkOpenCLIntensityWindowingImageFilter.h"
#include "itkOpenCLInvertIntensityImageFilter.h"
#include "itkOpenCLNotImageFilter.h"
#include "itkOpenCLSigmoidImageFilter.h"
#include "itkOpenCLThresholdImageFilter.h"

namespace test
{
namespace
{
TEST(Mapping, NegatesAndThresholds)
{
  using Threshold = itk::OpenCLThresholdImageFilter<Floats>;
  ExpectParity<Threshold>(AsItIs, SpecialReals());
  ExpectParity<Threshold>(
    [](auto & filter)
    {
      filter.ThresholdOutside(300, 600);
      filter.SetOutsideValue(-7);
    });
  ExpectParity<itk::OpenCLNotImageFilter<Shorts, Bytes>>(
    [](auto & filter)
    {
      // ITK's own setter for this prints.
      filter.GetFunctor().SetForegroundValue(9);
      filter.SetBackgroundValue(4);
    },
    Mask(256));
}

TEST(Mapping, Clamps)
{
  using Clamp = itk::OpenCLClampImageFilter<Floats, Bytes>;
  ExpectParity<Clamp>();
  ExpectParity<Clamp>([](auto & filter) { filter.SetBounds(20, 200); });
  ExpectParity<itk::OpenCLClampImageFilter<Longs, Longs>>([](auto & filter) { filter.SetBounds(-5, 1LL << 62); },
                                                          AnyBits());
}

TEST(Mapping, Inverts)
{
  using Invert = itk::OpenCLInvertIntensityImageFilter<Shorts, Floats>;
  ExpectParity<Invert>(AsItIs, AnyBits());
  ExpectParity<Invert>([](auto & filter) { filter.SetMaximum(255); });
}

TEST(Mapping, AppliesAWindow)
{
  using Windowing = itk::OpenCLIntensityWindowingImageFilter<Shorts, Bytes>;
  const auto setup = [](auto & filter)
  {
    filter.SetWindowLevel(400, 450);
    filter.SetOutputMinimum(10);
    filter.SetOutputMaximum(210);
  };
  ExpectParity<Windowing>(AsItIs, AnyBits());
  ExpectParity<Windowing>(setup);

  const auto filter = Windowing::New();
  filter->SetInput(RowOf<Shorts>({ 0 }));
  setup(*filter);
  filter->Update();
  EXPECT_EQ(filter->GetScale(), 0.5);
  EXPECT_EQ(filter->GetShift(), -115);
}

TEST(Mapping, AppliesASigmoid)
{
  using Sigmoid = itk::OpenCLSigmoidImageFilter<Floats, Floats>;
  const auto curve = [](double alpha, double beta, int minimum, int maximum)
  {
    return [=](auto & filter)
    {
      using Pixel = typename std::decay_t<decltype(filter)>::OutputPixelType;
      filter.SetAlpha(alpha);
      filter.SetBeta(beta);
      filter.SetOutputMinimum(static_cast<Pixel>(minimum));
      filter.SetOutputMaximum(static_cast<Pixel>(maximum));
    };
  };
  ExpectParity<Sigmoid>(curve(-80, 400.1, 0, 255));
  ExpectParity<Sigmoid>(curve(1, 0, 0, 1), SpecialReals());
  ExpectParity<Sigmoid>();
  ExpectParity<itk::OpenCLSigmoidImageFilter<Shorts, Bytes>>(curve(9, 400, 10, 250));

  // All pixels in the far tail, and all where the two terms cancel.
  ExpectParity<Sigmoid>(curve(1.1, 1070.3, 0, 1), Values(990, 1000));
  ExpectParity<Sigmoid>(curve(1e6, 450, -1, 1));
}
} // namespace
} // namespace test
