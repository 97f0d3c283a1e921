#include "itkOpenCLOperation.h"

#include "itkOpenCLNode.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
Call::Call(std::string name, std::vector<ImageInfo> inputs, ScalarType outputType, Settings parameters)
  : Name(std::move(name))
  , Parameters(std::move(parameters))
  , Inputs(std::move(inputs))
  , OutputType(outputType)
{
}

std::optional<std::size_t> Call::Find(const std::string & input) const
{
  const auto found = std::find(InputNames.begin(), InputNames.end(), input);
  return found == InputNames.end() ? std::nullopt : std::optional<std::size_t>(found - InputNames.begin());
}

std::string InputMacro(std::size_t input)
{
  return input == 0 ? "INPUT" : Text("INPUT", input + 1);
}

Operation::Operation(const Call & call)
  : m_Output(call.Inputs.at(0))
  , m_Name(call.Name)
  , m_Inputs(call.Inputs)
{
  m_Output.Pixel.Type = call.OutputType;
}

Box Operation::InputBox(std::size_t input, const Box & output) const
{
  return (output.IsEmpty() ? output : output.Padded(m_Radius)).Intersection(this->Input(input).Largest);
}

BufferSizes Operation::Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const
{
  return {};
}

void Operation::Launch(const Queue & /*queue*/, const DeviceImages & /*inputs*/, const DeviceImage & /*output*/) const
{
  throw OpenCLError(m_Name + " has no kernel of its own.");
}

NodePointer Operation::Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const
{
  return Node::Defer(this->shared_from_this(), inputs);
}

void Operation::Reject(const std::string & message) const
{
  throw OpenCLArgumentError(Text(m_Name, ": ", message));
}

OpenCLDefines Operation::TypeDefines() const
{
  OpenCLDefines defines;
  for (std::size_t input = 0; input < m_Inputs.size(); ++input)
  {
    defines.SetType(InputMacro(input), m_Inputs[input].Pixel.Type);
  }
  return defines.SetType("OUTPUT", m_Output.Pixel.Type);
}

PointwiseOperation::PointwiseOperation(const Call & call, Formula formula, unsigned int components)
  : Operation(call)
  , m_Formula(std::move(formula))
{
  const unsigned int count = components != 0 ? components : m_Output.Pixel.Components;
  m_Output.Pixel.SetComponents(m_Formula.GivesComplex ? 2 : count);
  m_Output.Pixel.Kind = m_Formula.GivesComplex ? PixelKind::Complex : m_Output.Pixel.Kind;
  for (const ImageInfo & input : call.Inputs)
  {
    if (!m_Formula.Expression.empty() && input.Pixel.Components != 1 && input.Pixel.Components != count)
    {
      this->Reject(Text("one input has ",
                        input.Pixel.Components,
                        " components per pixel, but ",
                        count == 1 ? "1 is" : Text("1 or ", count, " are"),
                        " needed."));
    }
  }
}

ScalarType RealTypeOfInput(const std::vector<ImageInfo> & inputs)
{
  return inputs.front().Pixel.Type == ScalarType::Double ? ScalarType::Double : ScalarType::Float;
}

double TruncationGuard(const Call & call)
{
  return call.FollowsItk || IsReal(call.OutputType) ? 1 : 1 + 0x1p-40;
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
