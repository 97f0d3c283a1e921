#include "Commands.h"
#include "Console.h"
#include "Reader.h"
#include "itkOpenCLMeasurements.h"
#include "itkOpenCLText.h"

#include <iostream>

namespace itkcl
{
void Measure(const MeasureOptions & options)
{
  const std::uint64_t budget = options.Memory.empty() ? 0 : ParseBytes(options.Memory, "--memory");
  std::vector<Reader::Pointer> readers;
  const auto open = [&](const std::string & path)
  {
    Reader & reader = *readers.emplace_back(Reader::New(path, options.Series));
    reader.TakeAsGrey();
    return reader.GetOutput();
  };
  AnyImage * labels = open(options.Labels);
  AnyImage * image = options.Image ? open(*options.Image) : nullptr;
  AnyImage * reference = options.Reference ? open(*options.Reference) : nullptr;
  const auto context = options.Device.empty() ? itk::OpenCLContext::New()
                                              : itk::OpenCLContext::New(SelectDevices(options.Device, "--device"));
  context->SetMemoryBudget(budget);

  const Measurements table =
    Measurements::Of(context, *labels, image, reference, [](double progress) { ShowProgress(progress, "measuring"); });
  ClearProgress();
  table.WriteCsv(std::cout);
}
} // namespace itkcl
