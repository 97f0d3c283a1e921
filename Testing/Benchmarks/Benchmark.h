#ifndef Benchmark_h
#define Benchmark_h

#include "Inputs.h"
#include "itkOpenCLCastImageFilter.h"

namespace test
{
/** Filters, each of which reads the one before. */
using Chain = std::vector<itk::ProcessObject::Pointer>;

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
    const Picture & picture = InputPicture(input, m_Size, FormatOf<TImage>().Type);
    Inputs.push_back(&picture);
    const auto image = TImage::New();
    image->SetRegions(picture.Region.ToRegion<TImage::ImageDimension>());
    image->SetOrigin(picture.Info.Origin.data());
    auto * pixels = reinterpret_cast<typename TImage::PixelType *>(const_cast<char *>(picture.Bytes.data()));
    image->GetPixelContainer()->SetImportPointer(pixels, picture.Scalars());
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

  /** What Get has given. */
  std::vector<const Picture *> Inputs;

private:
  Way m_Way;
  Size m_Size;
  std::vector<itk::Object::Pointer> m_Held;
};

/** One measurement. A file named *Rows.cxx adds its own from a static initialiser. peers.py knows it by its name. */
struct Row
{
  static std::vector<Row> & All();

  std::string Name;
  ScalarType InputType;
  unsigned int Dimension;

  /** Null for a row that gives only numbers. */
  const ImageAccess * Output;
  std::function<Chain(Trial &)> MakeChain;

  /** With no value, the last filter's description decides. */
  std::optional<Tolerance> Bound{};

  /** The times are divided by this. */
  int Iterations = 1;

  /** For a row with no output image: the results of its last filter. */
  std::function<std::vector<double>(itk::ProcessObject &)> Numbers{};

  /** It stands for its family in the table. The others run when they are asked for. */
  bool IsInTable = false;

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

/** `setup` takes the filter, with its first input set, and the Trial if it needs more. */
template <typename TFilter, typename TOutput, typename TSetup>
Row & AddFilter(const std::string & name, Input input, TSetup setup)
{
  using Cpu = typename TFilter::CPUFilterType;
  using Image = typename Cpu::InputImageType;
  return AddChain<Image, TOutput>(name,
                                  [=](Trial & trial)
                                  {
                                    const auto filter = trial.New<TFilter>();
                                    filter->SetInput(trial.Get<Image>(input));
                                    if constexpr (std::is_invocable_v<TSetup, Cpu &, Trial &>)
                                    {
                                      setup(*filter, trial);
                                    }
                                    else
                                    {
                                      setup(*filter);
                                    }
                                    return Chain{ filter.GetPointer() };
                                  });
}

inline constexpr auto Defaults = [](auto &) {};

template <typename TFilter, typename TSetup = decltype(Defaults)>
Row & AddRow(const std::string & name, Input input = Input::Volume, TSetup setup = Defaults)
{
  return AddFilter<TFilter, typename TFilter::OutputImageType>(name, input, setup);
}

/** A row whose result is what `numbers` gives for the filter. */
template <typename TFilter, typename TSetup, typename TNumbers>
Row & AddMeasure(const std::string & name, Input input, TSetup setup, TNumbers numbers)
{
  Row & row = AddFilter<TFilter, void>(name, input, setup);
  row.Numbers = [numbers](itk::ProcessObject & filter)
  { return numbers(dynamic_cast<typename TFilter::CPUFilterType &>(filter)); };
  return row;
}

/** The image types of a row. */
template <typename TPixel, unsigned int VDimension>
struct Images
{
  static constexpr unsigned int Dimension = VDimension;
  using Own = itk::Image<TPixel, Dimension>;
  using Bytes = itk::Image<unsigned char, Dimension>;
  using Floats = itk::Image<float, Dimension>;
  using Labels = itk::Image<unsigned int, Dimension>;
};

using Bytes = itk::Image<unsigned char, 3>;
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;
using Labels = itk::Image<unsigned int, 3>;

/** Calls `add(Images)` for each pixel type, in 2D and 3D, and puts the rows that it adds in the table. */
template <typename... TPixels, typename TAdd>
void ForTable(TAdd add)
{
  const std::size_t first = Row::All().size();
  ((add(Images<TPixels, 2>()), add(Images<TPixels, 3>())), ...);
  std::for_each(Row::All().begin() + first, Row::All().end(), [](Row & row) { row.IsInTable = true; });
}

template <typename TAdd>
void ForTableInEachType(TAdd add)
{
  ForTable<unsigned char, short, float>(add);
}
} // namespace test

#endif
