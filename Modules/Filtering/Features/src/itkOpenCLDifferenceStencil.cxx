#include "itkOpenCLDifferenceStencil.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
OpenCLBuffer ConstantTable(const Queue & queue, const Settings::Numbers & constants, ScalarType type)
{
  if (constants.empty())
  {
    return {};
  }
  return WithType(type,
                  [&](auto zero)
                  {
                    std::vector<decltype(zero)> values(constants.size());
                    std::transform(constants.begin(),
                                   constants.end(),
                                   values.begin(),
                                   [](const Scalar & constant) { return constant.As<decltype(zero)>(); });
                    return queue.Table(values);
                  });
}
} // namespace

DifferenceStencil::DifferenceStencil(const Call & call, Function function)
  : Operation(call)
  , m_Function(std::move(function))
{
  m_Output.Pixel.Components = m_Function.Components;
  for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
  {
    m_Radius[axis] = m_Function.Axis.value_or(axis) == axis ? 1 : 0;
  }
}

BufferSizes DifferenceStencil::Temporaries(const Box & /*output*/, const Capabilities & /*can*/) const
{
  return { m_Function.Constants.size() * SizeOf(m_Function.Work) };
}

Extent DifferenceStencil::Run(const Capabilities & can) const
{
  if (can.IsCpu)
  {
    return { 1024, 1, 1, 1 };
  }
  // Larger windows would not fit in registers.
  const std::int64_t rows = SizeOf(this->Input().Pixel.Type) == 8 ? 2 : 4;
  return m_Output.Dimension < 3 ? Extent{ 1, 2 * rows, 1, 1 } : Extent{ 1, rows, m_Output.Dimension == 3 ? 2 : 1, 1 };
}

void DifferenceStencil::Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const
{
  const ScalarType work =
    m_Function.Work == ScalarType::Double && !queue.Can().HasDouble ? ScalarType::Float : m_Function.Work;
  const Extent run = this->Run(queue.Can());
  OpenCLDefines defines = m_Function.Defines;
  defines.SetType("INPUT", inputs[0].Pixel.Type).SetType("OUTPUT", output.Pixel.Type).SetType("WORK", work);
  defines.Set("NAME", m_Function.File).Set("DIMENSION", m_Output.Dimension).Set("COMPONENTS", m_Function.Components);
  defines.Set("RUN_X", run[0]).Set("RUN_Y", run[1]).Set("RUN_Z", run[2]).Set("AXIS", m_Function.Axis.value_or(0));
  Box grid;
  std::transform(output.Region.Size.begin(), output.Region.Size.end(), run.begin(), grid.Size.begin(), DivideUp);
  queue.Kernel({ m_Function.File, defines }, m_Function.File)(grid.Pixels(),
                                                              inputs.front(),
                                                              inputs.back(),
                                                              output,
                                                              ConstantTable(queue, m_Function.Constants, work),
                                                              inputs[0].Size4(),
                                                              inputs[0].StartOf(output),
                                                              output.Size4(),
                                                              ToInt4(grid.Size));
}

ScalarType RealTypeOfInput(const std::vector<ImageInfo> & inputs)
{
  return inputs.front().Pixel.Type == ScalarType::Double ? ScalarType::Double : ScalarType::Float;
}

void RequireRealOutput(const Call & call)
{
  if (!IsReal(call.OutputType))
  {
    throw OpenCLUnsupportedError(
      Text(call.Name, " needs the output type float or double, not ", UserName(call.OutputType), "."));
  }
}
} // namespace itk::ocl::detail
