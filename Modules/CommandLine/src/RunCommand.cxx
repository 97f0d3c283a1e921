#include "Commands.h"
#include "Console.h"
#include "Preview.h"
#include "Reader.h"
#include "Report.h"
#include "Steps.h"
#include "TransformFiles.h"
#include "Writer.h"
#include "itkOpenCLText.h"

#include <chrono>

namespace itkcl
{
namespace
{
/** The host memory for one division's input and output, halos apart. */
constexpr std::int64_t DivisionBytes = std::int64_t{ 512 } << 20;

double Now()
{
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/** An image with a file's geometry, and no pixels. */
AnyImage::Pointer GridOf(const Reader & file)
{
  AnyImage::Pointer grid = AnyImage::New();
  ImageInfo info = file.Info();
  info.Pixel = {};
  grid->SetInfo(info);
  return grid;
}

class Job
{
public:
  explicit Job(const RunOptions & options)
    : m_Options(options)
    , m_Steps(ParseSteps(options.Steps))
  {
    const std::uint64_t budget = options.Memory.empty() ? 0 : ParseBytes(options.Memory, "--memory");
    m_Readers.push_back(Reader::New(options.Input, options.Series));
    this->Connect();
    m_Context = options.Device.empty() ? itk::OpenCLContext::New()
                                       : itk::OpenCLContext::New(SelectDevices(options.Device, "--device"));
    m_Context->SetMemoryBudget(budget);
    m_Context->SetProfiling(!options.Report.empty());
    itk::OpenCLContext::SetDefault(m_Context);
  }

  void Run()
  {
    CatchInterrupts();
    const ImageInfo info = m_Result->GetInfo();
    const Reader & input = *m_Readers.front();
    Writer writer(m_Options.Output,
                  info,
                  info.Pixel.Components == input.Info().Pixel.Components ? input.PixelKind()
                                                                         : itk::IOPixelEnum::VECTOR);
    const auto report = m_Options.Report.empty() ? nullptr : std::make_unique<Draft>(m_Options.Report);
    const auto preview = m_Options.Preview.empty() ? nullptr : std::make_unique<Draft>(m_Options.Preview);
    if (preview)
    {
      m_Slices = { { input.Info(), false }, { info, this->GivesLabels() } };
    }
    this->Observe();
    this->Stream(writer);
    if (preview)
    {
      WritePreview(*preview, m_Slices[0], m_Slices[1]);
    }
    m_Report.TotalMilliseconds = Now() - m_Start;
    if (report)
    {
      m_Report.Write(report->Path(), *m_Context);
    }
    this->Show(1, "");
    writer.Commit();
    for (const Draft * draft : { preview.get(), report.get() })
    {
      draft != nullptr ? draft->Commit() : void();
    }
    ClearProgress();
    m_Report.PrintResults();
  }

private:
  AnyImage::Pointer ImageFor(const Step & step,
                             const std::string & key,
                             const std::map<std::string, AnyImage *> & named)
  {
    const std::string & value = step.Parameters.String(key);
    if (value.rfind('@', 0) == 0)
    {
      const auto found = named.find(Lowercase(value.substr(1)));
      if (found == named.end())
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
    const Reader::Pointer reader = Reader::New(value, m_Options.Series);
    const bool isOnlyGrid = step.Filter->Name == "Resample" && key == "ReferenceImage";
    return isOnlyGrid ? GridOf(*reader) : AnyImage::Pointer(m_Readers.emplace_back(reader)->GetOutput());
  }

  /** Filters that need scalars take a grey picture that was saved in colour as grey. */
  void UpdateInformation()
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

  /** Makes the filters and checks their parameters against the images' headers. */
  void Connect()
  {
    m_Result = m_Readers.front()->GetOutput();
    std::map<std::string, AnyImage *> named{ { "input", m_Result } };
    for (const Step & step : m_Steps)
    {
      Settings values = step.Parameters;
      std::map<std::string, AnyImage::Pointer> images;
      for (const Parameter & parameter : step.Filter->Parameters)
      {
        const std::string & name = parameter.Name;
        if (step.Parameters.Has(name) && parameter.Type == Parameter::Image)
        {
          images[name] = this->ImageFor(step, name, named);
          values.Erase(name);
        }
        else if (step.Parameters.Has(name) && parameter.Type == Parameter::Transform)
        {
          values.SetObject(name, itk::TransformBase::ConstPointer(ReadTransform(step.Parameters.String(name))));
        }
      }
      const auto filter = m_Report.Filters.emplace_back(OperationFilter::New(step.Filter->Name, values, step.Type));
      filter->SetObjectName(std::to_string(m_Report.Filters.size()));
      filter->SetInput(m_Result);
      for (const auto & [name, image] : images)
      {
        filter->SetImage(name, image);
      }
      m_Result = filter->GetOutput();
      if (!step.Name.empty() && !named.emplace(step.Name, m_Result).second)
      {
        throw itk::OpenCLArgumentError(Text(step.Filter->Name, ": the name ", step.Name, " is taken."));
      }
    }
    this->UpdateInformation();
    if (m_Result->GetInfo().Largest.IsEmpty())
    {
      throw itk::OpenCLArgumentError("These steps leave an image with no pixels.");
    }
  }

  bool GivesLabels() const
  {
    bool hasLabels = false;
    for (const Step & step : m_Steps)
    {
      hasLabels = step.Filter->GivesLabels || (hasLabels && step.Filter->Accuracy == "identical");
    }
    return hasLabels;
  }

  /** Draws the bar, and stops if the user has asked to. */
  void Show(double inDivision, const std::string & activity)
  {
    m_Progress =
      std::max(m_Progress, (static_cast<double>(m_Division) + inDivision) / static_cast<double>(m_Report.Divisions));
    ShowProgress(std::min(m_Progress, 1.0), activity);
    if (IsInterrupted())
    {
      throw itk::ProcessAborted();
    }
  }

  void Observe()
  {
    for (const auto & reader : m_Readers)
    {
      reader->AddObserver(itk::StartEvent(),
                          [this](const itk::EventObject &)
                          {
                            this->Show(0, "reading");
                            m_Report.ReadMilliseconds -= Now();
                          });
      reader->AddObserver(itk::EndEvent(), [this](const itk::EventObject &) { m_Report.ReadMilliseconds += Now(); });
    }
    if (!m_Slices.empty())
    {
      m_Readers.front()->AddObserver(
        itk::EndEvent(), [this](const itk::EventObject &) { m_Slices[0].Gather(*m_Readers.front()->GetOutput()); });
    }
    for (const auto & filter : m_Report.Filters)
    {
      // The last filter does the work of those before it, unless they need the whole image.
      const bool isLast = filter == m_Report.Filters.back();
      filter->AddObserver(itk::ProgressEvent(),
                          [this, isLast, source = filter.GetPointer()](const itk::EventObject &)
                          { this->Show(0.1 + (isLast ? 0.8 * source->GetProgress() : 0), source->GetNameOfClass()); });
      filter->AddObserver(itk::EndEvent(),
                          [this, source = filter.GetPointer()](const itk::EventObject &)
                          { m_Tiles = std::max(m_Tiles, source->GetNumberOfTiles()); });
    }
  }

  Box Division(std::int64_t number, std::int64_t count) const
  {
    Box slab = m_Result->GetInfo().Largest;
    const unsigned int axis = SlabAxis(slab);
    const std::int64_t length = slab.Size[axis];
    slab.Index[axis] += number * length / count;
    slab.Size[axis] = (number + 1) * length / count - number * length / count;
    return slab;
  }

  std::int64_t ChooseDivisions(const Writer & writer)
  {
    const ImageInfo info = m_Result->GetInfo();
    auto bytes = static_cast<std::int64_t>(info.Pixel.Bytes(info.Largest));
    std::vector<std::string> whole;
    for (const auto & reader : m_Readers)
    {
      bytes += static_cast<std::int64_t>(reader->Info().Pixel.Bytes(reader->Info().Largest));
      if (!reader->CanStream())
      {
        whole.push_back(reader->Path());
      }
    }
    if (!writer.CanStream())
    {
      whole.push_back(m_Options.Output);
    }
    const std::int64_t count = std::min(m_Options.Divisions > 0 ? m_Options.Divisions : DivideUp(bytes, DivisionBytes),
                                        info.Largest.Size[SlabAxis(info.Largest)]);
    if (count > 1 && !whole.empty())
    {
      Say(
        Text(Join(whole, " and "),
             " cannot be streamed, and will be held in memory whole. Uncompressed .mha, .mhd and .nii files stream."));
    }
    if (count > 1 && m_Options.Divisions == 0)
    {
      // Divisions that each need the whole input would only repeat the work.
      m_Result->SetRequestedRegion(this->Division(0, count).ToRegion<Axes>());
      m_Result->PropagateRequestedRegion();
      const AnyImage & first = *m_Report.Filters.front()->GetInput();
      if (m_Readers.front()->CanStream() ? first.GetRequestedRegion() == first.GetLargestPossibleRegion()
                                         : !writer.CanStream())
      {
        return 1;
      }
    }
    return count;
  }

  void Stream(Writer & writer)
  {
    const std::int64_t count = this->ChooseDivisions(writer);
    m_Report.Divisions = count;
    for (m_Division = 0; m_Division < count; ++m_Division)
    {
      const Box slab = this->Division(m_Division, count);
      m_Result->SetRequestedRegion(slab.ToRegion<Axes>());
      // Update() would take the inputs just read for changed ones, and drop what steps keep between divisions.
      m_Result->PropagateRequestedRegion();
      m_Result->UpdateOutputData();
      m_Report.Pieces += std::exchange(m_Tiles, 1);
      m_Report.AddKernels(*m_Context);
      if (!m_Slices.empty())
      {
        m_Slices[1].Gather(*m_Result);
      }
      this->Show(0.9, "writing");
      const double start = Now();
      const std::size_t offset = SlabOffset(slab, Box::Of(m_Result->GetBufferedRegion()), m_Result->GetInfo().Pixel);
      writer.Write(slab, reinterpret_cast<const char *>(m_Result->GetBufferPointer()) + offset);
      m_Report.WriteMilliseconds += Now() - start;
    }
  }

  const double m_Start = Now();
  const RunOptions & m_Options;
  std::vector<Step> m_Steps;
  std::vector<Reader::Pointer> m_Readers;
  AnyImage * m_Result = nullptr;
  itk::OpenCLContext::Pointer m_Context;
  std::vector<MiddleSlices> m_Slices;
  Report m_Report;
  std::int64_t m_Division = 0;
  std::size_t m_Tiles = 1;
  double m_Progress = 0;
};
} // namespace

void Run(const RunOptions & options)
{
  Job(options).Run();
}
} // namespace itkcl
