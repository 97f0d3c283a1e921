#include "Chain.h"

#include "TransformFiles.h"
#include "itkOpenCLText.h"

#include <algorithm>
#include <utility>

namespace itkcl
{
namespace
{
/** An image with a file's geometry, and no pixels. */
AnyImage::Pointer GridOf(const Reader & file)
{
  AnyImage::Pointer grid = AnyImage::New();
  ImageInfo info = file.Info();
  info.Pixel = {};
  grid->SetInfo(info);
  return grid;
}

/** Whether the operation would take this grid as an input, and ask for none of its pixels. */
bool TakesOnlyGrid(const Description & description, Call call, std::size_t input, const ImageInfo & grid)
{
  call.Inputs[input] = grid;
  try
  {
    const OperationPointer operation = description.Create(call);
    return operation->InputBox(input, operation->Output().Largest).IsEmpty();
  }
  catch (const itk::OpenCLError &)
  {
    return false;
  }
}
} // namespace

Chain::Chain(std::vector<Step> steps, const std::string & input, std::vector<std::string> series)
  : m_Steps(std::move(steps))
  , m_Series(std::move(series))
  , m_Readers{ Reader::New(input, m_Series) }
  , m_Result(m_Readers.front()->GetOutput())
  , m_Named{ { "input", m_Result } }
{
  std::vector<Arguments> arguments;
  for (const Step & step : m_Steps)
  {
    arguments.push_back(this->Connect(step));
  }
  this->UpdateInformation();
  if (m_Result->GetInfo().Largest.IsEmpty())
  {
    throw itk::OpenCLArgumentError("These steps leave an image with no pixels.");
  }
  for (std::size_t i = 0; i < m_Steps.size(); ++i)
  {
    this->DropUnreadFiles(*m_Filters[i], *m_Steps[i].Filter, arguments[i]);
  }
  m_Result->UpdateOutputInformation();
}

AnyImage * Chain::ImageFor(const Step & step, const std::string & key)
{
  const std::string & value = step.Parameters.String(key);
  if (value.rfind('@', 0) == 0)
  {
    const auto found = m_Named.find(Lowercase(value.substr(1)));
    if (found == m_Named.end())
    {
      throw itk::OpenCLArgumentError(Text(step.Filter->Name,
                                          ": ",
                                          key,
                                          '=',
                                          value,
                                          " names no earlier step. Give one As=",
                                          value.substr(1),
                                          ", or write ./",
                                          value,
                                          " for a file."));
    }
    return found->second;
  }
  return m_Readers.emplace_back(Reader::New(value, m_Series))->GetOutput();
}

Chain::Arguments Chain::Connect(const Step & step)
{
  Arguments arguments{ step.Parameters, {} };
  for (const Parameter & parameter : step.Filter->Parameters)
  {
    const std::string & name = parameter.Name;
    if (step.Parameters.Has(name) && parameter.Type == Parameter::Image)
    {
      arguments.Images.emplace_back(name, this->ImageFor(step, name));
      arguments.Values.Erase(name);
    }
    else if (step.Parameters.Has(name) && parameter.Type == Parameter::Transform)
    {
      arguments.Values.SetObject(name, itk::TransformBase::ConstPointer(ReadTransform(step.Parameters.String(name))));
    }
  }
  const auto filter = OperationFilter::New(step.Filter->Name, arguments.Values, step.Type);
  filter->SetInput(m_Result);
  m_Result = filter->GetOutput();
  m_Filters.push_back(filter);
  filter->SetObjectName(std::to_string(m_Filters.size()));
  for (const auto & [name, image] : arguments.Images)
  {
    filter->SetImage(name, image);
  }
  if (!step.Name.empty() && !m_Named.emplace(step.Name, m_Result).second)
  {
    throw itk::OpenCLArgumentError(Text(step.Filter->Name, ": the name ", step.Name, " is taken."));
  }
  return arguments;
}

/** Filters that need scalars take a grey picture that was saved in colour as grey. */
void Chain::UpdateInformation()
{
  for (bool isFirst = true;; isFirst = false)
  {
    try
    {
      m_Result->UpdateOutputInformation();
      return;
    }
    catch (const itk::OpenCLUnsupportedError & error)
    {
      if (isFirst && std::count_if(m_Readers.begin(),
                                   m_Readers.end(),
                                   [](const Reader::Pointer & reader) { return reader->TakeAsGrey(); }) > 0)
      {
        continue;
      }
      for (const Reader::Pointer & reader : m_Readers)
      {
        if (reader->IsColour())
        {
          throw itk::OpenCLUnsupportedError(Text(
            error.what(),
            ' ',
            reader->Path(),
            " is in colour: take its brightness with RGBToLuminance, or a channel with VectorIndexSelectionCast."));
        }
      }
      throw;
    }
  }
}

/** Such as Resample's ReferenceImage, which may be large, or of a type that the device does not have. */
void Chain::DropUnreadFiles(OperationFilter & filter, const Description & description, const Arguments & arguments)
{
  const ScalarType outputType = filter.GetOutput()->GetInfo().Pixel.Type;
  Call call(description.Name, { filter.GetInput()->GetInfo() }, outputType, arguments.Values);
  call.InputNames = { "Input" };
  for (const auto & [name, image] : arguments.Images)
  {
    call.InputNames.push_back(name);
    call.Inputs.push_back(image->GetInfo());
  }
  for (std::size_t input = 1; input < call.Inputs.size(); ++input)
  {
    const auto isSource = [&](const Reader::Pointer & reader)
    { return reader->GetOutput() == arguments.Images[input - 1].second; };
    const auto reader = std::find_if(m_Readers.begin() + 1, m_Readers.end(), isSource);
    if (reader != m_Readers.end() && TakesOnlyGrid(description, call, input, GridOf(**reader)->GetInfo()))
    {
      filter.SetImage(call.InputNames[input], GridOf(**reader));
      m_Readers.erase(reader);
    }
  }
}

bool Chain::GivesLabels() const
{
  bool hasLabels = false;
  for (const Step & step : m_Steps)
  {
    hasLabels = step.Filter->GivesLabels || (hasLabels && step.Filter->Accuracy == "identical");
  }
  return hasLabels;
}
} // namespace itkcl
