#include "Commands.h"
#include "Console.h"
#include "Device.h"
#include "Reader.h"
#include "itkOpenCLMeasure.h"

#include <iostream>

namespace itkcl
{
void Measure(const MeasureOptions & options)
{
  std::vector<Reader::Pointer> readers;
  const auto open = [&](const std::string & path)
  { return readers.emplace_back(Reader::New(path, options.Files.Series))->GetOutput(); };
  AnyImage * labels = open(options.Labels);
  itk::OpenCLMeasureOptions wanted;
  wanted.Image = options.Image ? open(*options.Image) : nullptr;
  wanted.Reference = options.Reference ? open(*options.Reference) : nullptr;
  wanted.Columns = options.Columns;
  wanted.Tolerance = options.Tolerance;
  Reader::Apply(options.Files, readers);
  for (const Reader::Pointer & reader : readers)
  {
    reader->TakeAsGrey();
    reader->ReadAhead();
  }
  wanted.Context = StartDevice(options.Device);
  wanted.Monitor = [](double progress) { ShowProgress(progress, "measuring"); };

  const itk::OpenCLTable table = (options.ListsPairs ? itk::OpenCLTouchingPairs : itk::OpenCLMeasure)(labels, wanted);
  ClearProgress();
  table.WriteCsv(std::cout);
}
} // namespace itkcl
