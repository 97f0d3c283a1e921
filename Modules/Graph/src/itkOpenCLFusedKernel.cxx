#include "itkOpenCLFusedKernel.h"

#include "itkOpenCLText.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace itk::ocl::detail
{
namespace
{
/** Pixels per item on a CPU: enough for the compiler to vectorise the loop and to hide an item's cost. */
constexpr unsigned int CpuRun = 1024;

/** A formula's constants as the device takes them. Without double, a double becomes the two floats of SHIFTED(). */
std::vector<std::pair<std::string, Scalar>> ConstantsOf(const Formula & formula, const Capabilities & caps)
{
  std::vector<std::pair<std::string, Scalar>> constants;
  for (const auto & [name, value] : formula.Constants)
  {
    const bool isSplit = value.Type() == ScalarType::Double && !caps.HasDouble;
    constants.emplace_back(name, caps.Representable(isSplit ? value.CastTo(ScalarType::Float) : value));
    if (isSplit)
    {
      const double rest = value.As<double>() - value.As<float>();
      constants.emplace_back(name + "Rest_", static_cast<float>(std::isfinite(rest) ? rest : 0));
    }
  }
  return constants;
}

/** Writes the parts of Pointwise.cl that differ from chain to chain. */
class Generator
{
public:
  Generator(const Capabilities & caps, const DeviceImages & inputs, bool isFlat)
    : m_Can(caps)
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
    for (const auto & [name, value] : ConstantsOf(formula, m_Can))
    {
      const std::string argument = Text("constant", m_ConstantCount++);
      parameters += Text(", const ", KernelName(value.Type()), " ", name);
      arguments += ", " + argument;
      m_Constants += Text(", ", KernelName(value.Type()), " ", argument);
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

  bool NeedsDouble = false;

private:
  const Capabilities & m_Can;
  const bool m_IsFlat;
  std::size_t m_ConstantCount = 0;
  std::vector<std::string> m_ValueNames;
  std::string m_Functions;
  std::string m_Inputs;
  std::string m_Constants;
  std::string m_Calls;
};

/** The results for every value of a narrow input, which can be quicker to look up than to compute. */
struct ResultTable
{
  /** 0 if the stages get no table. */
  std::int64_t Length = 0;

  /** From this many pixels on, it is worth the launch that fills it. */
  std::int64_t LeastPixels = std::numeric_limits<std::int64_t>::max();
};

bool Mentions(const std::vector<Stage> & stages, const char * text)
{
  return std::any_of(stages.begin(),
                     stages.end(),
                     [&](const Stage & stage)
                     {
                       const Formula & formula = *stage.Operation->Pointwise();
                       return formula.Expression.find(text) != std::string::npos ||
                              formula.Statements.find(text) != std::string::npos;
                     });
}

ResultTable TableFor(const std::vector<Stage> & stages, std::size_t inputs, const Capabilities & caps)
{
  const PixelFormat key = stages.front().Operation->Input(0).Pixel;
  const PixelFormat result = stages.back().Operation->Output().Pixel;
  const auto isUsers = [](const Stage & stage) { return stage.Operation->Pointwise()->IsUsers; };
  if (inputs != 1 || key.Components != 1 || key.Size() > 2 || result.Components != 1 ||
      std::any_of(stages.begin(), stages.end(), isUsers))
  {
    return {};
  }
  // An elementary function costs several look-ups, and the way from REAL to an integer a little more than one.
  const bool hasFunction = Mentions(stages, "exp(") || Mentions(stages, "Elementary.clh");
  const bool isSlow = caps.HasDouble && caps.HasSlowDouble && Mentions(stages, "REAL");
  if (!hasFunction && !isSlow && (IsReal(result.Type) || !Mentions(stages, "REAL")))
  {
    return {};
  }
  const std::int64_t length = std::int64_t{ 1 } << (8 * key.Size());
  return { length, caps.IsCpu ? 8 * length : isSlow ? 2 * length : std::int64_t{ 1 } << (hasFunction ? 21 : 25) };
}

struct Program
{
  KernelSource Source{ "Pointwise" };

  /** Where every stage treats all components alike, they are just more pixels. */
  bool IsFlat = false;

  /** Pixels per item. */
  std::int64_t Run = 1;

  ResultTable Table;
};

Program Generate(const Capabilities & caps,
                 const std::vector<Stage> & stages,
                 const DeviceImages & inputs,
                 PixelFormat output)
{
  Program program;
  const auto isAlike = [&](const DeviceImage & image) { return image.Pixel.Components == output.Components; };
  program.IsFlat = std::all_of(inputs.begin(), inputs.end(), isAlike) &&
                   std::all_of(stages.begin(),
                               stages.end(),
                               [&](const Stage & stage)
                               {
                                 return !stage.Operation->Pointwise()->Expression.empty() &&
                                        stage.Operation->Output().Pixel.Components == output.Components;
                               });
  Generator generator(caps, inputs, program.IsFlat);
  for (const Stage & stage : stages)
  {
    generator.Add(stage, &stage == &stages.back());
  }
  std::size_t widest = SizeOf(output.Type);
  unsigned int mostComponents = generator.Components(output);
  for (const DeviceImage & input : inputs)
  {
    widest = std::max(widest, SizeOf(input.Pixel.Type));
    mostComponents = std::max(mostComponents, generator.Components(input.Pixel));
  }
  const std::size_t run = caps.IsCpu ? CpuRun : mostComponents > 16 ? 1 : 16 / widest;
  // Narrow pixels take long to unpack, and a second load in flight hides that.
  const std::size_t packets = !caps.IsCpu && widest <= 2 && mostComponents == 1 ? 2 : 1;
  program.Run = static_cast<std::int64_t>(run * packets);
  program.Table = TableFor(stages, inputs.size(), caps);
  OpenCLDefines & defines = program.Source.Defines;
  defines.SetType("RESULT", output.Type).Set("RESULT_COMPONENTS", generator.Components(output));
  defines.Set("RUN", run).Set("PACKETS", packets).Set("HAS_TABLE", program.Table.Length > 0);
  defines.SetType("KEY", inputs.front().Pixel.Type);
  defines.SetType("REAL", caps.HasDouble || generator.NeedsDouble ? ScalarType::Double : ScalarType::Float);
  program.Source.GroupSize = caps.IsCpu ? 1 : 0;
  program.Source.Generated = generator.Source();
  return program;
}

/** All that a program depends on. */
std::string KeyOf(const Capabilities & caps, const std::vector<Stage> & stages)
{
  std::string key = Text(caps.IsCpu, caps.HasDouble, caps.HasSlowDouble);
  const auto add = [&](PixelFormat pixel)
  { key.append(KernelName(pixel.Type)).append(std::to_string(pixel.Components)); };
  for (const Stage & stage : stages)
  {
    const Formula & formula = *stage.Operation->Pointwise();
    key += Text('\0', formula.Expression, '\0', formula.Statements, '\0');
    add(stage.Operation->Output().Pixel);
    for (std::size_t i = 0; i < stage.Values.size(); ++i)
    {
      key += Text(' ', stage.Values[i]);
      add(stage.Operation->Input(i).Pixel);
    }
    for (const auto & [name, value] : formula.Constants)
    {
      key += Text(' ', name, ' ', KernelName(value.Type()));
    }
  }
  return key;
}

/** Writing the source takes a fifth as long as running it on 512^3 pixels, so it is done once. */
const Program & ProgramFor(const Capabilities & caps,
                           const std::vector<Stage> & stages,
                           const DeviceImages & inputs,
                           PixelFormat output)
{
  static std::mutex mutex;
  static auto * const programs = new std::map<std::string, Program>;
  const std::string key = KeyOf(caps, stages);
  const std::lock_guard lock(mutex);
  const auto known = programs->find(key);
  return known != programs->end() ? known->second
                                  : programs->emplace(key, Generate(caps, stages, inputs, output)).first->second;
}
} // namespace

BufferSizes FusedTemporaries(const std::vector<Stage> & stages,
                             std::size_t inputs,
                             const Box & output,
                             const Capabilities & caps)
{
  const ResultTable table = TableFor(stages, inputs, caps);
  const std::uint64_t bytes = table.Length * stages.back().Operation->Output().Pixel.Size();
  return output.Pixels() >= table.LeastPixels ? BufferSizes{ bytes } : BufferSizes{};
}

void LaunchFused(const Queue & queue,
                 const std::vector<Stage> & stages,
                 const DeviceImages & inputs,
                 const DeviceImage & output)
{
  const Program & program = ProgramFor(queue.Capabilities(), stages, inputs, output.Pixel);
  const cl_int count = program.IsFlat ? output.Scalars() : static_cast<cl_int>(output.Region.Pixels());
  const std::int64_t items =
    queue.Capabilities().IsCpu ? DivideUp(count, program.Run) : count / program.Run + count % program.Run;
  const auto withConstants = [&](std::vector<OpenCLArgument> arguments)
  {
    for (const Stage & stage : stages)
    {
      for (const auto & constant : ConstantsOf(*stage.Operation->Pointwise(), queue.Capabilities()))
      {
        arguments.emplace_back(constant.second);
      }
    }
    return arguments;
  };
  if (count >= program.Table.LeastPixels)
  {
    const OpenCLBuffer table = queue.Allocate(program.Table.Length * SizeOf(output.Pixel.Type));
    queue.Kernel(program.Source, "tabulate")
      .Launch(DivideUp(program.Table.Length, queue.Capabilities().IsCpu ? CpuRun : 1), withConstants({ table }));
    queue.Kernel(program.Source, "lookUp")(items, output, count, inputs.front(), table);
    return;
  }
  std::vector<OpenCLArgument> arguments{ output, count };
  arguments.insert(arguments.end(), inputs.begin(), inputs.end());
  queue.Kernel(program.Source, "pointwise").Launch(items, withConstants(std::move(arguments)));
}
} // namespace itk::ocl::detail
