// The functions of one pixel that have no parameters.

#include "itkOpenCLFormulaBuilder.h"

namespace itk::ocl::detail
{
namespace
{
using UnaryRule = std::function<std::string(FormulaBuilder &, const Operand & x)>;

UnaryRule Function(const char * name)
{
  return [name](FormulaBuilder & builder, const Operand & x)
  {
    builder.Evaluate(name, { x });
    return builder.ValueAsOutput();
  };
}

std::string Sqrt(FormulaBuilder & builder, const Operand & x)
{
  if (SizeOf(x.Type) > 2 || IsReal(builder.OutputType()))
  {
    return Function("SQRT")(builder, x);
  }
  // The half keeps every root clear of the whole numbers, so that float gives the same level.
  builder.Add("const float root = sqrt(x + 0.5f);");
  builder.Add("const int value = x < 0 ? 0 : (int)root;");
  return Saturated("value");
}

std::string Log10(FormulaBuilder & builder, const Operand & x)
{
  builder.Evaluate("LOG10", { x });
  builder.Add(builder.OutputType() == ScalarType::Float ? "" : SnapToWhole("value"));
  return builder.ValueAsOutput();
}

std::string Abs(FormulaBuilder & /*builder*/, const Operand & x)
{
  const char * bits = KernelName(IntegerType(SizeOf(x.Type), false));
  return IsReal(x.Type) ? "x < 0 ? -x : x" : Text("(", bits, ")(x < 0 ? 0 - (", bits, ")x : (", bits, ")x)");
}

std::string Square(FormulaBuilder & builder, const Operand & x)
{
  const bool isWhole = SizeOf(x.Type) <= 2;
  const char * type = isWhole ? "uint" : WorkType(builder.OutputType(), x.Type);
  builder.Add("const ", type, " value = (", type, ")x * (", type, ")x;");
  return isWhole ? Saturated("value") : builder.ValueAsOutput();
}

/** ITK rounds 2x + 1/2 to the input's type and then to the even integer, and halves that. */
std::string Round(FormulaBuilder & builder, const Operand & x)
{
  if (!IsReal(x.Type))
  {
    return "x";
  }
  const bool isWide = SizeOf(builder.OutputType()) == 8;
  builder.Add("typedef ", isWide ? "long" : "int", " Whole;");
  builder.Add("const float limit = ", isWide ? "0x1p62f;" : "0x1p30f;");
  builder.Add(R"(
    const bool isDefined = -limit < x && x < limit;
    const INPUT doubled = isDefined ? 2 * x + 0.5f : 0;
    const Whole truncated = (Whole)(doubled * 0.5f);
    const INPUT rest = doubled - 2 * (INPUT)truncated;
    const Whole rounded = truncated + (rest >= 1.5f) - (rest < -0.5f);)");
  // Beyond the limit only a double has a fraction.
  builder.Add("const INPUT large = ", x.Type == ScalarType::Double && !isWide ? "floor(x + 0.5f);" : "x;");
  return "isDefined ? (OUTPUT)rounded : CAST(OUTPUT, large)";
}
} // namespace

void DescribeMathOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name, const char * summary, UnaryRule rule, AccuracyClass accuracy = RealArithmetic)
    -> Description &
  {
    const auto write = [rule = std::move(rule)](FormulaBuilder & builder)
    { return rule(builder, builder.Image("x", 0)); };
    Description & description = catalogue.Add("Intensity", name, summary, {}, FromFormula(write));
    description.Accuracy = accuracy;
    description.TakesComponents = true;
    return description;
  };
  add("Abs", "Gives the absolute value.", Abs, Identical);
  add("Round", "Rounds to the nearest whole number. Halves go up.", Round, Identical);
  add("Square", "Gives the square. An integer output saturates.", Square, Identical).GivesReals();
  add("Sqrt", "Gives the square root. A negative pixel gives NaN, or 0 in an integer output.", Sqrt).GivesReals();
  add("Exp", "Gives the exponential function. An integer output saturates.", Function("EXP")).GivesReals();
  add("Log", "Gives the natural logarithm. A negative pixel gives NaN, or 0 in an integer output.", Function("LOG"))
    .GivesReals();
  add("Log10", "Gives the logarithm to base 10. A negative pixel gives NaN, or 0 in an integer output.", Log10)
    .GivesReals();
  add("Sin", "Gives the sine of an angle in radians.", Function("SIN")).GivesReals();
  add("Cos", "Gives the cosine of an angle in radians.", Function("COS")).GivesReals();
}
} // namespace itk::ocl::detail
