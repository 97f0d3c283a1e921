#include "itkOpenCLFusedKernel.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** Pixels per item on a CPU: enough for the compiler to vectorise the loop and to hide an item's cost. */
constexpr unsigned int CpuRun = 1024;

/** Writes the parts of Pointwise.cl that differ from chain to chain. */
class Generator
{
public:
  Generator(const Capabilities & can, const DeviceImages & inputs, bool isFlat)
    : m_Can(can)
    , m_IsFlat(isFlat)
  {
    for (std::size_t i = 0; i < inputs.size(); ++i)
    {
      m_Inputs += Text(" DO(", i, ", ", KernelName(inputs[i].Pixel.Type), ", ", this->Components(inputs[i].Pixel), ")");
      m_ValueNames.push_back(Text("packet", i, ".at + (i) * ", this->Components(inputs[i].Pixel)));
    }
  }

  void Add(const Stage & stage, bool isLast)
  {
    const Operation & operation = *stage.Operation;
    const Formula & formula = *operation.Pointwise();
    const PixelFormat pixel = operation.Output().Pixel;
    const std::size_t number = m_ValueNames.size();
    const bool isWhole = formula.Expression.empty();
    OpenCLDefines types;
    std::string parameters = Text(KernelName(pixel.Type), isWhole ? " * out" : " * out_");
    std::string arguments = isLast ? "out" : Text("value", number);
    std::string components;
    for (std::size_t i = 0; i < stage.Values.size(); ++i)
    {
      const PixelFormat input = operation.Input(i).Pixel;
      const std::string name = i < 26 ? std::string(1, static_cast<char>('a' + i)) : Text("input", i + 1);
      types.SetType(InputMacro(i), input.Type).Set(InputMacro(i) + "_COMPONENTS", this->Components(input));
      parameters += Text(", const ", InputMacro(i), " * ", name, isWhole ? "" : "_");
      arguments += ", " + m_ValueNames[stage.Values[i]];
      components +=
        Text("const ", InputMacro(i), " ", name, " = ", name, "_[", input.Components == 1 ? "0" : "k_", "];\n");
    }
    for (const auto & [name, given] : formula.Constants)
    {
      const Scalar value =
        given.Type() == ScalarType::Double && !m_Can.HasDouble ? given.CastTo(ScalarType::Float) : given;
      const std::string argument = Text("constant", Constants.size());
      parameters += Text(", const ", KernelName(value.Type()), " ", name);
      arguments += ", " + argument;
      m_Constants += Text(", ", KernelName(value.Type()), " ", argument);
      Constants.emplace_back(value);
    }
    types.SetType("OUTPUT", pixel.Type).Set("OUTPUT_COMPONENTS", this->Components(pixel));
    NeedsDouble = NeedsDouble || types.NeedsDouble();

    const std::string macros = types.GetSource();
    m_Functions += Text(macros, "INLINE void Stage", number, "(", parameters, ")\n{\n");
    m_Functions += isWhole ? formula.Statements
                           : Text("for (int k_ = 0; k_ < OUTPUT_COMPONENTS; ++k_)\n{\n",
                                  components,
                                  formula.Statements,
                                  "\n#line 1 \"Formula\"\nout_[k_] = ",
                                  IsReal(pixel.Type) ? "((OUTPUT)(" : "CAST(OUTPUT, (",
                                  formula.Expression,
                                  "\n));\n}");
    m_Functions += "\n}\n";
    for (std::size_t at = 0; at < macros.size(); at = macros.find('\n', at) + 1)
    {
      const std::size_t name = macros.find(' ', at);
      m_Functions.append("#undef").append(macros, name, macros.find(' ', name + 1) - name).append("\n");
    }
    m_Calls += isLast ? "" : Text(" ", KernelName(pixel.Type), " value", number, "[", this->Components(pixel), "];");
    m_Calls += Text(" Stage", number, "(", arguments, ");");
    m_ValueNames.push_back(Text("value", number));
  }

  std::string Source() const
  {
    return Text(m_Functions,
                "#define EACH_INPUT(DO)",
                m_Inputs,
                "\n#define CONSTANTS ",
                m_Constants,
                "\n#define COMPUTE(i, out) {",
                m_Calls,
                " }\n");
  }

  unsigned int Components(PixelFormat pixel) const { return m_IsFlat ? 1 : pixel.Components; }

  std::vector<OpenCLArgument> Constants;
  bool NeedsDouble = false;

private:
  const Capabilities & m_Can;
  const bool m_IsFlat;
  std::vector<std::string> m_ValueNames;
  std::string m_Functions;
  std::string m_Inputs;
  std::string m_Constants;
  std::string m_Calls;
};
} // namespace

void LaunchFused(const Queue & queue,
                 const std::vector<Stage> & stages,
                 const DeviceImages & inputs,
                 const DeviceImage & output)
{
  // Where every stage treats all components alike, they are just more pixels.
  const auto isAlike = [&](const DeviceImage & image) { return image.Pixel.Components == output.Pixel.Components; };
  const bool isFlat = std::all_of(inputs.begin(), inputs.end(), isAlike) &&
                      std::all_of(stages.begin(),
                                  stages.end(),
                                  [&](const Stage & stage)
                                  {
                                    return !stage.Operation->Pointwise()->Expression.empty() &&
                                           stage.Operation->Output().Pixel.Components == output.Pixel.Components;
                                  });
  Generator generator(queue.Can(), inputs, isFlat);
  for (const Stage & stage : stages)
  {
    generator.Add(stage, &stage == &stages.back());
  }

  std::vector<OpenCLArgument> arguments{ output,
                                         isFlat ? output.Scalars() : static_cast<cl_int>(output.Region.Pixels()) };
  std::size_t widest = SizeOf(output.Pixel.Type);
  unsigned int mostComponents = generator.Components(output.Pixel);
  for (const DeviceImage & input : inputs)
  {
    arguments.emplace_back(input);
    widest = std::max(widest, SizeOf(input.Pixel.Type));
    mostComponents = std::max(mostComponents, generator.Components(input.Pixel));
  }
  arguments.insert(arguments.end(), generator.Constants.begin(), generator.Constants.end());

  const auto run = static_cast<unsigned int>(queue.Can().IsCpu ? CpuRun : mostComponents > 16 ? 1 : 16 / widest);
  KernelSource source("Pointwise");
  source.Defines.SetType("RESULT", output.Pixel.Type)
    .Set("RESULT_COMPONENTS", generator.Components(output.Pixel))
    .Set("RUN", run);
  source.Defines.SetType("REAL",
                         queue.Can().HasDouble || generator.NeedsDouble ? ScalarType::Double : ScalarType::Float);
  source.GroupSize = queue.Can().IsCpu ? 1 : 0;
  source.Generated = generator.Source();
  const std::int64_t count = isFlat ? output.Scalars() : output.Region.Pixels();
  queue.Kernel(source, "pointwise").Launch(DivideUp(count, run), arguments);
}
} // namespace itk::ocl::detail
