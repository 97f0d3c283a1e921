#include "StepPipeline.h"

#include "Device.h"
#include "Transforms.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLRehearsal.h"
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
} // namespace

StepPipeline::StepPipeline(std::vector<Step> steps,
                           const std::string & input,
                           const FileOptions & options,
                           const DeviceOptions & device)
  : m_Steps(std::move(steps))
  , m_Series(options.Series)
  , m_Readers{ Reader::New(input, m_Series) }
  , m_Result(m_Readers.front()->GetOutput())
  , m_Origin(m_Readers.front()->Header().Origin)
  , m_Unit(m_Readers.front()->Info().Unit)
  , m_Named{ { "input", m_Result } }
{
  for (Step & step : m_Steps)
  {
    this->Connect(step, device);
  }
  Reader::Apply(options, m_Readers);
}

bool StepPipeline::Surveys() const
{
  return std::any_of(m_Steps.begin(), m_Steps.end(), [](const Step & step) { return step.Filter->Survey != nullptr; });
}

void StepPipeline::Plan()
{
  this->UpdateInformation();
  if (m_Result->GetInfo().Largest.IsEmpty())
  {
    throw itk::OpenCLArgumentError("These steps leave an image with no pixels.");
  }
  for (std::size_t i = 0; i < m_Steps.size(); ++i)
  {
    this->DropUnreadFiles(*m_Filters[i], m_Steps[i]);
  }
  m_Result->UpdateOutputInformation();
}

AnyImage * StepPipeline::ImageFor(const Step & step, const std::string & key)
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
  if (step.Filter->Find(key)->GivesOnlyGrid)
  {
    m_Origin.NiftiOfGrid = reader.Header().Origin.NiftiOfGrid;
    m_Unit = reader.Info().Unit == LengthUnit::Unknown ? m_Unit : reader.Info().Unit;
  }
  return reader.GetOutput();
}

void StepPipeline::Connect(Step & step, const DeviceOptions & device)
{
  // The images come first, because a transform is in the unit of the reference grid.
  std::map<std::string, AnyImage *> images;
  for (const std::string & name : step.ImageNames())
  {
    images[name] = this->ImageFor(step, name);
  }
  for (const Parameter & parameter : step.Filter->Parameters)
  {
    if (step.Parameters.Has(parameter.Name) && parameter.Type == Parameter::Transform)
    {
      const auto & words = step.Parameters.Object<std::vector<std::string>>(parameter.Name);
      step.Parameters.SetObject(parameter.Name, ReadTransforms(words, m_Unit, device));
    }
  }
  step.HasDouble = [device] { return HasDouble(*StartDevice(device)); };
  const auto filter = OperationFilter::New(step);
  filter->SetInput(m_Result);
  m_Result = filter->GetOutput();
  m_Filters.push_back(filter);
  filter->SetObjectName(std::to_string(m_Filters.size()));
  for (const auto & [name, image] : images)
  {
    filter->SetImage(name, image);
  }
  if (!step.Name.empty() && !m_Named.emplace(step.Name, m_Result).second)
  {
    throw itk::OpenCLArgumentError(Text(step.Filter->Name, ": the name ", step.Name, " is taken."));
  }
}

/** Filters that need scalars take a grey picture that was saved in colour as grey. */
void StepPipeline::UpdateInformation()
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
void StepPipeline::DropUnreadFiles(OperationFilter & filter, const Step & step)
{
  for (const std::string & name : step.ImageNames())
  {
    const auto reader =
      std::find_if(m_Readers.begin() + 1,
                   m_Readers.end(),
                   [&](const Reader::Pointer & each) { return each->GetOutput() == filter.GetImage(name); });
    if (reader != m_Readers.end() && step.Filter->Find(name)->GivesOnlyGrid)
    {
      filter.SetImage(name, GridOf(**reader));
      m_Readers.erase(reader);
    }
  }
}

void StepPipeline::CompileAhead(const itk::OpenCLContext::Pointer & context) const
{
  Evaluator evaluator(context);
  std::map<const AnyImage *, NodePointer> nodes;
  Leases leases;
  // A file's image, or that of a step which had to stop, gets a buffer with any contents.
  const auto nodeOf = [&](const AnyImage * image)
  {
    NodePointer & node = nodes[image];
    if (!node)
    {
      const ImageInfo info = image->GetInfo();
      const DeviceImage pixels(evaluator.MainQueue(), info.Pixel, info.Largest);
      node = Node::Borrow(info, info.Largest, {});
      node->Keep(pixels);
      node->Lease(leases);
    }
    return node;
  };
  const auto fits = [&](const auto & source) { return FitsEasily(source->GetOutput()->GetInfo(), *context); };
  if (!std::all_of(m_Readers.begin(), m_Readers.end(), fits) || !std::all_of(m_Filters.begin(), m_Filters.end(), fits))
  {
    return;
  }
  for (std::size_t i = 0; i < m_Steps.size(); ++i)
  {
    Rehearse(*context,
             [&]
             {
               Nodes inputs{ nodeOf(m_Filters[i]->GetInput()) };
               for (const std::string & name : m_Steps[i].ImageNames())
               {
                 inputs.push_back(nodeOf(m_Filters[i]->GetImage(name)));
               }
               Settings results;
               const NodePointer output =
                 m_Filters[i]->GetStep().Create(InfosOf(inputs))->Apply(inputs, evaluator, results);
               nodes[m_Filters[i]->GetOutput()] = output;
             });
  }
  Rehearse(*context, [&] { evaluator.Materialize(nodeOf(m_Result)); });
}

bool StepPipeline::GivesLabels() const
{
  bool hasLabels = false;
  for (const Step & step : m_Steps)
  {
    const bool blendsLabels = step.Parameters.Has("Interpolator") && step.Parameters.String("Interpolator") == "label";
    hasLabels = step.Filter->GivesLabels || blendsLabels || (hasLabels && step.Filter->PicksValues);
  }
  return hasLabels;
}
} // namespace itkcl
