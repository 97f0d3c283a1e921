#include "Commands.h"
#include "Console.h"
#include "CrashGuard.h"
#include "Device.h"
#include "ImageWriter.h"
#include "Interrupts.h"
#include "Preview.h"
#include "Reader.h"
#include "Report.h"
#include "Series.h"
#include "Stopwatch.h"
#include "Transforms.h"
#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLInverseTransform.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLText.h"

#include <iostream>

namespace itkcl
{
namespace
{
/** Null for an empty path. */
Reader::Pointer Open(const std::string & path, const std::vector<std::string> & series = {})
{
  return path.empty() ? nullptr : Reader::New(path, series);
}

AnyImage::Pointer FinishReading(Reader * reader, Report & report)
{
  if (reader == nullptr)
  {
    return nullptr;
  }
  reader->Update();
  report.ReadMilliseconds += reader->Milliseconds();
  AnyImage::Pointer image = reader->GetOutput();
  image->DisconnectPipeline();
  return image;
}

/** Both images may come from one folder, so of two choices the first is the fixed image's. */
std::vector<std::string> SeriesOf(const RegisterOptions & options, std::size_t image)
{
  return options.Files.Series.size() == 2 ? std::vector{ options.Files.Series[image] } : options.Files.Series;
}

/** Draws the bar, and prints a line for each finished level. */
class Narrator
{
public:
  void Tell(const RegistrationProgress & progress)
  {
    if (m_Last &&
        (progress.Iteration <= m_Last->Iteration || progress.Level != m_Last->Level || progress.Stage != m_Last->Stage))
    {
      this->EndLevel();
    }
    if (progress.Level > 0)
    {
      m_FirstValue = m_Last ? m_FirstValue : progress.Value;
      m_Last = progress;
    }
    ShowProgress(progress.Fraction, Text(m_Last ? this->Place() : progress.Stage, ": metric ", progress.Value));
  }

  void EndLevel()
  {
    ClearProgress();
    if (m_Last)
    {
      std::cout
        << Text(
             this->Place(), ": metric from ", m_FirstValue, " to ", m_Last->Value, " by iteration ", m_Last->Iteration)
        << std::endl;
    }
    m_Last.reset();
  }

private:
  std::string Place() const { return Text(m_Last->Stage, ", level ", m_Last->Level, " of ", m_Last->Levels); }

  std::optional<RegistrationProgress> m_Last;
  double m_FirstValue = 0;
};

MiddleSlices SlicesOf(const AnyImage & image)
{
  MiddleSlices slices(image.GetInfo(), false);
  slices.Gather(image);
  return slices;
}

/** Before is where the headers, or the initial transform, put the moving image. */
void WriteOverlays(const AtomicFile & file,
                   const AnyImage & fixed,
                   const AnyImage & moving,
                   const RegistrationOptions & options,
                   const RegistrationResult & result)
{
  const auto overlay = [&](const itk::TransformBase::ConstPointer & transform)
  {
    // NaN is drawn black, and 0 may not be.
    Step step = ParseSteps(Words("Resample ReferenceImage=fixed DefaultPixelValue=nan Type=float")).front();
    step.Parameters = transform ? step.Parameters.SetObject("Transform", transform) : step.Parameters;
    const auto resample = OperationFilter::New(step);
    resample->SetInput(&moving);
    resample->SetImage("ReferenceImage", &fixed);
    resample->Update();
    return SlicesOf(fixed).Under(SlicesOf(*resample->GetOutput()));
  };
  WritePreview(file, overlay(options.InitialTransform), overlay(result.Transform));
}

RegistrationOptions MethodOf(const RegisterOptions & words)
{
  RegistrationOptions options = words.Method;
  options.Stages = words.Stages ? Split(Lowercase(*words.Stages), ',') : options.Stages;
  for (std::string & stage : options.Stages)
  {
    stage = Join(Words(stage), " ");
  }
  for (std::string * name : { &options.Metric, &options.Initialization, &options.Interpolator })
  {
    *name = Lowercase(*name);
  }
  options.WantsImage = !words.Image.empty();
  return options;
}

bool GivesLinear(const RegistrationOptions & options)
{
  return std::all_of(options.Stages.begin(),
                     options.Stages.end(),
                     [](const std::string & stage)
                     { return stage != "bspline" && stage != "dense" && stage != "demons"; }) &&
         (!options.InitialTransform || DeviceTransform(*options.InitialTransform).AsAffine());
}
} // namespace

void Register(const RegisterOptions & words)
{
  const Stopwatch total;
  RegistrationOptions options = MethodOf(words);
  if (words.Fixed.empty() || words.Moving.empty())
  {
    throw itk::OpenCLArgumentError("FIXED and MOVING must name images.");
  }
  const Reader::Pointer fixedFile = Open(words.Fixed, SeriesOf(words, 0));
  const Reader::Pointer movingFile = Open(words.Moving, SeriesOf(words, 1));
  const Reader::Pointer fixedMaskFile = Open(words.FixedMask);
  const Reader::Pointer movingMaskFile = Open(words.MovingMask);
  Reader::Apply({ words.Files.Series, "" }, { fixedFile, movingFile });
  Reader::Apply({ {}, words.Files.Spacing }, { fixedFile, fixedMaskFile });
  Reader::Apply({ {}, words.Files.Spacing }, { movingFile, movingMaskFile });
  if (!words.InitialTransforms.empty())
  {
    options.InitialTransform = ReadTransforms(words.InitialTransforms, fixedFile->Info().Unit, words.Device);
  }
  for (const Reader::Pointer & reader : { fixedFile, movingFile, fixedMaskFile, movingMaskFile })
  {
    if (reader)
    {
      reader->TakeAsGrey();
      reader->ReadAhead();
    }
  }
  const Stopwatch starting;
  const auto context = StartDevice(words.Device);
  Report report;
  report.Divisions = report.Tiles = 1;
  report.StartMilliseconds = starting.Milliseconds();
  const AnyImage::Pointer fixed = FinishReading(fixedFile, report);
  const AnyImage::Pointer moving = FinishReading(movingFile, report);
  options.FixedMask = FinishReading(fixedMaskFile, report);
  options.MovingMask = FinishReading(movingMaskFile, report);

  Provenance origin = movingFile->Header().Origin;
  origin.NiftiOfGrid = fixedFile->Header().Origin.NiftiOfGrid;
  if (IsSeries(moving->GetInfo(), fixed->GetInfo()))
  {
    return RegisterSeries(*fixed, *moving, words, options, origin);
  }
  if (!words.Table.empty())
  {
    throw itk::OpenCLArgumentError("--out-table is for a series, but the moving image is a single one.");
  }

  // Whatever cannot be written is to fail before the work.

  ImageInfo warped = fixed->GetInfo();
  warped.Pixel.Type = moving->GetInfo().Pixel.Type;
  report.Unit = warped.Unit;
  std::optional<ImageWriter> writer;
  if (options.WantsImage)
  {
    const CrashGuard guard("Cannot write " + words.Image);
    writer.emplace(words.Image, warped, origin);
  }
  // A field is in the fixed image's unit, as any transform is.
  const AnyImage::Pointer movingGrid = AnyImage::New();
  movingGrid->SetInfo(moving->GetInfo().InUnit(warped.Unit));
  TransformOutput transform(words.Transform, GivesLinear(options), *fixed);
  TransformOutput inverse(words.Inverse, GivesLinear(options), *movingGrid);
  const auto preview = AtomicFileAt(words.Preview);
  const auto reportFile = AtomicFileAt(words.Report);

  const Stopwatch computing;
  Narrator narrator;
  options.Progress = [&](const RegistrationProgress & progress) { narrator.Tell(progress); };
  ShowProgress(0, "initializing");
  const RegistrationResult & result = report.Registration.emplace(Register(*fixed, *moving, options));
  narrator.EndLevel();
  if (result.WereApart)
  {
    Say(Text("The images do not overlap where their headers place them, so they were brought together by their ",
             result.Initialization,
             ". Check with --preview that they show the same thing."));
  }

  report.ComputeMilliseconds = computing.Milliseconds();
  const Stopwatch writing;
  transform.Write(*result.Transform);
  if (inverse.File() != nullptr)
  {
    inverse.Write(*InverseOf(*result.Transform, context));
  }
  if (writer)
  {
    const CrashGuard guard("Cannot write " + words.Image);
    writer->Write(warped.Largest, reinterpret_cast<const char *>(result.Image->GetBufferPointer()));
  }
  report.WriteMilliseconds = writing.Milliseconds();
  report.TotalMilliseconds = total.Milliseconds();
  if (reportFile)
  {
    report.Write(reportFile->Path(), context);
  }
  if (preview)
  {
    WriteOverlays(*preview, *fixed, *moving, options, result);
  }
  Finish({ writer ? &writer->File() : nullptr, transform.File(), inverse.File(), preview.get(), reportFile.get() });
  if (transform.File() == nullptr && inverse.File() == nullptr && !writer && !preview)
  {
    Say("The result was not kept. Use --out-transform or --out-image.");
  }
}
} // namespace itkcl
