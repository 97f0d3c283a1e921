#include "itkOpenCLFftProduct.h"

#include "itkOpenCLFourier.h"
#include "itkOpenCLItemGrid.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Smaller windows are summed in registers. */
constexpr std::size_t FewestFftTerms = 344;

/** A padded pixel's transforms take as long as this many terms of a sum. */
constexpr double TermsPerPaddedPixel = 200;

/** ROWS in the kernel. */
constexpr std::int64_t RowsPerFftItem = 8;

/** The places in the kernel's `peaks`. */
enum Peak
{
  OfInput,
  OfWeights,
  OfOutput,
  HasNonFinite,
  Peaks
};

/** What the kernel `pad` takes from a pixel. */
enum class Quantity : cl_int
{
  FiniteValue,
  IsNonFinite,
  SignOfInfinity
};

/** Axes along which the window is flat are not transformed, but for x. Rows of a multiple of 4 are aligned. */
Extent PaddedSize(const Extent & output, const Extent & radius)
{
  Extent size = output;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const std::int64_t least = size[axis] + 2 * radius[axis];
    size[axis] = axis == 0          ? 4 * FourierLines::SmoothLength(DivideUp(least, 4), 7)
                 : radius[axis] > 0 ? FourierLines::SmoothLength(least, 7)
                                    : least;
  }
  return size;
}

/** One component of one tile, in one precision. */
class FftPass
{
public:
  FftPass(const FftProduct & product,
          const Queue & queue,
          const DeviceImage & input,
          const DeviceImage & output,
          ScalarType type,
          cl_int component)
    : m_Product(product)
    , m_Queue(queue)
    , m_Input(input)
    , m_Output(output)
    , m_Type(type)
    , m_Component(component)
    , m_Size(PaddedSize(output.Region.Size, product.Radius))
    , m_Peaks(queue.Table(std::vector<cl_uint>(Peaks)))
  {
    m_Defines.SetType("INPUT", input.Pixel.Type).SetType("OUTPUT", output.Pixel.Type).SetType("SUM", type);
    m_Defines.Set("BORDER", static_cast<int>(product.Edge)).Set("ROWS", RowsPerFftItem);
  }

  /** Whether the result is within its bound. */
  bool Run() const
  {
    const std::vector<double> & weights = m_Product.Weights;
    this->Finish(this->Correlate(Quantity::FiniteValue, weights));
    const std::vector<cl_uint> peaks = m_Queue.Read<cl_uint>(m_Peaks, Peaks);
    // The error stays under 2^-21 of this product for floats, and 2^-49 for doubles.
    const double product = this->Magnitude(peaks[OfInput]) * this->Magnitude(peaks[OfWeights]);
    const double largest = this->Magnitude(peaks[OfOutput]);
    const ScalarType output = m_Output.Pixel.Type;
    const double allowed = m_Type == ScalarType::Float ? 16 : output == ScalarType::Double ? 0x1p9 : 0x1p32;
    if (IsReal(output) && !(product <= allowed * largest && std::isfinite(largest)))
    {
      return false;
    }
    if (peaks[HasNonFinite] != 0)
    {
      // Two more products count what is not finite in each window. Floats count exactly only in a small one.
      if (m_Type == ScalarType::Float && weights.size() > 1 << 17)
      {
        return false;
      }
      std::vector<double> signs(weights.size());
      std::transform(
        weights.begin(), weights.end(), signs.begin(), [](double weight) { return (weight > 0) - (weight < 0); });
      const OpenCLBuffer counts = this->Correlate(Quantity::IsNonFinite, std::vector<double>(weights.size(), 1));
      this->Launch("spreadNonFinite",
                   m_Output.Region.Size,
                   counts,
                   this->Correlate(Quantity::SignOfInfinity, signs),
                   m_Output,
                   ToInt4(m_Size),
                   m_Component,
                   static_cast<cl_int>(m_Output.Pixel.Components));
    }
    return true;
  }

private:
  /** A peak is the first 32 bits of a magnitude. */
  double Magnitude(cl_uint peak) const
  {
    const std::uint64_t wide = std::uint64_t{ peak } << 32;
    return Scalar::Load(m_Type, m_Type == ScalarType::Float ? static_cast<const void *>(&peak) : &wide).As<double>();
  }

  /** The kernels take the size of what they write last. */
  template <typename... TArguments>
  void Launch(const char * name, const Extent & size, const TArguments &... arguments) const
  {
    KernelSource source("FftProduct", m_Defines);
    if (std::string_view(name) == "finishIntegers")
    {
      source.ItemsPerLaunch = std::max<std::size_t>((std::size_t{ 1 } << 34) / m_Product.Weights.size(), 1024);
    }
    m_Queue.Kernel(source,
                   name)(GridOf({ {}, size }, { 1, RowsPerFftItem, 1, 1 }).Pixels(), arguments..., ToInt4(size));
  }

  OpenCLBuffer Allocate(const Extent & size) const { return m_Queue.Allocate(Product(size, 0, Axes) * SizeOf(m_Type)); }

  /** The size of the spectrum of a real array, in reals or in complex values. */
  static Extent Halved(Extent size, std::int64_t parts)
  {
    size[0] = (size[0] / 2 + 1) * parts;
    return size;
  }

  /** `size` is that of the real array. */
  OpenCLBuffer Transform(const OpenCLBuffer & from, const Extent & size, unsigned int axis, bool isBackward) const
  {
    const auto way = axis == 0 ? (isBackward ? FourierLines::HalfToReal : FourierLines::RealToHalf)
                               : (isBackward ? FourierLines::Backward : FourierLines::Forward);
    FourierLines lines{ way, m_Type, axis == 0 ? size : Halved(size, 1), axis };
    lines.BySums = FourierLines::IsLittleWork(lines.Values(), lines.Length(), m_Queue.Capabilities());
    OpenCLBuffer to = this->Allocate(way == FourierLines::HalfToReal ? size : Halved(size, 2));
    lines.Run(m_Queue, from, to);
    return to;
  }

  bool Transforms(unsigned int axis) const { return axis == 0 || m_Product.Radius[axis] > 0; }

  /** The weights are padded one axis at a time, so only the last transform is large. */
  std::pair<OpenCLBuffer, Extent> SpectrumOf(const std::vector<double> & weights) const
  {
    OpenCLBuffer values = m_Queue.RealTable(weights, m_Type);
    Extent size = Box::Around(m_Product.Radius).Size;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      if (this->Transforms(axis))
      {
        const Extent before = axis == 0 ? size : Halved(size, 2);
        size[axis] = m_Size[axis];
        const Extent after = axis == 0 ? size : Halved(size, 2);
        const OpenCLBuffer padded = this->Allocate(after);
        this->Launch("padWithZeros", after, values, padded, ToInt4(before));
        values = this->Transform(padded, size, axis, false);
      }
    }
    return { values, Halved(size, 1) };
  }

  /** The padded array of each window's product with the weights. */
  OpenCLBuffer Correlate(Quantity quantity, const std::vector<double> & weights) const
  {
    const auto [spectrum, spectrumSize] = this->SpectrumOf(weights);
    OpenCLBuffer values = this->Allocate(m_Size);
    this->Launch("pad",
                 m_Size,
                 m_Input,
                 values,
                 m_Peaks,
                 quantity,
                 m_Input.Size4(),
                 this->WindowStart(),
                 ToInt4(m_Output.Region.Padded(m_Product.Radius).Size),
                 m_Component,
                 static_cast<cl_int>(m_Input.Pixel.Components),
                 m_Product.Outside);
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      values = this->Transforms(axis) ? this->Transform(values, m_Size, axis, false) : values;
    }
    this->Launch("multiply", Halved(m_Size, 1), values, spectrum, m_Peaks, ToInt4(spectrumSize));
    for (unsigned int axis = Axes; axis-- > 0;)
    {
      values = this->Transforms(axis) ? this->Transform(values, m_Size, axis, true) : values;
    }
    return values;
  }

  cl_int4 WindowStart() const { return ToInt4(m_Output.Region.Padded(m_Product.Radius).OffsetIn(m_Input.Region)); }

  void Finish(const OpenCLBuffer & sums) const
  {
    const auto components = static_cast<cl_int>(m_Output.Pixel.Components);
    if (IsReal(m_Output.Pixel.Type))
    {
      this->Launch(
        "finishReals", m_Output.Region.Size, sums, m_Output, m_Peaks, ToInt4(m_Size), m_Component, components);
      return;
    }
    double gain = 0;
    bool isWhole = !IsReal(m_Input.Pixel.Type);
    for (const double weight : m_Product.Weights)
    {
      gain += std::abs(weight);
      isWhole = isWhole && weight == std::floor(weight);
    }
    this->Launch("finishIntegers",
                 m_Output.Region.Size,
                 sums,
                 m_Output,
                 m_Peaks,
                 ToInt4(m_Size),
                 m_Component,
                 components,
                 m_Input,
                 m_Input.Size4(),
                 this->WindowStart(),
                 m_Product.Outside,
                 m_Queue.Table(m_Product.Weights),
                 ToInt4(Box::Around(m_Product.Radius).Size),
                 gain * 0x1p-38,
                 isWhole || !m_Product.KeepsItksOrder);
  }

  const FftProduct & m_Product;
  const Queue & m_Queue;
  const DeviceImage & m_Input;
  const DeviceImage & m_Output;
  ScalarType m_Type;
  cl_int m_Component;
  Extent m_Size;
  OpenCLBuffer m_Peaks;
  OpenCLDefines m_Defines;
};
} // namespace

bool FftProduct::Pays(const Box & output, const Capabilities & caps) const
{
  if (Weights.size() < FewestFftTerms || output.IsEmpty() || (!IsReal(OutputType) && !caps.HasDouble))
  {
    return false;
  }
  const auto padded = static_cast<double>(Product(PaddedSize(output.Size, Radius), 0, Axes));
  return static_cast<double>(output.Pixels()) * static_cast<double>(Weights.size()) > TermsPerPaddedPixel * padded &&
         std::all_of(Weights.begin(), Weights.end(), [](double weight) { return std::abs(weight) < 1e30; });
}

BufferSizes FftProduct::Temporaries(const Box & output, const Capabilities & caps) const
{
  // The weights' spectrum, two for the image's transforms, and the counts of what is not finite.
  Extent size = PaddedSize(output.Size, Radius);
  const ScalarType type = caps.RealType();
  BufferSizes workspace = FourierLines{ FourierLines::RealToHalf, type, size, 0 }.Temporaries(caps);
  size[0] = size[0] / 2 + 1;
  for (unsigned int axis = 1; axis < Axes; ++axis)
  {
    const BufferSizes other = FourierLines{ FourierLines::Forward, type, size, axis }.Temporaries(caps);
    workspace = Radius[axis] > 0 && other.back() > workspace.back() ? other : workspace;
  }
  workspace.insert(workspace.end(), IsReal(InputType) ? 4 : 3, 2 * SizeOf(type) * Product(size, 0, Axes));
  workspace.insert(workspace.end(), { Weights.size() * sizeof(double), Peaks * sizeof(cl_uint) });
  return workspace;
}

bool FftProduct::Run(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
{
  Extent spectrum = PaddedSize(output.Region.Size, Radius);
  spectrum[0] += 2;
  if (static_cast<std::uint64_t>(Product(spectrum, 0, Axes)) > queue.Capabilities().MaximumElements)
  {
    // The evaluator then takes smaller tiles.
    throw OpenCLOutOfMemoryError("A padded tile has too many pixels for its transform.");
  }
  const bool triesFloat = OutputType == ScalarType::Float && InputType != ScalarType::Double;
  for (cl_int component = 0; component < static_cast<cl_int>(output.Pixel.Components); ++component)
  {
    const auto succeeds = [&](ScalarType type) { return FftPass(*this, queue, input, output, type, component).Run(); };
    if (!(triesFloat && succeeds(ScalarType::Float)) &&
        !(queue.Capabilities().HasDouble && succeeds(ScalarType::Double)))
    {
      return false;
    }
  }
  return true;
}
} // namespace itk::ocl::detail
