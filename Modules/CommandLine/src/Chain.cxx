#include "Chain.h"

#include "CrashGuard.h"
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

/** Of the files that an image is made from. */
void TakeAsGrey(const itk::DataObject & image)
{
  if (auto * reader = dynamic_cast<Reader *>(image.GetSource().GetPointer()))
  {
    reader->TakeAsGrey();
    return;
  }
  for (const auto & input : image.GetSource()->GetInputs())
  {
    TakeAsGrey(*input);
  }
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

Chain::Chain(std::vector<Step> steps, const std::string & input, const FileOptions & options)
  : m_Steps(std::move(steps))
  , m_Series(options.Series)
  , m_Readers{ Reader::New(input, m_Series) }
  , m_Result(m_Readers.front()->GetOutput())
  , m_Origin(m_Readers.front()->Header().Origin)
  , m_Unit(m_Readers.front()->Info().Unit)
  , m_Named{ { "input", m_Result } }
{
  std::vector<Arguments> arguments;
  for (const Step & step : m_Steps)
  {
    arguments.push_back(this->Connect(step));
  }
  Reader::Apply(options, m_Readers);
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
  Reader & reader = *m_Readers.emplace_back(Reader::New(value, m_Series));
  if (key == "ReferenceImage")
  {
    m_Origin.NiftiOfGrid = reader.Header().Origin.NiftiOfGrid;
    m_Unit = reader.Info().Unit == LengthUnit::Unknown ? m_Unit : reader.Info().Unit;
  }
  return reader.GetOutput();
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
  }
  for (const Parameter & parameter : step.Filter->Parameters)
  {
    if (step.Parameters.Has(parameter.Name) && parameter.Type == Parameter::Transform)
    {
      const std::string & path = step.Parameters.String(parameter.Name);
      const CrashGuard guard("Cannot read " + path);
      arguments.Values.SetObject(parameter.Name, itk::TransformBase::ConstPointer(ReadTransform(path, m_Unit)));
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
  for (std::size_t i = 0; i < m_Steps.size(); ++i)
  {
    for (const auto & input : m_Filters[i]->GetInputs())
    {
      input->UpdateOutputInformation();
      if (!m_Steps[i].Filter->TakesComponents && static_cast<const AnyImage &>(*input).GetInfo().Pixel.Components > 1)
      {
        TakeAsGrey(*input);
      }
    }
  }
  m_Result->UpdateOutputInformation();
}

/** Such as Resample's ReferenceImage, which may be large, or of a type that the device does not have. */
void Chain::DropUnreadFiles(OperationFilter & filter, const Description & description, const Arguments & arguments)
{
  const ScalarType outputType = filter.GetOutput()->GetInfo().Pixel.Type;
  Call call(description.Name, { filter.GetInput()->GetInfo() }, outputType, arguments.Values);
  call.InputNames = { "Input" };
  call.FollowsItk = false;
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
