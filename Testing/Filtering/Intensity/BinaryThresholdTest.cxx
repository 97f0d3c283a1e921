#include "Parity.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"

namespace test
{
namespace
{
template <typename TInput, typename TOutput, unsigned int VDimension>
using Threshold =
  itk::OpenCLBinaryThresholdImageFilter<itk::Image<TInput, VDimension>, itk::Image<TOutput, VDimension>>;

TEST(BinaryThreshold, EqualsITK)
{
  const auto setup = [](auto & filter)
  {
    filter.SetLowerThreshold(300);
    filter.SetUpperThreshold(600);
    filter.SetInsideValue(7);
    filter.SetOutsideValue(3);
  };
  ExpectParity<Threshold<float, unsigned char, 3>>(setup);
  ExpectParity<Threshold<unsigned short, double, 4>>(setup);
  ExpectParity<Threshold<float, unsigned char, 3>>();
}

TEST(BinaryThreshold, ComparesIntegersThatADoubleCannotHold)
{
  constexpr std::int64_t large = std::int64_t{ 1 } << 62;
  ExpectParity<Threshold<std::int64_t, std::uint64_t, 2>>(
    [](auto & filter) { filter.SetLowerThreshold(large + 2); },
    Content([](double, Random & random, ScalarType)
            { return Scalar(large + static_cast<std::int64_t>(random() % 4)); }));
}

TEST(BinaryThreshold, PutsNaNAndInfinitiesOutside)
{
  ExpectParity<Threshold<float, unsigned char, 3>>(
    [](auto &) {},
    Content([](double level, Random &, ScalarType) { return Scalar(level < 0.4   ? NAN
                                                                   : level < 0.6 ? INFINITY
                                                                                 : 1); }));
}

TEST(BinaryThreshold, FollowsAThresholdFromThePipeline)
{
  const auto lower = itk::SimpleDataObjectDecorator<float>::New();
  const auto filter = Threshold<float, unsigned char, 3>::New();
  filter->SetInput(MakeImage<itk::Image<float, 3>>({ 2, 2, 2 }, Values(5, 5)));
  filter->SetLowerThresholdInput(lower);
  lower->Set(4);
  EXPECT_EQ(Result(filter).At(0), 255);
  lower->Set(6);
  EXPECT_EQ(Result(filter).At(0), 0);
  filter->SetUpperThreshold(2);
  EXPECT_ERROR(filter->Update(), "LowerThreshold=6 is above UpperThreshold=2");
}
} // namespace
} // namespace test
