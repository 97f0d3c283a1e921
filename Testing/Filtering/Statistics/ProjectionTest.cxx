#include "Chain.h"
#include "Parity.h"
#include "itkOpenCLMaximumProjectionImageFilter.h"
#include "itkOpenCLMeanProjectionImageFilter.h"
#include "itkOpenCLMinimumProjectionImageFilter.h"
#include "itkOpenCLSumProjectionImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Shorts = itk::Image<short, 3>;
using Bytes = itk::Image<unsigned char, 2>;
using Mean = itk::OpenCLMeanProjectionImageFilter<Bytes, Bytes>;

/** ITK's origin is wrong: the one pixel lies at the middle of the input's line. */
ParityOptions Centred(ParityOptions options, unsigned int axis)
{
  options.Correct = [axis](Picture & reference, const ImageInfo & input)
  {
    const double middle = input.Largest.Index[axis] + (input.Largest.Size[axis] - 1) / 2.0;
    for (unsigned int row = 0; row < Axes && reference.Info.Dimension == input.Dimension; ++row)
    {
      reference.Info.Origin[row] = input.Origin[row] + input.Direction[row][axis] * middle * input.Spacing[axis];
    }
  };
  return options;
}

template <typename TFilter>
void ExpectAlongEachAxis(const ParityOptions & options = {})
{
  ExpectParity<TFilter>([](auto &) {}, Centred(options, TFilter::InputImageDimension - 1));
  for (unsigned int axis = 0; axis + 1 < TFilter::InputImageDimension; ++axis)
  {
    SCOPED_TRACE(Text("along axis ", axis));
    ExpectParity<TFilter>([=](auto & filter) { filter.SetProjectionDimension(axis); }, Centred(options, axis));
  }
}

TEST(MaximumProjection, EqualsITK)
{
  ExpectAlongEachAxis<itk::OpenCLMaximumProjectionImageFilter<Shorts, Shorts>>();
}

TEST(Projections, AreTheSameWhereAGpuCutsLongLines)
{
  const auto whole = NewContext([](Capabilities & can) { can.IsCpu = true; });
  const auto cutting = GpuLikeContext() ? GpuLikeContext() : NewContext();
  for (const auto & size : { std::vector<std::int64_t>{ 259, 301 }, { 8, 1031 }, { 4099, 3, 2 }, { 3, 257, 2, 5 } })
  {
    const Picture input = Generate(Plain(size, { ScalarType::Int16 }), AnyBits());
    for (const char * step : { "MaximumProjection", "MeanProjection", "SumProjection Type=uint8" })
    {
      const std::string steps =
        Text(step, " OutputDimension=", std::max<std::size_t>(2, size.size() - 1), " ProjectionDimension=");
      for (const char * axis : { "0", "1" })
      {
        EXPECT_SAME(Chain(input, steps + axis, cutting).Result(), Chain(input, steps + axis, whole).Result())
          << steps << axis;
      }
    }
  }
}

TEST(MaximumProjection, EqualsITKWhereRowsStartAnywhereInAWord)
{
  ExpectAlongEachAxis<itk::OpenCLMaximumProjectionImageFilter<Bytes, Bytes>>(
    ParityOptions(AnyBits()).On({ { 17, 9 }, { 23, 1 }, { 42, 3 }, { 61, 263 } }));
}

TEST(MaximumProjection, SkipsNaN)
{
  ExpectParity<itk::OpenCLMaximumProjectionImageFilter<Floats, Floats>>(
    [](auto & filter) { filter.SetProjectionDimension(0); },
    Centred(Content(
              [](double level, Random & random, ScalarType)
              {
                const float values[] = { NAN, -INFINITY, static_cast<float>(level) };
                return Scalar(values[random() % 3]);
              }),
            0));
}

TEST(MinimumProjection, EqualsITKWithOneDimensionLess)
{
  ExpectAlongEachAxis<
    itk::OpenCLMinimumProjectionImageFilter<itk::Image<std::int64_t, 4>, itk::Image<std::int64_t, 3>>>(AnyBits());
}

TEST(SumProjection, EqualsITK)
{
  using Sum = itk::OpenCLSumProjectionImageFilter<Floats, Floats>;
  ExpectAlongEachAxis<Sum>();
  ExpectAlongEachAxis<Sum>(ParityOptions().On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } }));
}

TEST(SumProjection, WrapsAroundAsITKDoes)
{
  ExpectAlongEachAxis<itk::OpenCLSumProjectionImageFilter<Bytes, Bytes>>();
}

TEST(MeanProjection, EqualsITK)
{
  ExpectAlongEachAxis<itk::OpenCLMeanProjectionImageFilter<Shorts, Floats>>();
  ExpectAlongEachAxis<Mean>(Values(0, 100));
}

TEST(MeanProjection, DoesNotWrapAroundAndRefusesAMissingAxis)
{
  const auto filter = Mean::New();
  filter->SetInput(MakeImage<Bytes>({ 3, 1000 }, Values(255, 255)));
  EXPECT_EQ(Result(filter).At(1), 255);
  filter->SetProjectionDimension(2);
  EXPECT_ERROR(filter->Update(), "ProjectionDimension");
}
} // namespace
} // namespace test
