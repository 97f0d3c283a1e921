#ifndef Benchmark_h
#define Benchmark_h

#include "Configure.h"
#include "Inputs.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkOpenCLSignatures.h"

namespace test
{
/** Filters, each of which reads the one before. */
using Filters = std::vector<itk::ProcessObject::Pointer>;

/** One way to run a row. It makes the row's filters and inputs accordingly. */
class Trial
{
public:
  enum class Way
  {
    Resident,
    HostToHost,
    Itk
  };

  Trial(Way way, Size size)
    : m_Way(way)
    , m_Size(std::move(size))
  {
  }

  /** The device filter or its CPU parent. */
  template <typename TFilter>
  typename TFilter::CPUFilterType::Pointer New() const
  {
    using Cpu = typename TFilter::CPUFilterType;
    return m_Way != Way::Itk ? typename Cpu::Pointer(TFilter::New()) : Cpu::New();
  }

  /** A plain image, or one on the device. It lives as long as the trial. */
  template <typename TImage>
  TImage * Get(Input input = Input::Volume)
  {
    const Picture & picture = InputPicture(input, m_Size, FormatOf<TImage>());
    Inputs.push_back(&picture);
    const auto image = TImage::New();
    image->SetRegions(picture.Region.ToRegion<TImage::ImageDimension>());
    image->SetOrigin(picture.Info.Origin.data());
    auto * pixels = reinterpret_cast<typename TImage::PixelType *>(const_cast<char *>(picture.Bytes.data()));
    image->GetPixelContainer()->SetImportPointer(pixels, picture.Region.Pixels());
    m_Held.emplace_back(image);
    if (m_Way != Way::Resident)
    {
      return image;
    }
    const auto copy = itk::OpenCLCastImageFilter<TImage, TImage>::New();
    copy->SetInput(image);
    copy->UpdateOnDevice();
    m_Held.emplace_back(copy);
    return static_cast<itk::ImageSource<TImage> &>(*copy).GetOutput();
  }

  /** The same for a name in a row's words; null in a trial of no size. */
  template <typename TImage>
  TImage * Named(const std::string & name)
  {
    return m_Size.empty() ? nullptr : this->Get<TImage>(InputNamed(name.substr(1)));
  }

  /** What Get has given. */
  std::vector<const Picture *> Inputs;

private:
  Way m_Way;
  Size m_Size;
  std::vector<itk::Object::Pointer> m_Held;
};

/** One measurement. Static initialisers add them. peers.py knows it by its name. */
struct Row
{
  static std::vector<Row> & All();

  std::string Name;
  ScalarType InputType;
  unsigned int Dimension;

  /** Null for a row that gives only numbers. */
  const ImageAccess * Output;
  std::function<Filters(Trial &)> MakeChain;

  /** With no value, the last filter's description decides. */
  std::optional<Tolerance> Bound{};

  /** The times are divided by this. */
  int Iterations = 1;

  /** For a row with no output image: the results of its last filter. */
  std::function<std::vector<double>(itk::ProcessObject &)> Numbers{};

  /** It stands for its family in the table. The others run when they are asked for. */
  bool IsInTable = true;

  /** ITK's filter spends most of a long time on one core. */
  bool IsSerialInItk = false;
};

/** `makeChain` takes a Trial. TOutput is void for a row that gives only numbers. */
template <typename TInput, typename TOutput, typename TMakeChain>
Row & AddChain(const std::string & name, TMakeChain makeChain)
{
  const ImageAccess * output = nullptr;
  if constexpr (!std::is_void_v<TOutput>)
  {
    output = &AccessTo<TOutput>();
  }
  return Row::All().emplace_back(Row{ name, FormatOf<TInput>().Type, TInput::ImageDimension, output, makeChain });
}

/** A filter on an input, set by Key=Value words. */
template <typename TFilter>
auto Configured(Trial & trial,
                typename FirstInput<typename TFilter::CPUFilterType>::Type * input,
                const std::string & words = {})
{
  const auto filter = trial.New<TFilter>();
  FirstInput<typename TFilter::CPUFilterType>::Set(*filter, input);
  Configure<TFilter>(*filter, words, trial);
  return filter;
}

/** `setup` takes the filter and the Trial. */
template <typename TFilter, typename TOutput = typename TFilter::OutputImageType>
Row & AddRow(const std::string & name,
             const std::string & words = {},
             Input input = Input::Volume,
             const std::function<void(typename TFilter::CPUFilterType &, Trial &)> & setup = {})
{
  using Image = typename FirstInput<typename TFilter::CPUFilterType>::Type;
  const auto make = [=](Trial & trial)
  {
    const auto filter = Configured<TFilter>(trial, trial.Get<Image>(input), words);
    setup ? setup(*filter, trial) : void();
    return Filters{ filter.GetPointer() };
  };
  return AddChain<Image, TOutput>(name, make);
}

/** A row whose result is what `numbers` gives for the filter. */
template <typename TFilter, typename TNumbers>
void AddMeasure(const std::string & name, const std::string & words, TNumbers numbers)
{
  AddRow<TFilter, void>(name, words).Numbers = [numbers](itk::ProcessObject & filter)
  { return numbers(dynamic_cast<typename TFilter::CPUFilterType &>(filter)); };
}

/** The further rows: a filter's examples, as far as its class can be set to them. The build writes the calls. */
template <typename TFilter>
bool AddExamples()
{
  using Cpu = typename TFilter::CPUFilterType;
  if constexpr (std::is_base_of_v<DeviceFilter<Cpu>, TFilter>)
  {
    const Description & filter = DescriptionOf<TFilter>();
    for (const std::string & example : filter.Examples)
    {
      Trial trial(Trial::Way::Itk, {});
      // A kernel must be small, and the volume has no Hessian.
      if (filter.ExampleInput != "hessian" && example.find("@kernel") == std::string::npos &&
          TryToConfigure<TFilter>(*Cpu::New(), example, trial).empty())
      {
        AddRow<TFilter>(Join(Words(filter.Name + ' ' + example), " "), example, InputNamed(filter.ExampleInput))
          .IsInTable = false;
      }
    }
  }
  return true;
}

/** The image types that go with a row's input. */
template <typename TImage>
using BytesLike = itk::Image<unsigned char, TImage::ImageDimension>;
template <typename TImage>
using FloatsLike = itk::Image<float, TImage::ImageDimension>;
template <typename TImage>
using LabelsLike = itk::Image<unsigned int, TImage::ImageDimension>;
template <typename TImage>
using FlatLike = itk::FlatStructuringElement<TImage::ImageDimension>;

/** Calls `add` with a null pointer to the image type of each pixel type, in 2D and 3D. */
template <typename... TPixels, typename TAdd>
bool ForEachType(TAdd add)
{
  ((add(static_cast<itk::Image<TPixels, 2> *>(nullptr)), add(static_cast<itk::Image<TPixels, 3> *>(nullptr))), ...);
  return true;
}
} // namespace test

#endif
