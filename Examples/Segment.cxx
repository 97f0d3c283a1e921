// Segments a volume in five steps. The pixels go to the device once and come back once.

#include "itkFlatStructuringElement.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkOpenCLBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"

using Scan = itk::Image<short, 3>;
using Smooth = itk::Image<float, 3>;
using Mask = itk::Image<unsigned char, 3>;
using Labels = itk::Image<unsigned int, 3>;
using Element = itk::FlatStructuringElement<3>;

int main(int argc, char ** argv)
try
{
  if (argc != 4)
  {
    std::cerr << "Usage: Segment INPUT OUTPUT THRESHOLD\n";
    return 2;
  }
  auto reader = itk::ImageFileReader<Scan>::New();
  reader->SetFileName(argv[1]);

  auto median = itk::OpenCLMedianImageFilter<Scan, Scan>::New();
  median->SetInput(reader->GetOutput());
  median->SetRadius(1);

  auto smooth = itk::OpenCLDiscreteGaussianImageFilter<Scan, Smooth>::New();
  smooth->SetInput(median->GetOutput());
  smooth->SetVariance(4);

  auto threshold = itk::OpenCLBinaryThresholdImageFilter<Smooth, Mask>::New();
  threshold->SetInput(smooth->GetOutput());
  threshold->SetLowerThreshold(std::stof(argv[3]));

  auto closing = itk::OpenCLBinaryMorphologicalClosingImageFilter<Mask, Mask, Element>::New();
  closing->SetInput(threshold->GetOutput());
  closing->SetKernel(Element::Ball(Element::RadiusType::Filled(3)));

  auto labels = itk::OpenCLConnectedComponentImageFilter<Mask, Labels>::New();
  labels->SetInput(closing->GetOutput());

  auto writer = itk::ImageFileWriter<Labels>::New();
  writer->SetInput(labels->GetOutput());
  writer->SetFileName(argv[2]);
  writer->Update();

  std::cout << labels->GetObjectCount() << " objects, on "
            << (labels->GetRanOnDevice() ? labels->GetContext()->GetDevice().GetName() : "ITK's CPU filters") << '\n';
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
