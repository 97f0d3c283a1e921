// Runs steps on small odd sizes, for a checker such as Oclgrind to watch, and prints each launch's kernel and
// milliseconds. The arguments are a kind of device (gpu, pairs, consumer, cpu or lean), then the steps. With none, it
// lists the entries.

#include "Chain.h"
#include "Entries.h"
#include "itkOpenCLCapabilities.h"
#include "itkOpenCLFftProduct.h"
#include "itkOpenCLFourier.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLMeasure.h"
#include "itkOpenCLReducer.h"
#include "itkOpenCLRegistration.h"
#include "itkOpenCLShiftScaleImageFilter.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLSymmetricNormalization.h"
#include "itkOpenCLText.h"

namespace
{
using namespace test;

void RunRegistration(const std::vector<std::string> & words,
                     const std::vector<std::int64_t> & size,
                     itk::OpenCLContext * context)
{
  const Picture fixed = Generate(Plain(size, { ScalarType::Int16 }), Values(0, 1000));
  const AnyImage::Pointer mask = Chain(Generate(Plain(size), Mask(1, 0.1)), "").Input;
  RegistrationOptions options;
  options.Metric = words.at(1);
  options.Stages = Split(words.at(2), ',');
  options.Samples = std::stoul(words.at(3));
  options.FixedMask = options.MovingMask = options.Samples > 0 ? mask : nullptr;
  options.Levels = options.Iterations = 1;
  options.Initialization = "moments";
  options.GridSpacing = 6;
  options.Force = true;
  options.WantsImage = true;
  options.Context = context;
  Register(*Chain(fixed, "").Input, *Chain(Generate(fixed.Info, Values(0, 1000), 2), "").Input, options);
}

/** An iteration of SyN, and what else is done with whole fields. */
void Deform(itk::OpenCLContext * context)
{
  const auto onDevice = [&](PixelFormat pixel, double most, std::uint64_t seed)
  {
    const Picture picture = Generate(Plain({ 7, 6 }, pixel), Values(-most, most), seed);
    return WholeImage{ picture.Info, { Queue(*context).Table(picture.Bytes), pixel, picture.Region } };
  };
  const WholeImage rough = onDevice({ ScalarType::Float, 2 }, 6, 3);
  const Fields fields(Queue(*context), rough.Info, ScalarType::Float);
  const WholeImage field{ rough.Info, fields.Unfolded(rough.Pixels, 0.2) };
  fields.Inverse(field.Pixels, field.Info.Largest);

  SymmetricNormalization::Level level{};
  level.Metric = { MetricKind::LocalCorrelation,
                   { onDevice({ ScalarType::Float }, 100, 1) },
                   { onDevice({ ScalarType::Float }, 100, 2) },
                   { field.Info },
                   {},
                   0,
                   {},
                   {},
                   { 1, 2, 0, 0 } };
  level.Metric.Moving.Gradient = MetricImage::ByDifferences;
  level.InitialTransforms = { DeviceTransform(2), DeviceTransform(*FieldTransform(Queue(*context), field)) };
  level.ResamplesImages = false;
  SymmetricNormalization halves(*context, ScalarType::Double);
  halves.Begin(level);
  halves.Iterate({ 0.25, 1, 0.3, true });
  halves.End();
}

void CountClipped(itk::OpenCLContext * context)
{
  using Image = itk::Image<short, 2>;
  const auto filter = itk::OpenCLShiftScaleImageFilter<Image, Image>::New();
  filter->SetInput(MakeImage<Image>({ 19, 7 }));
  filter->SetContext(context);
  filter->SetScale(100);
  filter->Update();
  filter->GetOverflowCount();
}

void CopyParts(itk::OpenCLContext * context)
{
  After(Sample({ 9, 7, 5 }, { ScalarType::Int16, 2 }), "Median", context);
}

void CompareLabels(itk::OpenCLContext * context)
{
  const auto labels = [](std::uint64_t seed) {
    return Chain(Generate(Plain({ 9, 7, 5 }), Values(0, 5), seed), "").Input;
  };
  const AnyImage::Pointer images[] = { labels(1), labels(2), labels(3) };
  const itk::OpenCLMeasureOptions options{ images[1], images[2], { "all" }, {}, context, {} };
  itk::OpenCLMeasure(images[0], options);
  itk::OpenCLTouchingPairs(images[0], options);
}

/** The filters launch this kernel only for millions of pixels, which an interpreter takes too long over. */
void MergePartials(itk::OpenCLContext * context)
{
  const Queue queue(*context);
  const DeviceImages images{ DeviceImage(queue, { ScalarType::Float }, Box::Around({})) };
  KernelSource source = Reducer::Tile{ queue, images, 0 }.Source("Summarize", 4);
  BinnedSum::AddDefines(source.Defines.Set("HAS_SUMS", true), true);
  queue.Kernel(source, "mergePartials")(2, queue.Table(std::vector<char>(1 << 16)), 131, 2);
  queue.Finish();
}

/** The filters take these kernels only for sizes that an interpreter takes too long over. */
void Fft(itk::OpenCLContext * context)
{
  const Queue queue(*context);
  for (const std::int64_t length : { 19, 20 })
  {
    FourierLines{ FourierLines::RealToHalf, ScalarType::Float, { length, 2, 1, 1 }, 0 }.Run(
      queue, queue.Table(std::vector<float>(2 * length, 1)), queue.Allocate(16 * (length / 2 + 1)));
  }
  const Picture image = Sample({ 5, 3 }, { ScalarType::Float }).With({ { 7, INFINITY } });
  const DeviceImage input(queue.Table(image.Bytes), image.Info.Pixel, image.Region);
  const std::vector<double> weights(9, 0.1);
  for (const ScalarType type : { ScalarType::Float, ScalarType::Int16 })
  {
    const FftProduct product{ weights, { 1, 1, 0, 0 }, Border::Repeat, 0.0F, ScalarType::Float, type, true };
    product.Run(queue, input, DeviceImage(queue, { type }, image.Region));
  }
  queue.Finish();
}

/** The steps may start with a size such as 9x7x5, then a memory budget such as 20K, and then a pixel type. */
void Run(std::vector<std::string> words, itk::OpenCLContext * context)
{
  const auto takeNumber = [&](const std::string & otherwise)
  {
    const bool isGiven = std::isdigit(static_cast<unsigned char>(words.front().front())) != 0;
    std::string word = isGiven ? words.front() : otherwise;
    words.erase(words.begin(), words.begin() + (isGiven ? 1 : 0));
    return word;
  };
  std::vector<std::int64_t> size;
  for (const std::string & length : Split(takeNumber("9x7x5"), 'x'))
  {
    size.push_back(std::stol(length));
  }
  context->SetMemoryBudget(ParseBytes(takeNumber("64M"), "The budget"));
  if (words.front() == "Register")
  {
    RunRegistration(words, size, context);
    return;
  }
  const std::map<std::string, void (*)(itk::OpenCLContext *)> others{
    { "Parts", CopyParts },         { "Fft", Fft },
    { "Deform", Deform },           { "ClippedCounts", CountClipped },
    { "Distances", CompareLabels }, { "MergePartials", MergePartials }
  };
  if (others.count(words.front()) > 0)
  {
    others.at(words.front())(context);
    return;
  }
  const auto * const type = std::find_if(std::begin(AllScalarTypes),
                                         std::end(AllScalarTypes),
                                         [&](ScalarType each) { return words.front() == UserName(each); });
  const bool isTyped = type != std::end(AllScalarTypes);
  words.erase(words.begin(), words.begin() + (isTyped ? 1 : 0));
  const ScalarType pixel = isTyped ? *type : ScalarType::Int16;
  // A large picture takes far longer to make than to filter.
  static std::map<std::pair<Size, ScalarType>, Picture> pictures;
  if (pictures.count({ size, pixel }) == 0)
  {
    pictures.emplace(std::pair(size, pixel),
                     Generate(Plain(size, { pixel }), Values(0, SizeOf(pixel) == 1 ? 127 : 1000)));
  }
  Chain(pictures.at({ size, pixel }), Join(words, " "), context).Result();
}
} // namespace

int main(int argc, char ** argv)
{
  itk::Object::GlobalWarningDisplayOff();
  const std::string kind = argc > 1 ? argv[1] : "gpu";
  if (argc < 3)
  {
    for (const std::string & entry : Entry::All())
    {
      // These take a dozen transforms of a padded image.
      const bool isSlow =
        entry.find("Correlation") != std::string::npos || entry.find("Deconvolution") != std::string::npos;
      std::cout << (isSlow ? "3x2x2 " : "") << "Divide Constant=8 " << entry << '\n';
    }
    return 0;
  }
  const auto context = MakeContext({ itk::OpenCLDevice::GetBest() },
                                   [&](Capabilities & caps)
                                   {
                                     caps.IsCpu = kind == "cpu";
                                     caps.PrefersPairs = kind == "pairs";
                                     caps.HasSlowDouble = kind == "consumer";
                                     caps.HasExactDivision = kind != "lean";
                                     // Otherwise tiles overlap on several threads, which Oclgrind cannot take.
                                     caps.SharesHostMemory = true;
                                     caps.HasDouble = caps.HasDouble && kind != "lean";
                                     caps.HasAtomics64 = caps.HasAtomics64 && kind != "lean";
                                   });
  context->SetProfiling(true);
  int status = 0;
  for (const std::string & steps : std::vector<std::string>(argv + 2, argv + argc))
  {
    std::cout << "steps " << steps << std::endl;
    try
    {
      Run(Words(steps), context);
    }
    catch (const std::exception & error)
    {
      std::cout << "error " << error.what() << std::endl;
      status = 1;
    }
    for (const itk::OpenCLEvent & event : context->TakeEvents())
    {
      std::cout << "kernel " << event.GetKernelName() << ' ' << event.GetMilliseconds() << '\n';
    }
    // A buffer from the pool would count as initialised.
    context->ReleaseIdleMemory();
  }
  return status;
}
