#include "itkOpenCLDifferenceStencil.h"

#include "itkOpenCLItemGrid.h"
#include "itkOpenCLStagedPlanes.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** The gradient has the most: its weights, a flag and a rotation. */
constexpr std::size_t MostConstants = Axes + 1 + Axes * Axes;

/** The columns that an item takes on a CPU. */
constexpr std::int64_t CpuRun = 1024;

OpenCLArgument ConstantsByValue(const Settings::Numbers & constants, ScalarType type)
{
  return WithType(type,
                  [&](auto zero)
                  {
                    std::array<decltype(zero), MostConstants> values{};
                    for (std::size_t i = 0; i < constants.size(); ++i)
                    {
                      values.at(i) = constants[i].As<decltype(zero)>();
                    }
                    return OpenCLArgument(values);
                  });
}
} // namespace

DifferenceStencil::DifferenceStencil(const Call & call, Function function)
  : Operation(call)
  , m_Function(std::move(function))
{
  m_Output.Pixel.SetComponents(m_Function.Components);
  for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
  {
    m_Radius[axis] = m_Function.Axis.value_or(axis) == axis ? 1 : 0;
  }
}

void DifferenceStencil::Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const
{
  const Capabilities & caps = queue.Capabilities();
  const DeviceImage & input = inputs.front();
  const ScalarType work = m_Function.Work == ScalarType::Double ? caps.RealType() : m_Function.Work;
  const OpenCLArgument constants = ConstantsByValue(m_Function.Constants, work);
  KernelSource source(m_Function.File, m_Function.Defines);
  source.Defines.SetType("INPUT", input.Pixel.Type).SetType("OUTPUT", output.Pixel.Type).SetType("WORK", work);
  source.Defines.Set("NAME", m_Function.File).Set("DIMENSION", m_Output.Dimension).Set("INPUTS", inputs.size());
  source.Defines.Set("RESULTS", m_Function.Components).Set("AXIS", m_Function.Axis.value_or(0));
  source.Defines.Set("MOST_CONSTANTS", MostConstants);

  StagedPlanes shape{ { 1, 1, m_Output.Dimension > 2, m_Output.Dimension > 3 },
                      1,
                      std::max<std::size_t>(input.Pixel.Size(), 4) };
  shape.Rows = m_Function.Rows * (m_Output.Dimension < 3 ? 2 : 1) / (input.Pixel.Size() == 8 ? 2 : 1);
  // Along one axis there are too few neighbours for local memory to pay.
  if (!m_Function.Axis && shape.Fits(caps, (inputs.size() - 1) * shape.LocalBytes()))
  {
    source.Defines.Set("RUN_Y", shape.Rows);
    shape.Launch(queue, source, m_Function.File, input, output, { inputs.back(), constants });
    return;
  }
  const std::int64_t rows = (m_Function.Axis ? 8 : 4) / (input.Pixel.Size() == 8 ? 2 : 1);
  const Extent run = caps.IsCpu ? Extent{ CpuRun, 1, 1, 1 } : Extent{ 1, rows, 1, 1 };
  source.Defines.Set("RUN_X", run[0]).Set("RUN_Y", run[1]);
  const Box grid = GridOf(output.Region, run);
  queue.Kernel(source, m_Function.File)
    .Launch(grid.Pixels(),
            { input,
              inputs.back(),
              output,
              constants,
              input.Size4(),
              input.StartOf(output),
              output.Size4(),
              ToInt4(grid.Size) });
}
} // namespace itk::ocl::detail
