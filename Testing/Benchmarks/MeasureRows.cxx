// The distance map, and the measurements of labels.

#include "Benchmark.h"
#include "itkOpenCLHausdorffDistanceImageFilter.h"
#include "itkOpenCLLabelOverlapMeasuresImageFilter.h"
#include "itkOpenCLLabelStatisticsImageFilter.h"
#include "itkOpenCLSignedMaurerDistanceMapImageFilter.h"

namespace test
{
namespace
{
using Bytes = itk::Image<unsigned char, 3>;
using Shorts = itk::Image<short, 3>;
using Labels = itk::Image<unsigned int, 3>;
using Floats = itk::Image<float, 3>;

/** The blobs of at least `threshold`, with a label for each of `cells` cubed blocks. It is on the device if `input` is.
 */
template <typename TImage>
TImage * BlobsLike(const itk::ImageBase<3> & input, int threshold, std::int64_t cells)
{
  const Extent size = Box::Of(input.GetLargestPossibleRegion()).Size;
  const auto * values = reinterpret_cast<const short *>(Volume({ size[0], size[1], size[2] }).Bytes.data());
  static typename TImage::Pointer image;
  image = TImage::New();
  image->SetRegions(input.GetLargestPossibleRegion());
  image->Allocate();
  auto * label = image->GetBufferPointer();
  for (std::int64_t row = 0; row < size[1] * size[2]; ++row)
  {
    const std::int64_t first =
      1 + cells * (row % size[1] * cells / size[1] + cells * (row / size[1] * cells / size[2]));
    for (std::int64_t x = 0; x < size[0]; ++x)
    {
      *label++ = *values++ >= threshold ? first + x * cells / size[0] : 0;
    }
  }
  static typename itk::OpenCLCastImageFilter<TImage, TImage>::Pointer copy;
  if (!input.GetSource())
  {
    copy = nullptr;
    return image;
  }
  copy = itk::OpenCLCastImageFilter<TImage, TImage>::New();
  copy->SetInput(image);
  copy->UpdateOnDevice();
  return static_cast<TImage *>(copy->GetIndexedOutputs().front().GetPointer());
}

/** `connect` takes the filter and its first input, and `numbers` the filter. */
template <typename TFilter, typename TConnect, typename TNumbers>
void AddMeasure(const std::string & name, Input input, TConnect connect, TNumbers numbers)
{
  using Image = typename TFilter::InputImageType;
  const auto make = [connect](bool onDevice, Image * image)
  {
    const auto filter = NewFilter<TFilter>(onDevice);
    filter->SetInput(image);
    connect(*filter, *image);
    return Chain{ filter.GetPointer() };
  };
  AddChain<Image>(name, input, nullptr, "", make).Numbers = [numbers](itk::ProcessObject & filter)
  { return numbers(dynamic_cast<typename TFilter::CPUFilterType &>(filter)); };
}

template <typename TImage>
void AddStatistics(const std::string & name, std::int64_t cells)
{
  AddMeasure<itk::OpenCLLabelStatisticsImageFilter<TImage, Labels>>(
    name,
    Input::Volume,
    [cells](auto & filter, auto & image) { filter.SetLabelInput(BlobsLike<Labels>(image, 150, cells)); },
    [](auto & filter) {
      return std::vector<double>{ filter.GetMean(0), filter.GetSigma(0), filter.GetMean(1) };
    });
}

const bool added = []
{
  AddRow<itk::OpenCLSignedMaurerDistanceMapImageFilter<Bytes, Floats>>(
    "Signed distance map", Input::Mask, "ndi.distance_transform_edt(a == 0, float64_distances=False)", [](auto &) {});
  AddStatistics<Shorts>("Label statistics, int16, 1 label", 1);
  AddStatistics<Shorts>("Label statistics, int16, 1000 labels", 10);
  AddStatistics<Floats>("Label statistics, float, 1000 labels", 10);
  AddMeasure<itk::OpenCLLabelOverlapMeasuresImageFilter<Bytes>>(
    "Label overlap measures",
    Input::Mask,
    [](auto & filter, auto & image) { filter.SetTargetImage(BlobsLike<Bytes>(image, 200, 1)); },
    [](auto & filter) {
      return std::vector<double>{ filter.GetDiceCoefficient(0), filter.GetVolumeSimilarity() };
    });
  AddMeasure<itk::OpenCLHausdorffDistanceImageFilter<Bytes, Bytes>>(
    "Hausdorff distance",
    Input::Mask,
    [](auto & filter, auto & image) { filter.SetInput2(BlobsLike<Bytes>(image, 200, 1)); },
    [](auto & filter) {
      return std::vector<double>{ filter.GetHausdorffDistance(), filter.GetAverageHausdorffDistance() };
    });
  return true;
}();
} // namespace
} // namespace test
