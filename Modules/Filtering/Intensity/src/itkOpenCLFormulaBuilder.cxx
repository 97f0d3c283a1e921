#include "itkOpenCLFormulaBuilder.h"

#include <cmath>
#include <cstring>

namespace itk::ocl::detail
{
namespace
{
/** A longer constant is compiled in, because a kernel's arguments are limited. */
constexpr std::size_t MostArgumentsPerConstant = 16;

class BuiltOperation : public PointwiseOperation
{
public:
  BuiltOperation(const Call & call, Formula formula, unsigned int components, std::string problem)
    : PointwiseOperation(call, std::move(formula), components)
    , m_Problem(std::move(problem))
  {
  }

  void Verify() const override
  {
    if (!m_Problem.empty())
    {
      this->Reject(m_Problem);
    }
  }

  /** Not cropped, so that the pipeline refuses a second input that lacks part of the region, as it does for ITK. */
  Box InputBox(std::size_t /*input*/, const Box & output) const override { return output; }

private:
  std::string m_Problem;
};

std::string Literal(const Scalar & value)
{
  if (!IsReal(value.Type()))
  {
    return Text("(", KernelName(value.Type()), ")", value.As<std::uint64_t>(), "ul");
  }
  const auto bitsOf = [](auto real, auto bits)
  {
    std::memcpy(&bits, &real, sizeof(bits));
    return bits;
  };
  std::string single = Text("as_float(", bitsOf(value.As<float>(), std::uint32_t{}), "u)");
  if (value.Type() == ScalarType::Float)
  {
    return single;
  }
  const std::uint64_t bits = bitsOf(value.As<double>(), std::uint64_t{});
  return Text("\n#if HAS_DOUBLE\nas_double(", bits, "ul)\n#else\n", single, "\n#endif\n");
}

/** The image's type if it holds all the numbers, as in SimpleITK; otherwise one that does. */
ScalarType TypeFor(const Settings::Numbers & numbers, ScalarType image)
{
  for (const ScalarType type : { image, ScalarType::Int32, ScalarType::Int64 })
  {
    if (std::all_of(numbers.begin(), numbers.end(), [&](const Scalar & number) { return number.FitsIn(type); }))
    {
      return type;
    }
  }
  return ScalarType::Double;
}
} // namespace

Operand Operand::CastTo(ScalarType type) const
{
  return type == Type ? *this : Operand{ Text("CAST(", CodeName(type), ", (", Code, "))"), type, Components };
}

FormulaBuilder::FormulaBuilder(const Call & call)
  : m_Call(call)
{
  if (call.Parameters.Has("FixedComponents"))
  {
    m_Components = call.Parameters.Number("FixedComponents").As<unsigned int>();
  }
  for (const ImageInfo & input : call.Inputs)
  {
    m_Components = m_Components == 1 ? input.Pixel.Components : m_Components;
  }
}

Operand FormulaBuilder::Image(const std::string & name, std::size_t input)
{
  const PixelFormat pixel = m_Call.Inputs.at(input).Pixel;
  if (pixel.Components != 1 && pixel.Components != m_Components)
  {
    throw OpenCLArgumentError(Text(m_Call.Name,
                                   ": the inputs have ",
                                   m_Components,
                                   " and ",
                                   pixel.Components,
                                   " components per pixel. They need the same number, or one."));
  }
  m_Images.emplace_back(name, input);
  return { name, pixel.Type, pixel.Components };
}

Operand FormulaBuilder::Constant(const std::string & name,
                                 const Settings::Numbers & values,
                                 const std::string & parameter)
{
  const Scalar first = values.empty() ? Scalar() : values.front();
  if (values.size() != 1 && values.size() != m_Components)
  {
    this->Refuse(Text(parameter,
                      " has ",
                      values.size(),
                      " values, but a pixel has ",
                      m_Components,
                      ". Give one value, or one per component",
                      values.size() == 2 ? "; write a decimal point, not a decimal comma." : "."));
  }
  if (values.size() != m_Components || m_Components == 1)
  {
    m_Formula.Constants.emplace_back(name, first);
    return { name, first.Type() };
  }
  std::vector<std::string> items;
  for (const Scalar & value : values)
  {
    const bool isArgument = values.size() <= MostArgumentsPerConstant;
    items.push_back(isArgument ? Text(name, "_", items.size()) : Literal(value));
    if (isArgument)
    {
      m_Formula.Constants.emplace_back(items.back(), value);
    }
  }
  const char * type = CodeName(first.Type());
  m_Formula.Statements += Text("const ", type, " ", name, "_all[] = { ", Join(items, ", "), " };\n");
  this->Add("const ", type, " ", name, " = ", name, "_all[component];");
  m_DiffersByComponent = true;
  return { name, first.Type(), m_Components };
}

Operand FormulaBuilder::ConstantOperand(const std::string & name, const std::string & parameter)
{
  if (m_Call.Parameters.Has(Typed(parameter)))
  {
    return this->Constant(name, m_Call.Parameters.List(Typed(parameter)), parameter);
  }
  Settings::Numbers numbers = m_Call.Parameters.List(parameter);
  const ScalarType type = TypeFor(numbers, m_Call.Inputs.front().Pixel.Type);
  for (Scalar & number : numbers)
  {
    if (IsReal(number.Type()) && !IsReal(type) && std::abs(number.As<double>()) >= 0x1p53)
    {
      this->Refuse(Text(parameter, " is too large to be read exactly. Give a value below 2^53, or an image."));
    }
    number = number.CastTo(type);
  }
  return this->Constant(name, numbers, parameter);
}

std::string FormulaBuilder::ConstantParameter() const
{
  std::vector<std::string> constants;
  for (const char * name : { "Constant1", "Constant2", "Constant" })
  {
    if (m_Call.Parameters.Has(name) || m_Call.Parameters.Has(Typed(name)))
    {
      constants.emplace_back(name);
    }
  }
  if (m_Call.Inputs.size() + constants.size() != 2)
  {
    throw OpenCLArgumentError(Text(m_Call.Name, " needs exactly one of Input2, Constant, Constant1 and Constant2."));
  }
  return constants.empty() ? "" : constants.front();
}

std::pair<Operand, Operand> FormulaBuilder::Operands()
{
  const std::string constant = this->ConstantParameter();
  if (constant.empty())
  {
    return { this->Image("x", 0), this->Image("y", 1) };
  }
  if (constant == "Constant1")
  {
    return { this->ConstantOperand("x", "Constant1"), this->Image("y", 0) };
  }
  return { this->Image("x", 0), this->ConstantOperand("y", constant) };
}

void FormulaBuilder::Evaluate(const char * function, const std::vector<Operand> & arguments)
{
  const char * type = WorkType(this->OutputType(), arguments.front().Type, arguments.back().Type);
  std::string list;
  for (const Operand & argument : arguments)
  {
    list += Text(", (", type, ")", argument.Code);
  }
  this->Add("\n#include \"Elementary.clh\"\n", type, " value;\n", function, "(value", list, ");");
}

std::string FormulaBuilder::ValueAsOutput()
{
  this->Add(ConvertValue(this->OutputType()));
  return "converted";
}

OperationPointer FormulaBuilder::Make(const std::string & expression) const
{
  std::string body;
  for (const auto & [name, input] : m_Images)
  {
    const char * index = m_Call.Inputs[input].Pixel.Components == 1 ? "[0]" : "[component]";
    body += Text("const ", InputMacro(input), " ", name, " = ", input == 0 ? "a" : "b");
    body += Text(m_DiffersByComponent ? index : "", ";\n");
  }
  body += m_Statements;

  Formula formula = m_Formula;
  if (m_DiffersByComponent)
  {
    formula.Statements += Text("for (int component = 0; component < OUTPUT_COMPONENTS; ++component)\n{\n",
                               body,
                               "out[component] = CAST(OUTPUT, (",
                               expression,
                               "));\n}");
  }
  else
  {
    formula.Statements = body;
    formula.Expression = expression;
  }
  return std::make_shared<BuiltOperation>(m_Call, formula, m_Components, m_Problem);
}

const char * CodeName(ScalarType type)
{
  return type == ScalarType::Double ? "REAL" : KernelName(type);
}

const char * WorkType(ScalarType output, ScalarType x, ScalarType y)
{
  return output == ScalarType::Float && FloatHolds(x) && FloatHolds(y) ? "float" : "REAL";
}

ScalarType Promoted(ScalarType x, ScalarType y)
{
  if (IsReal(x) || IsReal(y))
  {
    return std::max(x, y);
  }
  const std::size_t size = std::max({ SizeOf(x), SizeOf(y), sizeof(std::int32_t) });
  return IntegerType(size, (IsSigned(x) || SizeOf(x) < size) && (IsSigned(y) || SizeOf(y) < size));
}

std::string Wrapping(const Operand & x, char sign, const Operand & y)
{
  const ScalarType type = Promoted(x.Type, y.Type);
  if (IsReal(type))
  {
    return Text("(", x.Code, " ", sign, " ", y.Code, ")");
  }
  // The product of two uint16 overflows C++'s int, but is never negative.
  const bool isUnsigned = sign == '*' && x.Type == ScalarType::UInt16 && y.Type == ScalarType::UInt16;
  const char * bits = KernelName(IntegerType(SizeOf(type), false));
  return Text(
    "(", isUnsigned ? bits : KernelName(type), ")((", bits, ")", x.Code, " ", sign, " (", bits, ")", y.Code, ")");
}

std::string Saturated(const std::string & value)
{
  return Text(value, " > OUTPUT_HIGHEST ? OUTPUT_HIGHEST : (OUTPUT)", value);
}

std::string ConvertValue(ScalarType output)
{
  if (IsReal(output))
  {
    return "const OUTPUT converted = value;";
  }
  return Text("typedef ", SizeOf(output) < 4 ? "int" : "OUTPUT", " Level;", R"(
    const Level truncated = (Level)value;
    Level level = value >= OUTPUT_HIGHEST ? OUTPUT_HIGHEST : truncated;
    level = value <= OUTPUT_LOWEST ? OUTPUT_LOWEST : level;
    const OUTPUT converted = value == value ? level : 0;)");
}

std::string SnapToWhole(const std::string & value)
{
  const std::string whole = Text("rint(", value, ")");
  const char * error = "(sizeof(REAL) == 8 ? 0x1p-46f : 0x1p-20f)";
  return Text(
    value, " = fabs(", value, " - ", whole, ") <= fabs(", value, ") * ", error, " ? ", whole, " : ", value, ";");
}

Description::Factory FromFormula(std::function<std::string(FormulaBuilder &)> write)
{
  return [write = std::move(write)](const Call & call)
  {
    FormulaBuilder builder(call);
    const std::string expression = write(builder);
    return builder.Make(expression);
  };
}
} // namespace itk::ocl::detail
