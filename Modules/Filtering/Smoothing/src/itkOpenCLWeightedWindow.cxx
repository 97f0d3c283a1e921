#include "itkOpenCLWeightedWindow.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** One item visits a whole window, and has to end well within a display watchdog's time. */
constexpr std::int64_t LargestWindow = std::int64_t{ 1 } << 24;

/** Window pixels that one launch visits. */
constexpr std::int64_t VisitsPerLaunch = std::int64_t{ 1 } << 32;
} // namespace

WeightedWindow::WeightedWindow(const Call & call)
  : Operation(call)
  , m_Outside(Scalar(0).CastTo(call.Inputs[0].Pixel.Type))
{
  if (call.Parameters.Has("BoundaryCondition"))
  {
    const std::string & border = call.Parameters.String("BoundaryCondition");
    m_Border = border == "Constant" ? Border::Constant : border == "Periodic" ? Border::Wrap : Border::Repeat;
    m_Outside = call.Parameters.Number("Constant");
  }
}

void WeightedWindow::SetRadius(const Extent & radius, const std::string & cause)
{
  m_Radius = radius;
  if (static_cast<double>(*std::max_element(radius.begin(), radius.end())) > MaximumRadius ||
      this->Window().Pixels() > LargestWindow)
  {
    this->Reject(Text("the window is too large: it may have a radius of ",
                      MaximumRadius,
                      " and ",
                      LargestWindow,
                      " pixels. Reduce ",
                      cause,
                      "."));
  }
}

Box WeightedWindow::InputBox(std::size_t input, const Box & output) const
{
  Box box = Operation::InputBox(input, output);
  for (unsigned int axis = 0; axis < Axes && m_Border == Border::Wrap && !box.IsEmpty(); ++axis)
  {
    if (box.Size[axis] < output.Size[axis] + 2 * m_Radius[axis])
    {
      box = box.WithAxisOf(this->Input().Largest, axis);
    }
  }
  return box;
}

BufferSizes WeightedWindow::Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const
{
  return { m_Weights.size() * sizeof(double) };
}

std::int64_t WeightedWindow::Shape(KernelSource & source,
                                   ScalarType sumType,
                                   const DeviceImage & output,
                                   const Capabilities & caps) const
{
  const Box window = this->Window();
  const bool unrolls = !caps.IsCpu && window.Size[0] * window.Size[1] <= m_LargestUnrolled;
  const std::int64_t rows = unrolls && sumType == ScalarType::Float ? 8 : 4;
  source.Defines.SetType("INPUT", this->Input().Pixel.Type)
    .SetType("OUTPUT", output.Pixel.Type)
    .SetType("SUM", sumType);
  source.Defines.Set("BORDER", static_cast<int>(m_Border)).Set("ROWS", rows);
  if (unrolls)
  {
    source.Defines.Set("RADIUS_X", m_Radius[0]).Set("RADIUS_Y", m_Radius[1]);
  }
  source.GroupSize = caps.IsCpu ? 1 : std::min<std::size_t>(128, caps.MaximumGroupSize);
  source.ItemsPerLaunch = std::max<std::int64_t>(VisitsPerLaunch / (window.Pixels() * rows), 1024);
  const Extent & size = output.Region.Size;
  return size[0] * output.Pixel.Components * DivideUp(size[1], rows) * size[2] * size[3];
}
} // namespace itk::ocl::detail
