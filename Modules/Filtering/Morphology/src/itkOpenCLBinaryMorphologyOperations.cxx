#include "itkOpenCLBitImage.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLMaskOperation.h"
#include "itkOpenCLNode.h"
#include "itkOpenCLStructuringElement.h"

namespace itk::ocl::detail
{
namespace
{
/** Words per item, and the items that share a stretch of words on a GPU. */
constexpr std::int64_t CpuWidth = 16;
constexpr std::int64_t GpuWidth = 4;
constexpr std::int64_t GpuTeam = 32;

/** A dilation or an erosion of the mask. */
struct Step
{
  bool Erodes = false;

  /** Whether what lies outside the image counts as foreground. With no value it is what the step before left there. */
  std::optional<bool> Outside;
};

/** Packs the foreground to bits, takes them through one or two steps, and unpacks them. */
class BinaryMorphology : public Operation
{
public:
  BinaryMorphology(const Call & call,
                   const StructuringElement & element,
                   std::vector<Step> steps,
                   const Scalar & background)
    : Operation(call)
    , m_ElementRadius(element.Radius)
    , m_Steps(std::move(steps))
    , m_Foreground(call.Parameters.Number("ForegroundValue"))
    // ITK holds both values in the input's type.
    , m_Background(background.CastTo(this->Input().Pixel.Type))
  {
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      m_Radius[axis] = m_ElementRadius[axis] * static_cast<std::int64_t>(m_Steps.size());
    }
    this->GroupRows(element);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::uint64_t mask = (BitImage::WordsFor(this->MaskRegion(output)) + this->SpareWords()) * sizeof(cl_uint);
    return { mask, mask, m_TableLength * sizeof(cl_uint) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const DeviceImage & input = inputs[0];
    BitImage mask(queue, this->MaskRegion(output.Region), this->SpareWords());
    const Extent grid = GridOf(mask.Region, { 32, 1, 1, 1 }).Size;
    const OpenCLBuffer table = queue.Table(this->Table(grid));
    mask.Pack(queue, input, { m_Foreground, true, *m_Steps.front().Outside });

    const std::int64_t width = queue.Capabilities().IsCpu ? CpuWidth : GpuWidth;
    const std::int64_t team = queue.Capabilities().IsCpu ? 1 : GpuTeam;
    KernelSource source("SpreadBits", OpenCLDefines().Set("WIDTH", width).Set("TEAM", team));
    source.ItemsPerLaunch = std::max<std::int64_t>((std::int64_t{ 1 } << 35) / width / (m_TableLength + 1), 1 << 12);
    std::int64_t words = mask.Words();
    for (const Step & step : m_Steps)
    {
      if (step.Outside && &step != &m_Steps.front())
      {
        const Box inside = this->Input().Largest.Intersection(mask.Region);
        const Extent first = inside.OffsetIn(mask.Region);
        const Extent end{
          first[0] + inside.Size[0], first[1] + inside.Size[1], first[2] + inside.Size[2], first[3] + inside.Size[3]
        };
        queue.Kernel(source, "resetOutside")(
          words, mask, mask.Grid(), static_cast<cl_int>(words), ToInt4(first), ToInt4(end), *step.Outside);
      }
      BitImage result(queue, mask.Region, this->SpareWords());
      result.Region.Index = mask.Region.Padded(Negated(m_ElementRadius)).Index;
      const std::int64_t items = (words - OffsetOf(this->Reach(), grid) - 1) / (width * team) * team;
      queue.Kernel(source, "spread")(items,
                                     mask,
                                     result,
                                     table,
                                     static_cast<cl_int>(m_Shapes.size()),
                                     static_cast<cl_int>(items),
                                     step.Erodes ? ~0U : 0U);
      mask = result;
      words = items * width;
    }

    const ScalarType type = output.Pixel.Type;
    queue.Kernel({ "UnpackBits", this->TypeDefines() }, "unpack")(DivideUp(output.Scalars(), 16),
                                                                  mask,
                                                                  input,
                                                                  output,
                                                                  output.Size4(),
                                                                  mask.Grid(),
                                                                  ToInt4(output.Region.OffsetIn(mask.Region)),
                                                                  input.Size4(),
                                                                  input.StartOf(output),
                                                                  AlignedShift(input, output),
                                                                  m_Foreground,
                                                                  m_Foreground.CastTo(type),
                                                                  m_Background.CastTo(type));
  }

private:
  static Extent Negated(Extent extent)
  {
    std::transform(extent.begin(), extent.end(), extent.begin(), std::negate<>());
    return extent;
  }

  /** The `shift` of UnpackBits.cl. */
  static cl_int AlignedShift(const DeviceImage & input, const DeviceImage & output)
  {
    const Extent & size = output.Region.Size;
    const std::int64_t shift = OffsetOf(output.Region.OffsetIn(input.Region), input.Region.Size);
    const bool isOnePiece =
      OffsetOf({ size[0] - 1, size[1] - 1, size[2] - 1, size[3] - 1 }, input.Region.Size) + 1 == output.Region.Pixels();
    return isOnePiece && shift % 16 == 0 ? static_cast<cl_int>(shift) : -1;
  }

  /** Cuts the element's rows into pieces of 32 shifts, and groups the pieces by their shape. A pixel p is in the
   * dilation if p - k is set for a member k, so the element is read backwards. */
  void GroupRows(const StructuringElement & element)
  {
    const Extent size = element.Window().Size;
    auto member = element.Members.rbegin();
    for (std::int64_t row = 0; row < size[1] * size[2] * size[3]; ++row)
    {
      for (std::int64_t first = 0; first < size[0]; first += 32)
      {
        cl_uint shifts = 0;
        for (std::int64_t x = first; x < std::min(size[0], first + 32); ++x)
        {
          shifts |= *member++ ? 1U << (x - first) : 0;
        }
        if (shifts != 0)
        {
          m_TableLength += m_Shapes.count(shifts) > 0 ? 1 : 3;
          m_Shapes[shifts].push_back({ first / 32, row % size[1], row / size[1] % size[2], row / size[1] / size[2] });
        }
      }
    }
  }

  std::vector<cl_uint> Table(const Extent & grid) const
  {
    std::vector<cl_uint> table;
    for (const auto & [shifts, places] : m_Shapes)
    {
      table.insert(table.end(), { shifts, static_cast<cl_uint>(places.size()) });
      for (const Extent & place : places)
      {
        table.push_back(static_cast<cl_uint>(OffsetOf(place, grid)));
      }
    }
    return table;
  }

  /** The furthest place, in words and rows, that a step reads ahead. */
  Extent Reach() const
  {
    return { 2 * m_ElementRadius[0] / 32, 2 * m_ElementRadius[1], 2 * m_ElementRadius[2], 2 * m_ElementRadius[3] };
  }

  /** The output with its margin, widened so that the input starts on a word. */
  Box MaskRegion(const Box & output) const
  {
    Box region = output.Padded(m_Radius);
    const std::int64_t margin = this->InputBox(0, output).Index[0] - region.Index[0];
    const std::int64_t extra = DivideUp(margin, 32) * 32 - margin;
    region.Index[0] -= extra;
    region.Size[0] += extra;
    return region;
  }

  /** Each step reads one word past its reach and makes whole stretches, and unpacking reads one more. */
  std::int64_t SpareWords() const { return static_cast<std::int64_t>(m_Steps.size()) * (GpuWidth * GpuTeam + 1) + 1; }

  Extent m_ElementRadius;
  std::vector<Step> m_Steps;
  Scalar m_Foreground;
  Scalar m_Background;
  std::map<cl_uint, std::vector<Extent>> m_Shapes;
  std::size_t m_TableLength = 0;
};

/** An opening whose erosion shows in the result other than through its mask, and so has to be an image. */
class OpeningByImages : public Operation
{
public:
  OpeningByImages(const Call & call, const StructuringElement & element)
    : Operation(call)
    , m_Erosion(call.Parameters)
  {
    m_Erosion.SetObject("Kernel", element);
    m_Dilation.SetObject("Kernel", element).Set("ForegroundValue", call.Parameters.Number("ForegroundValue"));
    std::transform(
      element.Radius.begin(), element.Radius.end(), m_Radius.begin(), [](std::int64_t radius) { return 2 * radius; });
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const NodePointer eroded = ApplyStep(evaluator, "BinaryErode", inputs, this->Input().Pixel.Type, m_Erosion);
    return ApplyStep(evaluator, "BinaryDilate", { eroded }, m_Output.Pixel.Type, m_Dilation);
  }

private:
  Settings m_Erosion;
  Settings m_Dilation;
};

bool BackgroundIsForeground(const Call & call)
{
  return call.Parameters.Number("BackgroundValue").CastTo(call.Inputs[0].Pixel.Type) ==
         call.Parameters.Number("ForegroundValue");
}

OperationPointer MakeOneStep(const Call & call, bool erodes)
{
  if (erodes && BackgroundIsForeground(call))
  {
    return std::make_shared<PointwiseOperation>(call, Formula{ "a" });
  }
  const std::vector<Step> steps{ { erodes, call.Parameters.Flag("BoundaryToForeground") } };
  return std::make_shared<BinaryMorphology>(
    call, StructuringElement::Of(call), steps, call.Parameters.Number("BackgroundValue"));
}

OperationPointer MakeClosing(const Call & call)
{
  const std::vector<Step> steps{ { false, false },
                                 { true, call.Parameters.Flag("SafeBorder") ? std::nullopt : std::optional(true) } };
  return std::make_shared<BinaryMorphology>(
    call, StructuringElement::Of(call), steps, call.Parameters.Number("ForegroundValue"));
}

OperationPointer MakeOpening(const Call & call)
{
  const StructuringElement element = StructuringElement::Of(call);
  if (!element.HasCentre() || BackgroundIsForeground(call))
  {
    return std::make_shared<OpeningByImages>(call, element);
  }
  const std::vector<Step> steps{ { true, true }, { false, false } };
  return std::make_shared<BinaryMorphology>(call, element, steps, call.Parameters.Number("BackgroundValue"));
}
} // namespace

void DescribeBinaryMorphologyOperations(Catalogue & catalogue)
{
  const auto add =
    [&](const char * name, const char * summary, std::vector<Parameter> own, Description::Factory make) -> Description &
  {
    own.insert(own.begin(), ForegroundParameter());
    const auto forMask = [make = std::move(make), name](const Call & call)
    {
      // Objects that grow in from outside reach tiles that hold none.
      const bool growsIn = name == std::string("BinaryDilate") && call.Parameters.Flag("BoundaryToForeground");
      return MakeForMask(call, make, growsIn ? MaskSearch::WholeImage : MaskSearch::Tile);
    };
    const std::string text = summary + std::string(" Values other than the objects' stay as they are.");
    return catalogue.Add("Morphology", name, text, StructuringElement::Parameters(own), forMask)
      .KeepingMask()
      .Hiding("Kernel");
  };
  const Parameter background =
    Parameter("BackgroundValue", Parameter::OutputPixel, "0", "The value of pixels that an object loses.")
      .InItk("lowest");
  const auto boundary = [](const char * value)
  {
    return Parameter(
      "BoundaryToForeground", Parameter::Flag, value, "Whether what lies outside the image counts as object.");
  };
  add("BinaryDilate",
      "Grows the objects of one value.",
      { background, boundary("false") },
      [](const Call & call) { return MakeOneStep(call, false); })
    .ExampleOn("mask", "Radius=3,2,1 ForegroundValue=1")
    .Example("Radius=2")
    .PickingValues()
    .InSimpleItkOrder("Radius Shape BackgroundValue ForegroundValue BoundaryToForeground");
  add("BinaryErode",
      "Shrinks the objects of one value.",
      { background, boundary("true") },
      [](const Call & call) { return MakeOneStep(call, true); })
    .ExampleOn("mask", "Radius=1,2,2 Shape=cross ForegroundValue=1")
    .PickingValues()
    .InSimpleItkOrder("Radius Shape BackgroundValue ForegroundValue BoundaryToForeground");
  add("BinaryMorphologicalClosing",
      "Dilates and then erodes, which fills small holes and gaps.",
      { { "SafeBorder",
          Parameter::Flag,
          "true",
          "Whether to pad the image first, so that objects do not stick to its edge." } },
      MakeClosing)
    .ExampleOn("mask", "Radius=3,2,1 ForegroundValue=1")
    .PickingValues();
  add("BinaryMorphologicalOpening",
      "Erodes and then dilates, which removes small objects and thin bridges.",
      { { "BackgroundValue", Parameter::InputPixel, "0", background.Help } },
      MakeOpening)
    .ExampleOn("mask", "Radius=2,0,1 Shape=box ForegroundValue=1")
    .PickingValues()
    .InSimpleItkOrder("Radius Shape BackgroundValue ForegroundValue");
}
} // namespace itk::ocl::detail
