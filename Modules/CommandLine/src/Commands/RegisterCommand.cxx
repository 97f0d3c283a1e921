#include "Commands.h"
#include "Console.h"
#include "CrashGuard.h"
#include "Device.h"
#include "ImageWriter.h"
#include "Interrupts.h"
#include "Preview.h"
#include "Reader.h"
#include "Report.h"
#include "Stopwatch.h"
#include "TransformFiles.h"
#include "itkCompositeTransform.h"
#include "itkIdentityTransform.h"
#include "itkOpenCLDeviceTransform.h"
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

/** A transform that a file can hold only if it can hold the result. */
itk::TransformBase::Pointer SampleTransform(const RegistrationOptions & options)
{
  const auto identity = itk::IdentityTransform<double, 3>::New();
  const auto isDeformable = [](const std::string & stage) { return stage == "bspline" || stage == "demons"; };
  if (std::none_of(options.Stages.begin(), options.Stages.end(), isDeformable) &&
      (!options.InitialTransform || itk::ocl::detail::DeviceTransform(*options.InitialTransform).AsAffine()))
  {
    return identity.GetPointer();
  }
  const auto composite = itk::CompositeTransform<double, 3>::New();
  composite->AddTransform(identity);
  return composite.GetPointer();
}
} // namespace

void Register(const RegisterOptions & words)
{
  const Stopwatch total;
  RegistrationOptions options;
  options.Stages = Split(Lowercase(words.Stages), ',');
  for (std::string & stage : options.Stages)
  {
    stage = Join(Words(stage), " ");
  }
  options.Metric = Lowercase(words.Metric);
  options.Initialization = Lowercase(words.Initialization);
  options.Interpolator = Lowercase(words.Interpolator);
  options.Background = words.Background;
  options.Levels = words.Levels;
  options.Iterations = words.Iterations;
  options.Samples = words.Samples;
  options.GridSpacing = words.GridSpacing;
  options.Force = words.Force;
  options.WantsImage = !words.Image.empty();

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
  if (!words.InitialTransform.empty())
  {
    const CrashGuard guard("Cannot read " + words.InitialTransform);
    options.InitialTransform = ReadTransform(words.InitialTransform, fixedFile->Info().Unit);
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

  // Whatever cannot be written is to fail before the work.

  ImageInfo warped = fixed->GetInfo();
  warped.Pixel.Type = moving->GetInfo().Pixel.Type;
  report.Unit = warped.Unit;
  Provenance origin = movingFile->Header().Origin;
  origin.NiftiOfGrid = fixedFile->Header().Origin.NiftiOfGrid;
  std::optional<ImageWriter> writer;
  if (options.WantsImage)
  {
    const CrashGuard guard("Cannot write " + words.Image);
    writer.emplace(words.Image, warped, origin);
  }
  const auto transform = AtomicFileAt(words.Transform);
  const auto preview = AtomicFileAt(words.Preview);
  const auto reportFile = AtomicFileAt(words.Report);
  if (transform)
  {
    const CrashGuard guard("Cannot write " + words.Transform);
    WriteTransform(*SampleTransform(options), *transform);
    transform->Clear();
  }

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
  if (transform)
  {
    const CrashGuard guard("Cannot write " + words.Transform);
    WriteTransform(*result.Transform, *transform);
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
  Finish({ writer ? &writer->File() : nullptr, transform.get(), preview.get(), reportFile.get() });
  if (!transform && !writer && !preview)
  {
    Say("The result was not kept. Use --out-transform or --out-image.");
  }
}
} // namespace itkcl
