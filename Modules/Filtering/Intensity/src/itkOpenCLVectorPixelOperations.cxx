// The filters that change the number of components.

#include "itkOpenCLFormulaBuilder.h"
#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
namespace
{
/** Inputs in one kernel. Any device takes 1024 bytes of arguments. */
constexpr std::size_t MostComposedInputs = 64;

/** The command line and Python name each input. */
constexpr int MostNamedInputs = 9;

OperationPointer RGBToLuminance(const Call & call)
{
  const unsigned int components = call.Inputs.front().Pixel.Components;
  if (components != 3 && components != 4)
  {
    throw OpenCLArgumentError(
      Text(call.Name, " takes RGB or RGBA pixels, but its input has ", components, " components per pixel."));
  }
  // In float, only differences keep a grey at its level.
  const std::string statements =
    Text("const REAL value = HAS_DOUBLE || OUTPUT_IS_REAL ? red * (REAL)a[0] + green * (REAL)a[1] + blue * (REAL)a[2]"
         ": a[1] + (red * ((REAL)a[0] - a[1]) + blue * ((REAL)a[2] - a[1]));",
         ConvertValue(call.OutputType),
         "out[0] = converted;");
  const double guard = TruncationGuard(call);
  return std::make_shared<PointwiseOperation>(
    call,
    Formula{ "", { { "red", 0.30 * guard }, { "green", 0.59 * guard }, { "blue", 0.11 * guard } }, statements },
    1);
}

OperationPointer VectorMagnitude(const Call & call)
{
  // Not in float even for a float output, because the squares may be beyond its range.
  const char * statements = R"(
    const bool mayOverflow = INPUT_IS_REAL && !HAS_DOUBLE;
    REAL sum = 0;
    for (int component = 0; component < INPUT_COMPONENTS; ++component)
    {
      sum = mayOverflow ? hypot(sum, (REAL)a[component]) : sum + (REAL)a[component] * (REAL)a[component];
    }
    const REAL value = mayOverflow ? sum : sqrt(sum);
    out[0] = CAST(OUTPUT, value);)";
  return std::make_shared<PointwiseOperation>(call, Formula{ "", {}, statements }, 1);
}

OperationPointer VectorIndexSelectionCast(const Call & call)
{
  const std::int64_t index = call.Parameters.Integer("Index");
  const unsigned int components = call.Inputs.front().Pixel.Components;
  if (index >= components)
  {
    throw OpenCLArgumentError(
      Text(call.Name, ": Index=", index, " is not valid (the input's components are 0 to ", components - 1, ")."));
  }
  // Indexing would move a short pixel out of the registers.
  const char * statements = R"(
    INPUT value = a[INPUT_COMPONENTS <= 16 ? 0 : index];
    for (int component = 1; INPUT_COMPONENTS <= 16 && component < INPUT_COMPONENTS; ++component)
    {
      const INPUT candidate = a[component];
      value = component == index ? candidate : value;
    }
    out[0] = CAST(OUTPUT, value);)";
  return std::make_shared<PointwiseOperation>(
    call, Formula{ "", { { "index", static_cast<std::int32_t>(index) } }, statements }, 1);
}

/** Puts its inputs' components one after another. */
class Compose : public PointwiseOperation
{
public:
  explicit Compose(const Call & call)
    : PointwiseOperation(call, Concatenation(call.Inputs), Components(call.Inputs))
  {
    for (std::size_t input = 1; input < call.InputNames.size(); ++input)
    {
      if (!call.Find(InputName(input)))
      {
        this->Reject(Text(call.InputNames.back(), " is given, but ", InputName(input), " is not."));
      }
    }
    if (call.Parameters.Has("AsComplex") && call.Parameters.Flag("AsComplex"))
    {
      if (m_Output.Pixel.Components != 2)
      {
        this->Reject("AsComplex needs two inputs: the real part, and the imaginary part as Input2.");
      }
      m_Output.Pixel.Kind = PixelKind::Complex;
    }
  }

  static std::string InputName(std::size_t input) { return Text("Input", input + 1); }

  void Verify() const override
  {
    for (std::size_t input = 1; input < this->InputCount(); ++input)
    {
      if (this->Input(input).Largest != m_Output.Largest)
      {
        this->Reject(Text(InputName(input), " has another size or start index than the first input."));
      }
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (inputs.size() <= MostComposedInputs)
    {
      return PointwiseOperation::Apply(inputs, evaluator, results);
    }
    const auto compose = [&](const Nodes & parts)
    {
      const Call call(this->Name(), InfosOf(parts), m_Output.Pixel.Type);
      return std::make_shared<Compose>(call)->Apply(parts, evaluator, results);
    };
    Nodes groups;
    for (auto first = inputs.begin(); first != inputs.end();)
    {
      const auto last = first + std::min<std::ptrdiff_t>(MostComposedInputs, inputs.end() - first);
      groups.push_back(compose(Nodes(first, last)));
      first = last;
    }
    return compose(groups);
  }

private:
  static unsigned int Components(const std::vector<ImageInfo> & inputs)
  {
    unsigned int count = 0;
    for (const ImageInfo & input : inputs)
    {
      count += input.Pixel.Components;
    }
    return count;
  }

  static Formula Concatenation(const std::vector<ImageInfo> & inputs)
  {
    Formula formula;
    unsigned int next = 0;
    for (std::size_t input = 0; input < inputs.size(); ++input)
    {
      const std::string name = input < 26 ? std::string(1, static_cast<char>('a' + input)) : Text("input", input + 1);
      for (unsigned int component = 0; component < inputs[input].Pixel.Components; ++component)
      {
        formula.Statements += Text("out[", next++, "] = CAST(OUTPUT, ", name, "[", component, "]);\n");
      }
    }
    return formula;
  }
};
} // namespace

void DescribeVectorPixelOperations(Catalogue & catalogue)
{
  const auto addReal = [&](const char * name, const char * summary, Description::Factory make) -> Description &
  {
    Description & description = catalogue.Add("Intensity", name, summary, {}, std::move(make));
    description.Accuracy = RealArithmetic;
    description.TakesComponents = description.TakesComplex = true;
    return description;
  };
  addReal("RGBToLuminance", "Turns colour into the grey value 0.30 red + 0.59 green + 0.11 blue.", RGBToLuminance)
    .ExampleOn("colour");
  addReal("VectorMagnitude", "Gives the Euclidean length of each pixel. An integer output saturates.", VectorMagnitude)
    .ExampleOn("field")
    .GivesReals()
    .Hiding("ParentWrapsRound")
    .Corrects = [](const Call & call) { return call.Parameters.Has("ParentWrapsRound"); };
  Description & select = catalogue
                           .Add("Intensity",
                                "VectorIndexSelectionCast",
                                "Picks one component of each pixel, and converts it as Cast does.",
                                { Parameter("Index", Parameter::Integer, "0", "The component, counted from 0.")
                                    .Within(0, std::numeric_limits<int>::max()) },
                                VectorIndexSelectionCast)
                           .ExampleOn("colour", "Index=2");
  select.TakesComponents = select.TakesComplex = true;

  std::vector<Parameter> inputs;
  for (int input = 1; input < MostNamedInputs; ++input)
  {
    inputs.emplace_back(
      Compose::InputName(input), Parameter::Image, "", Text("Component ", input, ", counted from 0."));
  }
  inputs.emplace_back("AsComplex", Parameter::Flag, "", "Whether two inputs are a real and an imaginary part.");
  catalogue
    .Add("Intensity", "Compose", "Makes each scalar input a component of one image.", inputs, MakeOperation<Compose>)
    .Example("Input2=@other Input3=@other");
}
} // namespace itk::ocl::detail
