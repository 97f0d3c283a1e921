#include "Step.h"

#include "itkOpenCLOperationFilter.h"

namespace itkcl::python
{
namespace
{
/** The pipeline's own check, on images without pixels. */
void RequireSameGrid(const Step & step, const std::vector<ImageInfo> & inputs)
{
  const auto filter = OperationFilter::New(step.Filter->Name, step.Parameters, step.Type);
  for (std::size_t input = 0; input < inputs.size(); ++input)
  {
    const auto image = AnyImage::New();
    image->SetInfo(inputs[input]);
    input == 0 ? filter->SetInput(image) : filter->SetImage(step.Images.at(input - 1), image);
  }
  filter->UpdateOutputInformation();
}
} // namespace

OperationPointer Step::Create(const std::vector<ImageInfo> & inputs) const
try
{
  if (inputs.size() > 1 && Filter->NeedsSameGrid)
  {
    RequireSameGrid(*this, inputs);
  }
  Call call(Filter->Name, inputs, Type ? *Type : Filter->OutputType(inputs), Parameters);
  call.InputNames = Images;
  call.InputNames.insert(call.InputNames.begin(), "Input");
  OperationPointer operation = Filter->Create(call);
  operation->Verify();
  return operation;
}
catch (const itk::OpenCLError & error)
{
  // No device has been asked yet, so the fault is in the arguments.
  throw itk::OpenCLArgumentError(error.what());
}
} // namespace itkcl::python
