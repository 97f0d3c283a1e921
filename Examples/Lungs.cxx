// Finds the lungs in a chest CT, in Hounsfield units: the largest body of air that is not the air around the patient.

#include "itkFlatStructuringElement.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkOpenCLBinaryFillholeImageFilter.h"
#include "itkOpenCLBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLChangeLabelImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLConstantPadImageFilter.h"
#include "itkOpenCLCropImageFilter.h"
#include "itkOpenCLRelabelComponentImageFilter.h"

using Scan = itk::Image<short, 3>;
using Mask = itk::Image<unsigned char, 3>;
using Labels = itk::Image<unsigned int, 3>;
using Element = itk::FlatStructuringElement<3>;

int main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "Usage: Lungs CT MASK\n";
    return 2;
  }
  auto reader = itk::ImageFileReader<Scan>::New();
  reader->SetFileName(argv[1]);

  auto air = itk::OpenCLBinaryThresholdImageFilter<Scan, Mask>::New();
  air->SetInput(reader->GetOutput());
  air->SetUpperThreshold(-400);

  // A sheet of air in front of the patient joins the air outside, and makes it the first component.
  const Mask::SizeType sheet{ { 0, 1, 0 } };
  auto padded = itk::OpenCLConstantPadImageFilter<Mask, Mask>::New();
  padded->SetInput(air->GetOutput());
  padded->SetPadLowerBound(sheet);
  padded->SetConstant(255);

  auto components = itk::OpenCLConnectedComponentImageFilter<Mask, Labels>::New();
  components->SetInput(padded->GetOutput());

  auto inside = itk::OpenCLChangeLabelImageFilter<Labels, Labels>::New();
  inside->SetInput(components->GetOutput());
  inside->SetChange(1, 0);

  auto bySize = itk::OpenCLRelabelComponentImageFilter<Labels, Labels>::New();
  bySize->SetInput(inside->GetOutput());

  auto largest = itk::OpenCLBinaryThresholdImageFilter<Labels, Mask>::New();
  largest->SetInput(bySize->GetOutput());
  largest->SetLowerThreshold(1);
  largest->SetUpperThreshold(1);

  auto cropped = itk::OpenCLCropImageFilter<Mask, Mask>::New();
  cropped->SetInput(largest->GetOutput());
  cropped->SetLowerBoundaryCropSize(sheet);

  // These take in the vessels.
  auto closed = itk::OpenCLBinaryMorphologicalClosingImageFilter<Mask, Mask, Element>::New();
  closed->SetInput(cropped->GetOutput());
  closed->SetKernel(Element::Ball(Element::RadiusType::Filled(2)));

  auto lungs = itk::OpenCLBinaryFillholeImageFilter<Mask>::New();
  lungs->SetInput(closed->GetOutput());

  auto writer = itk::ImageFileWriter<Mask>::New();
  writer->SetInput(lungs->GetOutput());
  writer->SetFileName(argv[2]);
  writer->Update();

  std::cout << bySize->GetSizeOfObjectInPhysicalUnits(1) / 1e6 << " litres of air";
  if (lungs->GetRanOnDevice())
  {
    std::cout << "; uploads: " << lungs->GetContext()->GetStatistics().Uploads;
  }
  std::cout << '\n';
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
