// Splits touching nuclei in a fluorescence picture at the necks between them, and prints each one's area and
// brightness.

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkOpenCLBinaryFillholeImageFilter.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLLabelStatisticsImageFilter.h"
#include "itkOpenCLLiThresholdImageFilter.h"
#include "itkOpenCLMaskImageFilter.h"
#include "itkOpenCLMorphologicalWatershedImageFilter.h"
#include "itkOpenCLRelabelComponentImageFilter.h"
#include "itkOpenCLSignedMaurerDistanceMapImageFilter.h"

using Picture = itk::Image<unsigned short, 2>;
using Real = itk::Image<float, 2>;
using Mask = itk::Image<unsigned char, 2>;
using Labels = itk::Image<unsigned int, 2>;

int main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "Usage: Nuclei PICTURE LABELS > TABLE\n";
    return 2;
  }
  auto reader = itk::ImageFileReader<Picture>::New();
  reader->SetFileName(argv[1]);

  // The picture is used again at the end. As a device filter's output it stays there until then.
  auto picture = itk::OpenCLCastImageFilter<Picture, Real>::New();
  picture->SetInput(reader->GetOutput());
  const Real * brightness = picture->GetOutput();
  picture->UpdateOnDevice();

  auto smooth = itk::OpenCLDiscreteGaussianImageFilter<Real, Real>::New();
  smooth->SetInput(brightness);
  smooth->SetVariance(2);

  auto bright = itk::OpenCLLiThresholdImageFilter<Real, Mask>::New();
  bright->SetInput(smooth->GetOutput());
  bright->SetInsideValue(0);
  bright->SetOutsideValue(255);

  auto filled = itk::OpenCLBinaryFillholeImageFilter<Mask>::New();
  filled->SetInput(bright->GetOutput());

  // The distance is negative inside, so each nucleus is a basin.
  auto distance = itk::OpenCLSignedMaurerDistanceMapImageFilter<Mask, Real>::New();
  distance->SetInput(filled->GetOutput());

  auto basins = itk::OpenCLMorphologicalWatershedImageFilter<Real, Labels>::New();
  basins->SetInput(distance->GetOutput());
  basins->SetLevel(1);
  basins->MarkWatershedLineOff();

  auto masked = itk::OpenCLMaskImageFilter<Labels, Mask>::New();
  masked->SetInput(basins->GetOutput());
  masked->SetMaskImage(filled->GetOutput());

  auto nuclei = itk::OpenCLRelabelComponentImageFilter<Labels, Labels>::New();
  nuclei->SetInput(masked->GetOutput());
  nuclei->SetMinimumObjectSize(20);

  auto statistics = itk::OpenCLLabelStatisticsImageFilter<Real, Labels>::New();
  statistics->SetInput(brightness);
  statistics->SetLabelInput(nuclei->GetOutput());
  statistics->Update();

  auto writer = itk::ImageFileWriter<Labels>::New();
  writer->SetInput(nuclei->GetOutput());
  writer->SetFileName(argv[2]);
  writer->Update();

  std::cout << "label,pixels,mean\n";
  for (unsigned int label = 1; label <= nuclei->GetNumberOfObjects(); ++label)
  {
    std::cout << label << ',' << statistics->GetCount(label) << ',' << statistics->GetMean(label) << '\n';
  }
  if (nuclei->GetRanOnDevice())
  {
    std::cerr << "uploads: " << nuclei->GetContext()->GetStatistics().Uploads << '\n';
  }
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
