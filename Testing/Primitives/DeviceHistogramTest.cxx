#include "Fixture.h"
#include "itkOpenCLDeviceHistogram.h"
#include "itkOpenCLSummary.h"

namespace test
{
namespace
{
using Histogram = DeviceHistogram::Histogram;

struct Binning
{
  std::size_t Count;
  double Lower;
  double Upper;
  bool Clips;

  Histogram::Pointer Empty() const
  {
    const auto histogram = Histogram::New();
    Histogram::SizeType size(1);
    Histogram::MeasurementVectorType lower(1);
    Histogram::MeasurementVectorType upper(1);
    size[0] = Count;
    lower[0] = Lower;
    upper[0] = Upper;
    histogram->SetMeasurementVectorSize(1);
    histogram->SetClipBinsAtEnds(Clips);
    histogram->Initialize(size, lower, upper);
    return histogram;
  }
};

NodePointer NodeOf(const Picture & picture, const Queue & queue)
{
  const HostImage host = HostImage::Allocate(queue, picture.Info.Pixel, picture.Region);
  picture.CopyTo(picture.Region, host.Data.get());
  return Node::Own(picture.Info, host);
}

/** Counts where the mask is 2, or without one everywhere. */
void ExpectCounts(itk::OpenCLContext * context, const Picture & image, const Picture * mask, const Binning & binning)
{
  SCOPED_TRACE(Text(UserName(image.Info.Pixel.Type), " in ", binning.Count, " bins"));
  const auto expected = binning.Empty();
  Histogram::MeasurementVectorType measurement(1);
  Histogram::IndexType index(1);
  Scalar maximum = Scalar::Lowest(image.Info.Pixel.Type);
  for (std::size_t i = 0; i < image.Scalars(); ++i)
  {
    measurement[0] = image.At(i).As<double>();
    if ((mask == nullptr || mask->At(i) == 2) && !std::isnan(measurement[0]))
    {
      maximum = std::max(maximum, image.At(i));
      if (expected->GetIndex(measurement, index))
      {
        expected->IncreaseFrequencyOfIndex(index, 1);
      }
    }
  }

  Evaluator evaluator(context);
  const Queue & queue = evaluator.MainQueue();
  Reducer pixels(evaluator, NodeOf(image, queue), mask != nullptr ? NodeOf(*mask, queue) : nullptr, 2);
  EXPECT_EQ(Summary::Extremes(pixels).Maximum(), maximum);
  const auto histogram = binning.Empty();
  DeviceHistogram().Fill(*histogram, pixels);
  EXPECT_EQ(histogram->GetTotalFrequency(), expected->GetTotalFrequency());
  for (std::size_t bin = 0; bin < binning.Count; ++bin)
  {
    ASSERT_EQ(histogram->GetFrequency(bin), expected->GetFrequency(bin)) << "in bin " << bin;
  }
}

TEST(DeviceHistogram, BinsAsITKDoes)
{
  const std::vector<std::int64_t> size{ 67, 45, 23 };
  const Picture mask = Generate(Plain(size), Mask(2, 0.5, 1), 2);
  const Picture bytes = Generate(Plain(size, { ScalarType::Int8 }), AnyBits());
  const Picture longs = Generate(Plain(size, { ScalarType::UInt64 }), AnyBits());
  // Whole numbers lie on many edges.
  Picture floats = Generate(Plain(size, { ScalarType::Int16 })).CastTo(ScalarType::Float);
  floats.Set(5, NAN);
  floats.Set(6, -INFINITY);
  floats.Set(7, -0.0F);
  for (const auto & context : { NewContext(), NewContext(ActAsGpu) })
  {
    ExpectCounts(context, bytes, nullptr, { 256, -128.5, 127.5, true });
    ExpectCounts(context, bytes, nullptr, { 1000, -20, 33, false });
    ExpectCounts(context, bytes, nullptr, { 4, 200, 300, true });
    ExpectCounts(context, longs, nullptr, { 77, 1e18, 1.9e19, true });
    ExpectCounts(context, floats, &mask, { 20000, -100, 900, true });
    context->SetMemoryBudget(60000);
    for (const bool clips : { true, false })
    {
      ExpectCounts(context, floats, &mask, { 128, 0, 640, clips });
      ExpectCounts(context, floats, &mask, { 1, 400, 400, clips });
    }
  }
}
} // namespace
} // namespace test
