#include "Step.h"

#include "FromIndexZero.h"
#include "itkOpenCLSameGrid.h"

namespace itkcl::python
{
OperationPointer Step::Create(const std::vector<ImageInfo> & inputs) const
try
{
  for (std::size_t input = 1; Filter->NeedsSameGrid && input < inputs.size(); ++input)
  {
    RequireSameGrid(Filter->Name, inputs.front(), Images.at(input - 1), inputs[input]);
  }
  Call call(Filter->Name, inputs, Type ? *Type : Filter->OutputType(inputs), Parameters);
  call.FollowsItk = false;
  call.InputNames = Images;
  call.InputNames.insert(call.InputNames.begin(), "Input");
  OperationPointer operation = Filter->Create(call);
  operation->Verify();
  return FromIndexZero(operation);
}
catch (const itk::OpenCLError & error)
{
  // No device has been asked yet, so the fault is in the arguments.
  throw itk::OpenCLArgumentError(error.what());
}
} // namespace itkcl::python
