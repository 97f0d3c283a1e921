#ifndef Parity_h
#define Parity_h

#include "Fixture.h"
#include "itkImageToImageFilter.h"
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

  /** The next input. Each scene of one comparison gives the same pixels for the same calls. */
  template <typename TImage>
  TImage * Image(const Content & content = Values())
  {
    const auto source = Source<TImage>::New(this->NextPicture(FormatOf<TImage>(), content));
    m_Sources.emplace_back(source, &source->Requests);
    source->UpdateOutputInformation();
    return source->GetOutput();
  }

  /** The regions that the first input has been asked for. */
  const std::vector<Box> & Requests() const { return *m_Sources.front().second; }

private:
  Picture NextPicture(PixelFormat pixel, const Content & content) const;

  ImageInfo m_Info;
  const Picture * m_Levels;
  std::vector<std::pair<itk::ProcessObject::Pointer, const std::vector<Box> *>> m_Sources;
};

struct ParityOptions
{
  ParityOptions(Content input = Values())
    : Input(std::move(input))
  {
  }

  /** The first input's pixels. */
  Content Input;

  /** These replace the usual sizes and the real image. The first is also streamed and tiled. */
  std::vector<std::vector<std::int64_t>> Sizes;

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

  ParityOptions & On(std::vector<std::vector<std::int64_t>> sizes)
  {
    Sizes = std::move(sizes);
    ExpectsTiles = false;
    return *this;
  }
};

/** A filter with its types erased. */
struct Subject
{
  unsigned int Dimension;
  const ImageAccess * Output;

  /** Makes the device filter or its CPU parent, with its first input and, unless `bare`, its parameters. */
  std::function<itk::ProcessObject::Pointer(bool onDevice, Scene & scene, bool bare)> Make;
};

void CheckParity(const Subject & subject, const ParityOptions & options);

/** Checks a device filter against its CPU parent.
 *
 * It compares their defaults, and their outputs on images of many shapes and geometries and on a real one. The device
 * filter must then give the very same pixels when it is run again, streamed, asked for an inner block, and tiled under
 * a small budget. The first call in a test also runs the GPU's kernels on a CPU device.
 *
 * `setup` takes the filter and, if it needs more inputs, the Scene. */
template <typename TFilter, typename TSetup>
void ExpectParity(const TSetup & setup, const ParityOptions & options = {})
{
  using Cpu = typename TFilter::CPUFilterType;
  using Input = typename Cpu::InputImageType;
  const auto make = [&](bool onDevice, Scene & scene, bool bare)
  {
    const typename Cpu::Pointer filter = onDevice ? typename Cpu::Pointer(TFilter::New()) : Cpu::New();
    static_cast<itk::ImageToImageFilter<Input, typename Cpu::OutputImageType> &>(*filter).SetInput(
      scene.Image<Input>(options.Input));
    if constexpr (std::is_invocable_v<TSetup, Cpu &, Scene &>)
    {
      bare ? void() : setup(*filter, scene);
    }
    else
    {
      bare ? void() : setup(*filter);
    }
    return itk::ProcessObject::Pointer(filter);
  };
  CheckParity({ Input::ImageDimension, &AccessTo<typename Cpu::OutputImageType>(), make }, options);
}

/** With ITK's defaults. */
template <typename TFilter>
void ExpectParity()
{
  ExpectParity<TFilter>([](auto &) {});
}

/** Checks that a filter's settings, as they are after New() and SetInput(), are its description's defaults, and notes
 * that its operation has a parity test. ExpectParity() does this; a filter that it cannot drive calls it. */
void ExpectDefaults(const itk::ProcessObject & filter);
} // namespace test

#endif
