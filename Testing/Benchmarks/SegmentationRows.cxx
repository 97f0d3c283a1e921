// The table's rows for segmentation and registration.

#include "Benchmark.h"
#include "itkOpenCLBinaryDilateImageFilter.h"
#include "itkOpenCLBinaryFillholeImageFilter.h"
#include "itkOpenCLBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLCannyEdgeDetectionImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLDemonsRegistrationFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLHMinimaImageFilter.h"
#include "itkOpenCLLabelStatisticsImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"
#include "itkOpenCLMorphologicalWatershedImageFilter.h"
#include "itkOpenCLOtsuThresholdImageFilter.h"
#include "itkOpenCLSignedMaurerDistanceMapImageFilter.h"
#include "itkOpenCLThresholdSegmentationLevelSetImageFilter.h"

namespace test
{
namespace
{
template <typename I>
Filters Steps(Trial & trial, int count)
{
  const auto median = Configured<itk::OpenCLMedianImageFilter<I, I>>(trial, trial.Get<I>());
  const auto gaussian =
    Configured<itk::OpenCLDiscreteGaussianImageFilter<I, FloatsLike<I>>>(trial, median->GetOutput(), "Variance=4");
  const auto threshold = Configured<itk::OpenCLBinaryThresholdImageFilter<FloatsLike<I>, BytesLike<I>>>(
    trial, gaussian->GetOutput(), "LowerThreshold=150");
  if (count == 3)
  {
    return { median, gaussian, threshold };
  }
  const auto closing =
    Configured<itk::OpenCLBinaryMorphologicalClosingImageFilter<BytesLike<I>, BytesLike<I>, FlatLike<I>>>(
      trial, threshold->GetOutput(), "Radius=3");
  return { median,
           gaussian,
           threshold,
           closing,
           Configured<itk::OpenCLConnectedComponentImageFilter<BytesLike<I>, LabelsLike<I>>>(trial,
                                                                                             closing->GetOutput()) };
}

const auto MeansAndSigmas = [](auto & filter)
{
  std::vector<double> numbers;
  for (unsigned int label = 0; label <= 1024; ++label)
  {
    if (filter.HasLabel(label))
    {
      numbers.insert(numbers.end(), { filter.GetMean(label), filter.GetSigma(label) });
    }
  }
  return numbers;
};

const auto FrontInARange = [](auto & filter, Trial & trial)
{
  filter.SetFeatureImage(trial.Get<typename std::decay_t<decltype(filter)>::FeatureImageType>());
  filter.SetMaximumRMSError(0);
  filter.SetLowerThreshold(-400);
  filter.SetUpperThreshold(400);
  filter.SetPropagationScaling(1);
  filter.SetCurvatureScaling(200);
};

const bool ofEachType = ForEachType<unsigned char, short, float>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLOtsuThresholdImageFilter<I, BytesLike<I>>>("Otsu's threshold", "InsideValue=0 OutsideValue=1");
    AddMeasure<itk::OpenCLLabelStatisticsImageFilter<I, LabelsLike<I>>>(
      "Label statistics", "LabelInput=@labels", MeansAndSigmas);
  });

const bool ofBytes = ForEachType<unsigned char>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLBinaryDilateImageFilter<I, I, FlatLike<I>>>("Binary dilation, ball 3", "Radius=3", Input::Mask)
      .IsSerialInItk = true;
    AddRow<itk::OpenCLBinaryFillholeImageFilter<I>>("Hole filling", "", Input::Mask);
    AddRow<itk::OpenCLSignedMaurerDistanceMapImageFilter<I, FloatsLike<I>>>("Signed distance map", "", Input::Mask);
  });

const bool ofShorts = ForEachType<short>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddChain<I, LabelsLike<I>>("The five-step chain", [](Trial & trial) { return Steps<I>(trial, 5); }).IsSerialInItk =
      true;
    AddChain<I, BytesLike<I>>("The three-step chain", [](Trial & trial) { return Steps<I>(trial, 3); }).IsInTable =
      false;
    AddRow<itk::OpenCLHMinimaImageFilter<I, I>>("H-minima", "Height=100").IsSerialInItk = true;
  });

// Without ties, a watershed can be checked against ITK's.
const bool ofRanks = ForEachType<int>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    const auto deep = [](auto & filter, Trial &)
    { filter.SetLevel(static_cast<int>(0.1 * filter.GetInput()->GetLargestPossibleRegion().GetNumberOfPixels())); };
    AddRow<itk::OpenCLMorphologicalWatershedImageFilter<I, LabelsLike<I>>>(
      "Watershed of deep minima", "MarkWatershedLine=false", Input::Ranks, deep)
      .IsSerialInItk = true;
  });

const bool ofFloats = ForEachType<float>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLCannyEdgeDetectionImageFilter<I, I>>("Canny, variance 2",
                                                           "Variance=2 LowerThreshold=60 UpperThreshold=120");
    Row & front = AddRow<itk::OpenCLThresholdSegmentationLevelSetImageFilter<I, I>>(
      "Threshold level set, 100 iterations", "NumberOfIterations=100", Input::Sphere, FrontInARange);
    front.Bound = Tolerance();
    front.IsSerialInItk = true;
    const auto shifted = [](auto & filter, Trial & trial)
    {
      filter.SetMovingImage(trial.Get<I>(Input::Shifted));
      filter.SetCoordinateTolerance(10);
    };
    using Field = itk::Image<itk::Vector<float, I::ImageDimension>, I::ImageDimension>;
    AddRow<itk::OpenCLDemonsRegistrationFilter<I, I, Field>>(
      "Demons, per iteration", "NumberOfIterations=5", Input::Volume, shifted)
      .Iterations = 5;
  });
} // namespace
} // namespace test
