#include "itkOpenCLOperationFilter.h"

#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
std::string GridText(const ImageInfo & info)
{
  const auto list = [&](const std::array<double, Axes> & values)
  {
    std::vector<std::string> numbers;
    std::transform(values.begin(),
                   values.begin() + info.Dimension,
                   std::back_inserter(numbers),
                   [](double value) { return Text(value + 0.0); });
    return Join(numbers, ",");
  };
  std::vector<std::string> rows;
  std::transform(info.Direction.begin(), info.Direction.begin() + info.Dimension, std::back_inserter(rows), list);
  return Text("size ",
              SizeText(info.Largest, info.Dimension),
              ", spacing ",
              list(info.Spacing),
              ", origin ",
              list(info.Origin),
              ", direction ",
              Join(rows, ";"));
}

/** By ITK's own tolerances. */
bool HaveSameGrid(const ImageInfo & a, const ImageInfo & b)
{
  const double length = ImageToImageFilterCommon::GetGlobalDefaultCoordinateTolerance() * a.Spacing[0];
  const auto areClose = [](const auto & first, const auto & second, double tolerance)
  {
    return std::equal(
      first.begin(), first.end(), second.begin(), [&](double x, double y) { return std::abs(x - y) <= tolerance; });
  };
  bool same = a.Largest == b.Largest && areClose(a.Spacing, b.Spacing, length) && areClose(a.Origin, b.Origin, length);
  for (unsigned int row = 0; row < Axes; ++row)
  {
    same = same &&
           areClose(a.Direction[row], b.Direction[row], ImageToImageFilterCommon::GetGlobalDefaultDirectionTolerance());
  }
  return same;
}
} // namespace

void RequireSameGrid(const std::string & name,
                     const ImageInfo & image,
                     const std::string & otherName,
                     const ImageInfo & other)
{
  if (!HaveSameGrid(other, image))
  {
    throw OpenCLError(
      Text(name, " (", GridText(image), ") is not on the grid of ", otherName, " (", GridText(other), ")."));
  }
}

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
