#ifndef Parity_h
#define Parity_h

#include "Chain.h"
#include "Configure.h"
#include "Fixture.h"
#include "itkOpenCLFilter.h"

namespace test
{
/** The input images of one comparison. They share a geometry, and each comes from a streaming source. */
class Scene
{
public:
  Scene(const ImageInfo & info, const Picture * levels)
    : m_Info(info)
    , m_Levels(levels)
  {
  }

  const ImageInfo & Info() const { return m_Info; }

  /** The pixels of the first input, and of the one named @other. */
  Content First = Values();
  Content Other = Values();

  /** The next input. Each scene of one comparison gives the same pixels for the same calls. */
  template <typename TImage>
  TImage * Image(const Content & content = Values())
  {
    return this->Giving<TImage>(this->NextPicture(FormatOf<TImage>(), content, m_Sources.size()));
  }

  /** The same for one of the images that examples name. */
  template <typename TImage>
  TImage * Named(const std::string & name)
  {
    return this->Giving<TImage>(this->NamedPicture(FormatOf<TImage>(), name));
  }

  /** The regions that the first input has been asked for. */
  const std::vector<Box> & Requests() const { return *m_Sources.front().second; }

private:
  template <typename TImage>
  TImage * Giving(Picture picture)
  {
    const auto source = Source<TImage>::New(std::move(picture));
    m_Sources.emplace_back(source, &source->Requests);
    source->UpdateOutputInformation();
    return source->GetOutput();
  }

  Picture NextPicture(PixelFormat pixel, const Content & content, std::size_t number) const;
  Picture NamedPicture(PixelFormat pixel, const std::string & name) const;

  ImageInfo m_Info;
  const Picture * m_Levels;
  std::vector<std::pair<itk::ProcessObject::Pointer, const std::vector<Box> *>> m_Sources;
};

/** The pixels of an image that examples name, such as "mask". */
Content ContentNamed(const std::string & name);

inline const std::vector<Size> LongAndThin{ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } };

struct ParityOptions
{
  ParityOptions(Content input = Values(), Content other = Values())
    : Input(std::move(input))
    , Other(std::move(other))
  {
  }

  /** The pixels of the first input, and of @other. */
  Content Input;
  Content Other;

  /** These replace the usual sizes and the real image. The first is also streamed and tiled. */
  std::vector<Size> Sizes;

  /** Leaves out the sizes with a shorter axis, for an ITK filter that is undefined on them. */
  std::int64_t ShortestAxis = 1;

  /** For an iterative filter, whose description states its bound. Otherwise the description's Accuracy decides. */
  std::optional<Tolerance> Bound;

  /** Off where the smallest tile needs much of the image, such as under a window that is wider than the image. */
  bool ExpectsTiles = true;

  /** Gives every image the identity direction, for a filter whose parent ignores it. */
  bool IsUpright = false;

  /** Puts right what ITK's output is known to get wrong, given the input's geometry. */
  std::function<void(Picture & reference, const ImageInfo & input)> Correct;

  ParityOptions On(std::vector<Size> sizes, bool expectsTiles = false) const
  {
    ParityOptions options = *this;
    options.Sizes = std::move(sizes);
    options.ExpectsTiles = expectsTiles;
    return options;
  }

  /** 0 asks for identical pixels. */
  ParityOptions Within(double share) const
  {
    ParityOptions options = *this;
    options.Bound = Tolerance{ share };
    return options;
  }

  ParityOptions NoAxisUnder(std::int64_t length) const
  {
    ParityOptions options = *this;
    options.ShortestAxis = length;
    return options;
  }
};

using Of = ParityOptions;

/** A filter with its types erased. */
struct Subject
{
  unsigned int Dimension;
  const ImageAccess * Output;

  /** Makes the device filter or its CPU parent, with its first input and, unless `bare`, its parameters. */
  std::function<itk::ProcessObject::Pointer(bool onDevice, Scene & scene, bool bare)> Make;
};

void CheckParity(const Subject & subject, const ParityOptions & options);

/** Applies a setup: Key=Value words, a function of the filter and perhaps the Scene, or a pair of setups. */
template <typename TFilter, typename TSetup>
void SetUp(typename TFilter::CPUFilterType & filter, Scene & scene, const TSetup & setup)
{
  if constexpr (std::is_convertible_v<TSetup, std::string>)
  {
    Configure<TFilter>(filter, setup, scene);
  }
  else if constexpr (std::is_invocable_v<TSetup, decltype(filter), Scene &>)
  {
    setup(filter, scene);
  }
  else if constexpr (std::is_invocable_v<TSetup, decltype(filter)>)
  {
    setup(filter);
  }
  else
  {
    SetUp<TFilter>(filter, scene, setup.first);
    SetUp<TFilter>(filter, scene, setup.second);
  }
}

template <typename TFilter>
Subject SubjectOf(std::function<void(typename TFilter::CPUFilterType &, Scene &)> setup)
{
  using Cpu = typename TFilter::CPUFilterType;
  using Input = typename FirstInput<Cpu>::Type;
  const auto make = [setup](bool onDevice, Scene & scene, bool bare)
  {
    const typename Cpu::Pointer filter = onDevice ? typename Cpu::Pointer(TFilter::New()) : Cpu::New();
    FirstInput<Cpu>::Set(*filter, scene.Image<Input>(scene.First));
    bare ? void() : setup(*filter, scene);
    return itk::ProcessObject::Pointer(filter);
  };
  return { Input::ImageDimension, &AccessTo<typename Cpu::OutputImageType>(), make };
}

/** Checks a device filter against its CPU parent.
 *
 * It compares their defaults, and their outputs on images of many shapes and geometries and on a real one. The device
 * filter must then give the very same pixels when it is run again, streamed, asked for an inner block, and tiled under
 * a small budget. The first call in a test also runs the GPU's kernels on a CPU device.
 *
 * In words, `|` divides several setups. */
template <typename TFilter, typename TSetup = std::string>
void ExpectParity(const TSetup & setup = {}, const ParityOptions & options = {})
{
  if constexpr (std::is_same_v<TSetup, std::string>)
  {
    for (const std::string & words : Split(setup, '|'))
    {
      SCOPED_TRACE(words);
      CheckParity(SubjectOf<TFilter>([&](auto & filter, Scene & scene) { SetUp<TFilter>(filter, scene, words); }),
                  options);
    }
  }
  else if constexpr (std::is_convertible_v<TSetup, std::string>)
  {
    ExpectParity<TFilter>(std::string(setup), options);
  }
  else
  {
    CheckParity(SubjectOf<TFilter>([&](auto & filter, Scene & scene) { SetUp<TFilter>(filter, scene, setup); }),
                options);
  }
}

/** Checks that a filter's settings, as they are after New() and SetInput(), are its description's defaults. */
void ExpectDefaults(const itk::ProcessObject & filter);

/** Compares what a filter has made on the device with ITK's result. Where that has several values, the filter counts
 * for the test EveryFilterHasAParityTest. Without a tolerance, the description's accuracy decides. */
void ExpectItksResult(const itk::ProcessObject & filter,
                      const Picture & result,
                      const Picture & reference,
                      std::optional<Tolerance> tolerance = {});

/** A device filter and its CPU parent on one image. */
template <typename TFilter>
struct Twins
{
  using Cpu = typename TFilter::CPUFilterType;
  using Input = typename FirstInput<Cpu>::Type;

  template <typename TSetup = std::string>
  explicit Twins(const Picture & input, const TSetup & setup = {})
    : Image(ToImage<Input>(input))
    , m_Scenes(2, Scene(input.Info, nullptr))
  {
    this->Set([&](Cpu & filter) { FirstInput<Cpu>::Set(filter, Image); }).Set(setup);
  }

  template <typename TSetup>
  Twins & Set(const TSetup & setup)
  {
    SetUp<TFilter>(*Device, m_Scenes[0], setup);
    SetUp<TFilter>(*Parent, m_Scenes[1], setup);
    return *this;
  }

  Twins & On(itk::OpenCLContext * context)
  {
    Device->SetContext(context);
    return *this;
  }

  Picture Ours() const { return Result(Device); }
  void ExpectSame(std::optional<Tolerance> tolerance = {}) const
  {
    ExpectItksResult(*Device, this->Ours(), Result(Parent), tolerance);
  }

  typename Input::Pointer Image;
  typename TFilter::Pointer Device = TFilter::New();
  typename Cpu::Pointer Parent = Cpu::New();

private:
  std::vector<Scene> m_Scenes;
};

/** ITK's projections have a wrong origin: their one pixel lies at the middle of the input's line. */
ParityOptions Centred(ParityOptions options, unsigned int axis);
} // namespace test

#endif
