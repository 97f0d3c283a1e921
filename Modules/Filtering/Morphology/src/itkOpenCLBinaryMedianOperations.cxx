#include "itkOpenCLAxisPass.h"
#include "itkOpenCLMaskOperation.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** Counts the foreground along one axis after another, so that the cost does not grow with the radius. */
class BinaryMedian : public Operation
{
public:
  explicit BinaryMedian(const Call & call)
    : Operation(call)
    , m_Foreground(call.Parameters.Number("ForegroundValue"))
    , m_Background(call.Parameters.Number("BackgroundValue"))
  {
    m_Radius = call.Parameters.PerAxis("Radius");
    m_Axes = AxesToPass(m_Radius);
    m_Window = Box::Around(m_Radius).Pixels();
    if (m_Window > std::numeric_limits<cl_uint>::max())
    {
      this->Reject(Text("the Radius gives a window of ", m_Window, " pixels, but at most 2^32 - 1 are allowed."));
    }
    const std::int64_t largestStored = m_Window / (2 * m_Radius[m_Axes.back()] + 1);
    m_Counts.Type = IntegerType(largestStored < 1 << 8 ? 1 : largestStored < 1 << 16 ? 2 : 4, false);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const Box first = this->InputBox(0, output).WithAxisOf(output, m_Axes.front());
    return BufferSizes(std::min<std::size_t>(m_Axes.size() - 1, 2), m_Counts.Bytes(first));
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    DeviceImage image = inputs[0];
    for (const unsigned int axis : m_Axes)
    {
      const AxisPass pass(image.Region, output.Region, axis);
      const bool votes = axis == m_Axes.back();
      const DeviceImage target = votes ? output : DeviceImage(queue, m_Counts, pass.Output);
      OpenCLDefines defines;
      defines.SetType("SOURCE", image.Pixel.Type).SetType("TARGET", target.Pixel.Type);
      defines.Set("TESTS", axis == m_Axes.front()).Set("VOTES", votes);

      // Along x, a GPU's items read side by side only while their stretches are short.
      const std::int64_t radius = m_Radius[axis];
      const std::int64_t stretch = axis == 0 && !queue.Capabilities().IsCpu ? std::max<std::int64_t>(4, radius / 2)
                                                                            : std::max<std::int64_t>(32, 2 * radius);
      const Box grid = pass.Grid(1, stretch);
      queue.Kernel({ "CountAlong", defines }, "count")(grid.Pixels(),
                                                       image,
                                                       target,
                                                       ToInt4(grid.Size),
                                                       pass.Length,
                                                       pass.OutputLength,
                                                       pass.Start,
                                                       static_cast<cl_int>(radius),
                                                       static_cast<cl_int>(stretch),
                                                       m_Foreground.CastTo(image.Pixel.Type),
                                                       static_cast<cl_uint>(m_Window / 2 + 1),
                                                       m_Foreground.CastTo(target.Pixel.Type),
                                                       m_Background.CastTo(target.Pixel.Type));
      image = target;
    }
  }

private:
  Scalar m_Foreground;
  Scalar m_Background;
  std::vector<unsigned int> m_Axes;
  std::int64_t m_Window = 1;
  PixelFormat m_Counts;
};
} // namespace

void DescribeBinaryMedianOperations(Catalogue & catalogue)
{
  catalogue
    .Add(
      "Morphology",
      "BinaryMedian",
      "Smooths a mask: a pixel becomes foreground where most of a box around it is.",
      { Parameter("Radius", Parameter::Integer, "1", "The box's radius, in pixels.").PerAxis().Within(0, MaximumRadius),
        ForegroundParameter(),
        { "BackgroundValue", Parameter::InputPixel, "0", "The value of all other output pixels." } },
      [](const Call & call) { return MakeForMask(call, MakeOperation<BinaryMedian>); })
    .ExampleOn("mask", "Radius=2,1,1 ForegroundValue=1 BackgroundValue=3")
    .PickingValues()
    .KeepingMask();
}
} // namespace itk::ocl::detail
