// Plain images in and out, one upload and one download per chain, and right pixels for every CPU consumer.

#include "Fixture.h"
#include "itkChangeInformationImageFilter.h"
#include "itkImageFileWriter.h"
#include "itkMetaImageIO.h"
#include "itkOpenCLExpressionImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"
#include "itkResampleImageFilter.h"
#include "itkStreamingImageFilter.h"
#include "itkThresholdImageFilter.h"

#include <filesystem>
#include <fstream>

namespace test
{
namespace
{
using Image = itk::Image<short, 3>;
using Median = itk::OpenCLMedianImageFilter<Image, Image>;
using CpuMedian = itk::MedianImageFilter<Image, Image>;
using Expression = itk::OpenCLExpressionImageFilter<Image>;

/** ITK's median, `times` over. */
Picture Reference(const Picture & input, int times)
{
  const auto median = CpuMedian::New();
  median->SetInput(ToImage<Image>(input));
  return times == 0 ? input : Reference(Result(median), times - 1);
}

Picture Combined(Picture a, const Picture & b, const std::function<int(int, int)> & combine)
{
  for (std::size_t i = 0; i < a.Scalars(); ++i)
  {
    a.Set(i, combine(a.At(i).As<int>(), b.At(i).As<int>()));
  }
  return a;
}

Expression::Pointer Formula(const char * formula, const Image * a, const Image * b = nullptr)
{
  auto filter = Expression::New();
  filter->SetFormula(formula);
  filter->SetInput(a);
  b != nullptr ? filter->SetInput(1, b) : void();
  return filter;
}

/** Three device medians in a row, on a context that copies pixels as a discrete GPU does. */
class Residency : public testing::Test
{
protected:
  void SetUp() override
  {
    static const auto * const copying = new itk::OpenCLContext::Pointer(Copying());
    m_Before = itk::OpenCLContext::GetDefault();
    itk::OpenCLContext::SetDefault(*copying);
    const Image * image = Input;
    for (std::size_t i = 0; i < 3; ++i)
    {
      Filters[i]->SetInput(image);
      Filters[i]->AddObserver(itk::EndEvent(), [this, i](const itk::EventObject &) { ++Runs[i]; });
      image = Filters[i]->GetOutput();
    }
    Moved = Traffic();
  }

  void TearDown() override { itk::OpenCLContext::SetDefault(m_Before); }

  std::pair<int, int> UpAndDown() const
  {
    return { static_cast<int>(Moved().Uploads), static_cast<int>(Moved().Downloads) };
  }

  const Picture Pixels = Generate(Awkward({ 21, 18, 16 }, { ScalarType::Int16 }));
  Image::Pointer Input = ToImage<Image>(Pixels);
  std::array<Median::Pointer, 3> Filters{ Median::New(), Median::New(), Median::New() };
  Median::Pointer First = Filters[0];
  Median::Pointer Middle = Filters[1];
  Median::Pointer Last = Filters[2];
  std::array<int, 3> Runs{};
  Traffic Moved;

private:
  itk::OpenCLContext::Pointer m_Before;
};

TEST_F(Residency, AChainUploadsOnceAndDownloadsOnce)
{
  EXPECT_SAME(Result(Last), Reference(Pixels, 3));
  EXPECT_EQ(UpAndDown(), std::pair(1, 1));
  EXPECT_EQ(Moved().UploadedBytes, Pixels.Bytes.size());
  EXPECT_EQ(Moved().DownloadedBytes, Pixels.Bytes.size());
}

TEST_F(Residency, ARepeatedUpdateDoesNothing)
{
  Last->Update();
  Moved = Traffic();
  Last->Update();
  EXPECT_EQ(Runs, (std::array{ 1, 1, 1 }));
  EXPECT_EQ(Moved().Launches + Moved().Uploads + Moved().Downloads, 0U);
}

TEST_F(Residency, AChangedParameterRunsOnlyThatFilter)
{
  Last->Update();
  const auto launches = Moved().Launches;
  Moved = Traffic();
  Last->SetRadius(0);
  EXPECT_SAME(Result(Last), Reference(Pixels, 2));
  EXPECT_EQ(Runs, (std::array{ 1, 1, 2 }));
  EXPECT_EQ(UpAndDown(), std::pair(0, 1));
  EXPECT_EQ(Moved().Launches, launches / 3);
}

TEST_F(Residency, AChangedInputIsUploadedAgain)
{
  Last->Update();
  const auto other = [&](int seed) { return Generate(Pixels.Info, Values(), seed); };
  Input->SetPixelContainer(ToImage<Image>(other(2))->GetPixelContainer());
  EXPECT_SAME(Result(Last), Reference(other(2), 3));
  Input->Graft(ToImage<Image>(other(3)));
  EXPECT_SAME(Result(Last), Reference(other(3), 3));
  other(4).CopyTo(Pixels.Region, Input->GetBufferPointer());
  Input->Modified();
  EXPECT_SAME(Result(Last), Reference(other(4), 3));
  EXPECT_EQ(UpAndDown(), std::pair(4, 4));
}

TEST_F(Residency, ALookAtAnIntermediateDownloadsItWithoutARerun)
{
  const Image * takenEarly = First->GetOutput();
  Last->Update();
  Moved = Traffic();
  EXPECT_SAME(Picture::Of(Middle->GetOutput()), Reference(Pixels, 2));
  EXPECT_EQ(UpAndDown(), std::pair(0, 1));
  EXPECT_EQ(Scalar(*takenEarly->GetBufferPointer()), Reference(Pixels, 1).At(0));
  Last->Update();
  EXPECT_EQ(Runs, (std::array{ 1, 1, 1 }));
  EXPECT_EQ(Moved().Launches, 0U);
}

TEST_F(Residency, AnIntermediateInASmartPointerHasItsPixels)
{
  const Image::Pointer held = First->GetOutput();
  const Image::IndexType corner = Input->GetBufferedRegion().GetIndex();
  for (const int radius : { 1, 0 })
  {
    First->SetRadius(radius);
    Moved = Traffic();
    EXPECT_SAME(Result(Last), Reference(Pixels, 2 + radius));
    EXPECT_EQ(Scalar(held->GetPixel(corner)), Reference(Pixels, radius).At(0));
    EXPECT_EQ(UpAndDown(), std::pair(1, 2));
  }
}

TEST_F(Residency, OnlyDeviceFiltersThatReadAnImageLeaveItOnTheDevice)
{
  const auto twice = Formula("a + b", First->GetOutput(), First->GetOutput());
  const auto former = Formula("a", First->GetOutput());
  Last->Update();
  EXPECT_EQ(UpAndDown(), std::pair(1, 1));

  former->SetInput(Input);
  const Image::Pointer held = static_cast<CpuMedian *>(First)->GetOutput();
  First->Modified();
  Last->Update();
  EXPECT_EQ(Scalar(held->GetPixel(Input->GetBufferedRegion().GetIndex())), Reference(Pixels, 1).At(0));
}

TEST_F(Residency, NoPointerShowsAnEarlierRun)
{
  Image * takenEarly = First->GetOutput();
  takenEarly->SetRegions(Input->GetBufferedRegion());
  takenEarly->Allocate(true);
  for (const int radius : { 1, 0 })
  {
    First->SetRadius(radius);
    Last->Update();
    EXPECT_EQ(Scalar(takenEarly->GetPixel(Input->GetBufferedRegion().GetIndex())), Reference(Pixels, radius).At(0));
  }
}

TEST_F(Residency, HostPixelsAreTheTruth)
{
  Last->Update();
  Middle->GetOutput()->FillBuffer(7);
  Last->Modified();
  EXPECT_SAME(Result(Last), Generate(Pixels.Info, Values(7, 7)));
}

TEST_F(Residency, ADiamondThroughTheCpuMedianIsRightEitherWayRound)
{
  const auto cpu = CpuMedian::New();
  cpu->SetInput(First->GetOutput());
  const Picture expected = Combined(Reference(Pixels, 3), Reference(Pixels, 2), std::minus<>());
  const auto deviceFirst = Formula("a - b", Last->GetOutput(), cpu->GetOutput());
  const auto cpuFirst = Formula("b - a", cpu->GetOutput(), Last->GetOutput());
  EXPECT_SAME(Result(deviceFirst), expected);
  Input->Modified();
  EXPECT_SAME(Result(cpuFirst), expected);
  EXPECT_EQ(Runs, (std::array{ 2, 2, 2 }));
}

TEST_F(Residency, ADiamondOnTheDeviceSharesItsUpload)
{
  EXPECT_SAME(Result(Formula("a - b", Last->GetOutput(), Input)),
              Combined(Reference(Pixels, 3), Pixels, std::minus<>()));
  EXPECT_EQ(UpAndDown(), std::pair(1, 1));
}

TEST_F(Residency, TheCpuResamplerSeesThePixels)
{
  const auto resample = [&](const Image * image)
  {
    const auto filter = itk::ResampleImageFilter<Image, Image>::New();
    filter->SetInput(image);
    filter->SetOutputParametersFromImage(Input);
    filter->SetOutputSpacing(std::array{ 0.9, 0.9, 0.9 }.data());
    return Result(filter);
  };
  EXPECT_SAME(resample(Last->GetOutput()), resample(ToImage<Image>(Reference(Pixels, 3))));
}

TEST_F(Residency, ChangeInformationMayComeBetween)
{
  const auto change = itk::ChangeInformationImageFilter<Image>::New();
  change->SetInput(Middle->GetOutput());
  change->SetOutputSpacing(Image::SpacingType(2));
  change->ChangeSpacingOn();
  Last->SetInput(change->GetOutput());
  for (const int radius : { 1, 0 })
  {
    First->SetRadius(radius);
    Picture expected = Reference(Pixels, 2 + radius);
    expected.Info.Spacing = { 2, 2, 2, 1 };
    EXPECT_SAME(Result(Last), expected);
  }
}

TEST_F(Residency, AnInPlaceCpuConsumerSpoilsNothing)
{
  const auto inPlace = itk::ThresholdImageFilter<Image>::New();
  inPlace->InPlaceOn();
  inPlace->ThresholdAbove(500);
  const auto cut = [](int value, int) { return value > 500 ? 0 : value; };
  inPlace->SetInput(Middle->GetOutput());
  EXPECT_SAME(Result(inPlace), Combined(Reference(Pixels, 2), Pixels, cut));
  EXPECT_SAME(Result(Last), Reference(Pixels, 3));

  // Here it overwrites the very input that the device branch has been asked to read first.
  Input->Modified();
  inPlace->SetInput(Input);
  const Picture expected = Combined(Reference(Pixels, 1), Combined(Pixels, Pixels, cut), std::minus<>());
  First->Modified();
  EXPECT_SAME(Result(Formula("a - b", static_cast<CpuMedian *>(First)->GetOutput(), inPlace->GetOutput())), expected);
}

TEST_F(Residency, StreamsFromAStreamingSource)
{
  const auto source = Source<Image>::New(Pixels);
  First->SetInput(source->GetOutput());
  const auto streamer = itk::StreamingImageFilter<Image, Image>::New();
  streamer->SetInput(Last->GetOutput());
  streamer->SetNumberOfStreamDivisions(4);
  EXPECT_SAME(Result(streamer), Reference(Pixels, 3));
  EXPECT_EQ(UpAndDown(), std::pair(4, 4));
  ASSERT_GE(source->Requests.size(), 3U);
  EXPECT_EQ(source->Requests.front().Size[2], 4 + 3);
}

TEST_F(Residency, AStreamedWriterPullsInPieces)
{
  const auto file = std::filesystem::temp_directory_path() / Text("itkcl-", std::random_device()(), ".mha");
  const auto writer = itk::ImageFileWriter<Image>::New();
  writer->SetInput(Last->GetOutput());
  writer->SetImageIO(itk::MetaImageIO::New());
  writer->SetFileName(file.string());
  writer->SetNumberOfStreamDivisions(8);
  writer->Update();
  Picture written(Pixels.Info);
  const auto bytes = static_cast<std::streamsize>(written.Bytes.size());
  std::ifstream(file, std::ios::binary).seekg(-bytes, std::ios::end).read(written.Bytes.data(), bytes);
  std::filesystem::remove(file);
  EXPECT_SAME(written, Reference(Pixels, 3));
  // The last division needs no pixel that the first filter has not computed already.
  EXPECT_EQ(UpAndDown(), std::pair(7, 8));
}

TEST_F(Residency, ADisconnectedOutputKeepsItsPixels)
{
  Last->Update();
  const Image::Pointer kept = Middle->GetOutput();
  kept->DisconnectPipeline();
  Last->SetInput(Middle->GetOutput());
  First->SetRadius(0);
  Moved = Traffic();
  EXPECT_SAME(Result(Last), Reference(Pixels, 2));
  EXPECT_EQ(UpAndDown(), std::pair(1, 1));
  EXPECT_SAME(Picture::Of(kept.GetPointer()), Reference(Pixels, 2));
}

TEST_F(Residency, AnIntermediateOutlivesItsFilters)
{
  Last->Update();
  const Image::Pointer kept = static_cast<CpuMedian *>(Middle)->GetOutput();
  First = Middle = Last = nullptr;
  Filters = {};
  EXPECT_EQ(Scalar(*kept->GetBufferPointer()), Reference(Pixels, 2).At(0));
}

TEST_F(Residency, ReleaseDataFlagsFreeTheIntermediates)
{
  const auto source = Source<Image>::New(Pixels);
  First->SetInput(source->GetOutput());
  source->ReleaseDataFlagOn();
  First->ReleaseDataFlagOn();
  Middle->ReleaseDataFlagOn();
  EXPECT_SAME(Result(Last), Reference(Pixels, 3));
  EXPECT_TRUE(source->GetOutput()->GetDataReleased() && Middle->GetOutput()->GetDataReleased());
  Last->GetContext()->ReleaseIdleMemory();
  EXPECT_EQ(Traffic()().PeakDeviceBytes, 0U);
  Last->Modified();
  EXPECT_SAME(Result(Last), Reference(Pixels, 3));
  EXPECT_EQ(Runs, (std::array{ 2, 2, 2 }));
}

TEST_F(Residency, AnEvictedIntermediateIsComputedAgain)
{
  const auto source = Source<Image>::New(Pixels);
  source->ReleaseDataFlagOn();
  First->SetInput(source->GetOutput());
  Last->Update();
  Last->GetContext()->SetMemoryBudget(1);
  Last->GetContext()->SetMemoryBudget(0);
  EXPECT_SAME(Picture::Of(Middle->GetOutput()), Reference(Pixels, 2));
  EXPECT_EQ(source->Requests.size(), 2U);
}

TEST_F(Residency, PointwiseFiltersFuseAndKeepEachCast)
{
  std::vector<Expression::Pointer> steps;
  Picture expected = Pixels;
  std::vector<Picture> stages;
  for (int i = 0; i < 6; ++i)
  {
    steps.push_back(Formula("a * 0.75f + 1", i == 0 ? Input.GetPointer() : steps.back()->GetOutput()));
    stages.push_back(expected =
                       Combined(expected, expected, [](int a, int) { return static_cast<int>(a * 0.75 + 1); }));
  }
  steps.back()->GetContext()->ReleaseIdleMemory();
  Moved = Traffic();
  EXPECT_SAME(Result(steps.back()), expected);
  EXPECT_EQ(Moved().Launches, 1U);
  EXPECT_EQ(Moved().PeakDeviceBytes, 2 * Queue::Charge(Pixels.Bytes.size()));

  // An intermediate is computed when someone asks, from the pixels that the update saw.
  Input->FillBuffer(0);
  EXPECT_SAME(Picture::Of(steps[2]->GetOutput()), stages[2]);
  EXPECT_EQ(Moved().Launches, 2U);
  EXPECT_EQ(UpAndDown(), std::pair(1, 2));
}

TEST_F(Residency, UpdateOnDeviceSharesTheOutputWithoutADownload)
{
  const itk::OpenCLBuffer buffer = Last->GetOutputBuffer();
  EXPECT_EQ(UpAndDown(), std::pair(1, 0));
  Picture read(Pixels.Info);
  ASSERT_EQ(buffer.GetSize(), read.Bytes.size());
  ASSERT_EQ(clEnqueueReadBuffer(Last->GetContext()->GetQueueId(),
                                buffer.GetMemoryId(),
                                CL_TRUE,
                                0,
                                buffer.GetSize(),
                                read.Bytes.data(),
                                0,
                                nullptr,
                                nullptr),
            CL_SUCCESS);
  EXPECT_SAME(read, Reference(Pixels, 3));
  EXPECT_SAME(Result(Last), read);
  EXPECT_EQ(Runs, (std::array{ 1, 1, 1 }));
}

TEST_F(Residency, FiltersOnDifferentContextsMeetOnTheHost)
{
  Middle->SetContext(NewContext());
  EXPECT_SAME(Result(Last), Reference(Pixels, 3));
  EXPECT_EQ(UpAndDown(), std::pair(2, 2));
  EXPECT_EQ(Middle->GetContext()->GetStatistics().Uploads, 1U);
}
} // namespace
} // namespace test
