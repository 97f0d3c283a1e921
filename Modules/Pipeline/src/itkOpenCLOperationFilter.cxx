#include "itkOpenCLOperationFilter.h"

#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
OperationFilter::Pointer OperationFilter::New(const std::string & operation,
                                              Settings parameters,
                                              std::optional<ScalarType> outputType)
{
  Pointer filter = new OperationFilter(Catalogue::Get().Find(operation), std::move(parameters), outputType);
  filter->UnRegister();
  return filter;
}

OperationFilter::OperationFilter(const Description & description,
                                 Settings parameters,
                                 std::optional<ScalarType> outputType)
  : Superclass(description.Name)
  , m_Description(description)
  , m_Parameters(std::move(parameters))
  , m_OutputType(outputType)
{
}

void OperationFilter::SetImage(const std::string & name, const AnyImage * image)
{
  this->ProcessObject::SetInput(name, const_cast<AnyImage *>(image));
}

void OperationFilter::DescribeParameters(Request & request) const
{
  static_cast<Settings &>(request) = m_Parameters;
  request.FollowsItk = false;
  for (const Parameter & parameter : m_Description.Parameters)
  {
    if (parameter.Type == Parameter::Image)
    {
      request.SetImage(parameter.Name, static_cast<const AnyImage *>(this->ProcessObject::GetInput(parameter.Name)));
    }
  }
  request.OutputType = m_OutputType ? *m_OutputType : m_Description.OutputType(request.ToCall().Inputs);
}

void OperationFilter::VerifyInputInformation() const
{
  Request request;
  this->Describe(request);
  const Call call = request.ToCall();
  for (std::size_t i = 1; m_Description.NeedsSameGrid && i < call.Inputs.size(); ++i)
  {
    RequireSameGrid(Text(m_Description.Name, ": ", call.InputNames[i]), call.Inputs[i], "the input", call.Inputs[0]);
  }
}

void OperationFilter::GenerateOutputInformation()
{
  Request request;
  this->Describe(request);
  const OperationPointer operation = m_Description.Create(request.ToCall());
  operation->Verify();
  static_cast<AnyImage *>(this->GetPrimaryOutput())->SetInfo(operation->Output());
}

void OperationFilter::EnlargeOutputRequestedRegion(DataObject * output)
{
  if (m_Description.NeedsWholeImage)
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }
}
} // namespace itk::ocl::detail
