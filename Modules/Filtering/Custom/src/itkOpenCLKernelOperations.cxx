#include "itkOpenCLCatalogue.h"
#include "itkOpenCLKernelImageFilter.h"
#include "itkOpenCLText.h"
#include "itkOpenCLUserCode.h"

namespace itk::ocl::detail
{
namespace
{
class UserKernel : public Operation
{
public:
  explicit UserKernel(const Call & call)
    : Operation(call)
    , m_Source(call.Parameters.String("Source"))
    , m_KernelName(call.Parameters.String("KernelName"))
  {
    const Settings & parameters = call.Parameters;
    m_Radius = parameters.PerAxis("Radius");
    if (parameters.Has("TypedArguments"))
    {
      m_Arguments = parameters.Object<std::vector<UserArgument>>("TypedArguments");
      m_Properties = parameters.Object<OpenCLKernelProperties>("Properties");
      m_Defines = parameters.Object<OpenCLDefines>("Defines");
      const auto components = parameters.Number("OutputComponents").As<unsigned int>();
      m_Output.Pixel.SetComponents(components != 0 ? components : m_Output.Pixel.Components);
    }
    for (const Scalar & number : parameters.Has("Arguments") ? parameters.List("Arguments") : Settings::Numbers())
    {
      m_Arguments.emplace_back(number.As<float>());
    }
    m_Defines.SetType("INPUT", this->Input().Pixel.Type)
      .SetType("OUTPUT", m_Output.Pixel.Type)
      .Set("DIMENSION", m_Output.Dimension);
    m_Defines.Set("INPUT_COMPONENTS", this->Input().Pixel.Components)
      .Set("OUTPUT_COMPONENTS", m_Output.Pixel.Components);
    m_Defines.Set("RADIUS",
                  Text("((int4)(", m_Radius[0], ", ", m_Radius[1], ", ", m_Radius[2], ", ", m_Radius[3], "))"));
    m_Defines.Set("IS_SINGLE_TASK", m_Properties.Dimension == 0U);
  }

  void Verify() const override
  {
    if (Words(m_Source).empty())
    {
      this->Reject("the Source is empty.");
    }
    RequireModestStatements(this->Name(), m_Source);
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    BufferSizes sizes;
    for (const UserArgument & argument : m_Arguments)
    {
      sizes.push_back(argument.Array.size());
    }
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    cl_float4 spacing;
    std::transform(m_Output.Spacing.begin(),
                   m_Output.Spacing.end(),
                   spacing.s,
                   [](double value) { return static_cast<float>(value); });
    std::vector<OpenCLArgument> arguments{
      inputs[0],      output, ToInt4(inputs[0].Region.Index), inputs[0].Size4(), ToInt4(output.Region.Index),
      output.Size4(), spacing
    };
    const std::size_t implicit = arguments.size();
    for (const UserArgument & argument : m_Arguments)
    {
      arguments.push_back(argument.Value ? *argument.Value : OpenCLArgument(queue.Table(argument.Array)));
    }
    const OpenCLKernel kernel = queue.UserKernel(m_Source, m_KernelName, m_Defines, m_Properties, "UserKernel");
    try
    {
      kernel.Launch(this->RangeFor(output.Region), arguments);
    }
    catch (const OpenCLArgumentError & error)
    {
      this->Reject(Text(error.what(), " The first ", implicit, " arguments are those of IMAGES."));
    }
  }

private:
  /** One item per pixel, with the axes beyond the launch's last one folded into it, in whole groups. */
  OpenCLSize RangeFor(const Box & region) const
  {
    const OpenCLSize & group =
      m_Properties.WorkGroupSize.IsNull() ? m_Properties.WorkGroupSizeHint : m_Properties.WorkGroupSize;
    const unsigned int dimension = m_Properties.Dimension.value_or(std::max(1U, group.GetDimension()));
    std::array<std::size_t, 3> items{ 1, 1, 1 };
    for (unsigned int axis = 0; axis < Axes && dimension > 0; ++axis)
    {
      items[std::min(axis, dimension - 1)] *= region.Size[axis];
    }
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      const std::size_t step = !group.IsNull() ? group[axis] : dimension == 1 ? 256 : axis == 0 ? 32 : 1;
      items[axis] = (items[axis] + step - 1) / step * step;
    }
    return dimension <= 1   ? OpenCLSize(items[0])
           : dimension == 2 ? OpenCLSize(items[0], items[1])
                            : OpenCLSize(items[0], items[1], items[2]);
  }

  std::string m_Source;
  std::string m_KernelName;
  std::vector<UserArgument> m_Arguments;
  OpenCLKernelProperties m_Properties;
  OpenCLDefines m_Defines;
};
} // namespace

void DescribeKernelOperations(Catalogue & catalogue)
{
  Description & kernel =
    catalogue
      .Add("Custom",
           "Kernel",
           "Runs your own neighbourhood kernel.",
           { Parameter("Source", Parameter::String, "", "The kernel's OpenCL C text.").Required(),
             { "KernelName", Parameter::String, "filter", "The kernel to run." },
             Parameter("Radius", Parameter::Integer, "1", "How far from a pixel the kernel reads.")
               .PerAxis()
               .Within(0, MaximumRadius),
             Parameter(
               "Arguments", Parameter::Real, "", "The arguments after IMAGES. On the command line they are floats.")
               .AsList() },
           MakeOperation<UserKernel>)
      .Hiding("Properties Defines OutputComponents");
  kernel.Accuracy = { AccuracyClass::Unknown, "that of the kernel" };
  kernel.TakesComponents = true;
}
} // namespace itk::ocl::detail
