#include "Commands.h"
#include "Console.h"
#include "Device.h"
#include "Reader.h"
#include "itkOpenCLMeasurements.h"

#include <iostream>

namespace itkcl
{
void Measure(const MeasureOptions & options)
{
  std::vector<Reader::Pointer> readers;
  const auto open = [&](const std::string & path)
  { return readers.emplace_back(Reader::New(path, options.Files.Series))->GetOutput(); };
  AnyImage * labels = open(options.Labels);
  AnyImage * image = options.Image ? open(*options.Image) : nullptr;
  AnyImage * reference = options.Reference ? open(*options.Reference) : nullptr;
  Reader::Apply(options.Files, readers);
  for (const Reader::Pointer & reader : readers)
  {
    reader->TakeAsGrey();
    reader->ReadAhead();
  }
  const auto context = StartDevice(options.Device);

  const Measurements table =
    Measurements::Of(context, *labels, image, reference, [](double progress) { ShowProgress(progress, "measuring"); });
  ClearProgress();
  table.WriteCsv(std::cout);
}
} // namespace itkcl
