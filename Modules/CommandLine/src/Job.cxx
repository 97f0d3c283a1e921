#include "Job.h"

#include "Console.h"
#include "CrashGuard.h"
#include "Device.h"
#include "Interrupts.h"
#include "itkOpenCLText.h"

#include <algorithm>

namespace itkcl
{
namespace
{
std::int64_t BytesOf(const ImageInfo & info)
{
  return static_cast<std::int64_t>(info.Pixel.Bytes(info.Largest));
}
} // namespace

Job::Job(const RunOptions & options, std::vector<Step> steps, std::mutex * device)
  : m_Options(options)
  , m_Device(device)
  , m_Steps(std::move(steps), options.Input, options.Files, options.Device)
{
}

std::unique_lock<std::mutex> Job::TakeDevice() const
{
  return m_Device != nullptr ? std::unique_lock(*m_Device) : std::unique_lock<std::mutex>();
}

void Job::Prepare()
{
  m_Report.Filters = m_Steps.Filters();
  const auto start = [this]
  {
    const Stopwatch starting;
    m_Context = StartDevice(m_Options.Device);
    m_Device == nullptr ? m_Context->SetProfiling(!m_Options.Report.empty()) : void();
    m_Report.StartMilliseconds += starting.Milliseconds();
  };
  if (m_Steps.Surveys())
  {
    this->ReadAhead({ m_Readers.front() });
    start();
  }
  {
    const auto turn = m_Steps.Surveys() ? this->TakeDevice() : std::unique_lock<std::mutex>();
    m_Steps.Plan();
  }
  this->ReadAhead(m_Readers);
  // Converting a file needs no device.
  if (!m_Report.Filters.empty())
  {
    start();
    const Stopwatch rehearsing;
    m_Device == nullptr ? m_Steps.CompileAhead(m_Context) : void();
    m_Report.StartMilliseconds += rehearsing.Milliseconds();
  }
}

std::string Job::Run()
{
  this->Prepare();
  const ImageInfo info = m_Result->GetInfo();
  const Reader & input = *m_Readers.front();
  m_Report.Unit = info.Unit;
  std::optional<ImageWriter> writer;
  this->Writing([&] { writer.emplace(m_Options.Output, info, m_Steps.Origin()); });
  const auto report = AtomicFileAt(m_Options.Report);
  const auto preview = AtomicFileAt(m_Options.Preview);
  if (preview)
  {
    m_Slices = { { input.Info(), false }, { info, m_Steps.GivesLabels() } };
  }
  this->Observe();
  this->Stream(*writer);
  if (preview)
  {
    WritePreview(*preview, m_Slices[0], m_Slices[1]);
  }
  m_Report.TotalMilliseconds = m_Total.Milliseconds();
  if (report)
  {
    m_Report.Write(report->Path(), m_Context);
  }
  this->Show(1, "");
  (m_Device != nullptr ? Commit : Finish)({ &writer->File(), preview.get(), report.get() });
  ClearProgress();
  return m_Report.Results();
}

void Job::Writing(const std::function<void()> & action) const
{
  const CrashGuard guard("Cannot write " + m_Options.Output);
  action();
}

std::int64_t Job::InputBytes() const
{
  std::int64_t bytes = 0;
  for (const auto & reader : m_Readers)
  {
    bytes += BytesOf(reader->Info());
  }
  return bytes;
}

void Job::ReadAhead(const std::vector<Reader::Pointer> & readers) const
{
  const bool allFit = m_Options.Divisions == 1 || (m_Options.Divisions == 0 && this->InputBytes() <= DivisionBytes);
  for (const auto & reader : readers)
  {
    if (allFit || !reader->CanStream())
    {
      m_Device != nullptr ? reader->UpdateLargestPossibleRegion() : reader->ReadAhead();
    }
  }
}

void Job::Show(double inDivision, const std::string & activity)
{
  m_Progress =
    std::max(m_Progress, (static_cast<double>(m_Division) + inDivision) / static_cast<double>(m_Report.Divisions));
  if (m_Device == nullptr)
  {
    ShowProgress(std::min(m_Progress, 1.0), activity);
  }
}

void Job::Observe()
{
  for (const auto & reader : m_Readers)
  {
    // The wait for a reader lies inside an update, and is no part of the computing.
    reader->AddObserver(itk::StartEvent(),
                        [this](const itk::EventObject &)
                        {
                          this->Show(0, "reading");
                          m_Report.ComputeMilliseconds += m_Total.Milliseconds();
                        });
    reader->AddObserver(itk::EndEvent(),
                        [this](const itk::EventObject &) { m_Report.ComputeMilliseconds -= m_Total.Milliseconds(); });
  }
  if (!m_Slices.empty())
  {
    // A survey may have read it already.
    m_Slices[0].Gather(*m_Readers.front()->GetOutput());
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

bool Job::StepsNeedAll(std::int64_t count) const
{
  const auto isAllWanted = [](const AnyImage & image)
  { return image.GetRequestedRegion() == image.GetLargestPossibleRegion(); };
  m_Result->SetRequestedRegion(SlabOf(m_Result->GetInfo().Largest, 0, count).ToRegion<Axes>());
  m_Result->PropagateRequestedRegion();
  // A file that does not stream is always asked for whole, so then only the steps' own outputs tell.
  return m_Readers.front()->CanStream()
           ? isAllWanted(*m_Readers.front()->GetOutput())
           : std::any_of(m_Report.Filters.begin(),
                         m_Report.Filters.end(),
                         [&](const auto & filter) { return isAllWanted(*filter->GetOutput()); });
}

std::int64_t Job::ChooseDivisions(const ImageWriter & writer) const
{
  const ImageInfo info = m_Result->GetInfo();
  const std::int64_t wanted =
    m_Options.Divisions > 0 ? m_Options.Divisions : DivideUp(this->InputBytes() + BytesOf(info), DivisionBytes);
  const std::int64_t count = std::min(wanted, info.Largest.Size[SlabAxis(info.Largest)]);
  if (count == 1 || (m_Options.Divisions == 0 && this->StepsNeedAll(count)))
  {
    return 1;
  }
  std::vector<std::string> whole;
  for (const auto & reader : m_Readers)
  {
    if (!reader->CanStream())
    {
      whole.push_back(reader->Path());
    }
  }
  if (!writer.CanStream())
  {
    whole.push_back(m_Options.Output);
  }
  if (!whole.empty())
  {
    Say(Text(Join(whole, " and "),
             " cannot be streamed, and will be held in memory whole. TIFF and uncompressed .mha, .nii and .nrrd "
             "files stream."));
  }
  return m_Options.Divisions > 0 || m_Readers.front()->CanStream() || writer.CanStream() ? count : 1;
}

void Job::Stream(ImageWriter & writer)
{
  const std::int64_t count = this->ChooseDivisions(writer);
  m_Report.Divisions = count;
  for (m_Division = 0; m_Division < count; ++m_Division)
  {
    const Box slab = SlabOf(m_Result->GetInfo().Largest, m_Division, count);
    m_Result->SetRequestedRegion(slab.ToRegion<Axes>());
    const Stopwatch computing;
    // Update() would take the inputs just read for changed ones, and drop what steps keep between divisions.
    m_Result->PropagateRequestedRegion();
    {
      const auto turn = this->TakeDevice();
      m_Result->UpdateOutputData();
    }
    m_Report.ComputeMilliseconds += computing.Milliseconds();
    m_Report.Tiles += std::exchange(m_Tiles, 1);
    m_Context && m_Device == nullptr ? m_Report.AddKernels(*m_Context) : void();
    if (!m_Slices.empty())
    {
      m_Slices[1].Gather(*m_Result);
    }
    this->Show(0.9, "writing");
    const Stopwatch writing;
    const std::size_t offset = SlabOffset(slab, Box::Of(m_Result->GetBufferedRegion()), m_Result->GetInfo().Pixel);
    this->Writing([&] { writer.Write(slab, reinterpret_cast<const char *>(m_Result->GetBufferPointer()) + offset); });
    m_Report.WriteMilliseconds += writing.Milliseconds();
  }
  for (const auto & reader : m_Readers)
  {
    m_Report.ReadMilliseconds += reader->Milliseconds();
  }
}
} // namespace itkcl
