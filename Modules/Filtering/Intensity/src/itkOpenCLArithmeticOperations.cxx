// The filters with two operands, x and y.

#include "itkOpenCLComplexArithmetic.h"
#include "itkOpenCLFormulaBuilder.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
using Rule = std::function<std::string(FormulaBuilder &, const Operand & x, const Operand & y)>;

bool IsSmallInteger(const Operand & operand)
{
  return SizeOf(operand.Type) <= 2;
}

/** The component type in which ITK's fixed-length pixels do their arithmetic; no value for other pixels. */
std::optional<ScalarType> FixedType(const FormulaBuilder & builder)
{
  const Settings & parameters = builder.GetCall().Parameters;
  return parameters.Has("FixedZero") ? std::optional(parameters.Number("FixedZero").Type()) : std::nullopt;
}

Operand Converted(const FormulaBuilder & builder, const Operand & operand)
{
  const auto type = FixedType(builder);
  return type && builder.GetCall().Parameters.Flag("ConvertsOperands") ? operand.CastTo(*type) : operand;
}

std::string Narrowed(const FormulaBuilder & builder, const std::string & value)
{
  const auto type = FixedType(builder);
  return type ? Text("CAST(", CodeName(*type), ", (", value, "))") : value;
}

Rule Operator(char sign)
{
  return [sign](FormulaBuilder & builder, const Operand & x, const Operand & y)
  {
    const Call & call = builder.GetCall();
    if (sign == '*' && FixedType(builder) && call.Parameters.Flag("HasTwoVectors"))
    {
      throw OpenCLUnsupportedError(call.Name + " has no device path for the dot product of two vectors.");
    }
    const Operand left = Converted(builder, x);
    const Operand right = Converted(builder, y);
    const ScalarType type = Promoted(left.Type, right.Type);
    builder.Add("const ", CodeName(type), " value = ", Wrapping(left, sign, right), ";");
    return IsReal(type) && !FixedType(builder) ? builder.ValueAsOutput() : Narrowed(builder, "value");
  };
}

Rule Bitwise(char sign)
{
  return [sign](FormulaBuilder & builder, const Operand & x, const Operand & y)
  {
    if (IsReal(x.Type) || IsReal(y.Type))
    {
      throw OpenCLArgumentError(Text(builder.GetCall().Name,
                                     " takes integers, not ",
                                     UserName(std::max(x.Type, y.Type)),
                                     ". Cast the image first."));
    }
    return Text("x ", sign, " y");
  };
}

/** In ITK a NaN wins or loses by its place among the operands. `forNaN` makes it count as the highest value. */
Rule Selecting(const char * test, const char * forNaN, const char * choices)
{
  return [=](FormulaBuilder & builder, const Operand &, const Operand &)
  { return Text(test, builder.GetCall().FollowsItk ? "" : Text(" || ", forNaN), " ? ", choices); };
}

std::string Divide(FormulaBuilder & builder, const Operand & x, const Operand & y)
{
  // ITK takes a real divisor for zero up to a tenth of its type's epsilon.
  const double zero = y.Type == ScalarType::Float ? 0.1 * std::numeric_limits<float>::epsilon()
                                                  : 0.1 * std::numeric_limits<double>::epsilon();
  const Settings & parameters = builder.GetCall().Parameters;
  for (const char * name : { "Constant", "Constant2" })
  {
    for (const Scalar & divisor : parameters.Has(name) ? parameters.List(name) : Settings::Numbers())
    {
      if (std::abs(divisor.As<double>()) <= zero)
      {
        builder.Refuse(Text(name, "=", divisor.ToString(), " is not valid: the divisor is zero, or too close to it."));
      }
    }
  }
  if (IsReal(y.Type))
  {
    builder.Constant("zero", { Scalar(zero).CastTo(y.Type) });
  }
  builder.Add("bool isZero = ", IsReal(y.Type) ? "-zero <= y && y <= zero;" : "y == 0;");

  const Operand left = Converted(builder, x);
  const Operand right = Converted(builder, y);
  const ScalarType type = Promoted(left.Type, right.Type);
  const char * name = CodeName(type);
  builder.Add("const ", name, " dividend = ", left.Code, ", divisor = ", right.Code, ";");
  std::string quotient = type == ScalarType::Float ? "QUOTIENT(dividend, divisor)" : "dividend / divisor";
  if (!IsReal(type))
  {
    builder.Add("isZero = isZero || divisor == 0;");
    if (IsSmallInteger(left) && IsSmallInteger(right))
    {
      // Float division is faster. The half keeps every quotient clear of the whole numbers, whatever its last bits.
      quotient = "(int)((dividend + (dividend < 0 ? -0.5f : 0.5f)) / (isZero ? 1 : divisor))";
    }
    else
    {
      builder.Add("const bool negates = ", IsSigned(type) ? "divisor == -1;" : "false;");
      quotient = Text("negates ? ", Wrapping({ "0", type }, '-', { "dividend", type }), " : ");
      quotient += "dividend / (isZero || negates ? 1 : divisor)";
    }
  }
  builder.Add("const ", name, " quotient = ", quotient, ";");
  return Text("isZero ? OUTPUT_HIGHEST : CAST(OUTPUT, (", Narrowed(builder, "quotient"), "))");
}

/** `measure` is of `difference`, and not negative. Small integers need no conversion to give ITK's double result. */
Rule OfDifference(const char * measure)
{
  return [measure](FormulaBuilder & builder, const Operand & x, const Operand & y)
  {
    const bool isWhole = IsSmallInteger(x) && IsSmallInteger(y);
    const char * type = isWhole ? "long" : WorkType(builder.OutputType(), x.Type, y.Type);
    builder.Add("const ", type, " difference = (", type, ")x - (", type, ")y, value = ", measure, ";");
    return isWhole ? Saturated("value") : builder.ValueAsOutput();
  };
}

std::string Pow(FormulaBuilder & builder, const Operand & x, const Operand & y)
{
  const ScalarType output = builder.OutputType();
  if (IsReal(output) || IsReal(x.Type) || IsReal(y.Type))
  {
    // A 64-bit integer shows every bit of the power.
    !IsReal(output) && SizeOf(output) == 8 ? builder.Add("REAL value = pow((REAL)x, (REAL)y);")
                                           : builder.Evaluate("POW", { x, y });
    if (output != ScalarType::Float)
    {
      // Only an exponent in 64ths can give a power that is exactly whole.
      builder.Add("if (rint((REAL)y * 64) == (REAL)y * 64) { ", SnapToWhole("value"), " }");
    }
    return builder.ValueAsOutput();
  }
  // By squaring. The real power tells whether the exact one has overflowed.
  builder.Add(SizeOf(output) <= 2 ? "float" : "REAL", " value = 1, factor = x;");
  builder.Add("typedef ", SizeOf(y.Type) == 8 ? "ulong" : "uint", " Bits;");
  builder.Add(R"(
    ulong exact = 1, exactFactor = x;
    for (Bits bits = y < 0 ? 0 - (Bits)y : y; bits != 0; bits /= 2)
    {
      value = bits % 2 != 0 ? value * factor : value;
      exact = bits % 2 != 0 ? exact * exactFactor : exact;
      factor *= factor;
      exactFactor *= exactFactor;
    }
    if (OUTPUT_SIZE == 8 && -0x1.fffffp62f < value && value < 0x1.fffffp63f)
    {
      value = value < 0 ? (REAL)(long)exact : (REAL)exact;
    }
    if (y < 0)
    {
      value = 1 / value;
    })");
  return builder.ValueAsOutput();
}

std::string Atan2(FormulaBuilder & builder, const Operand & x, const Operand & y)
{
  builder.Evaluate("ATAN2", { x, y });
  return builder.ValueAsOutput();
}
} // namespace

void DescribeArithmeticOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name, const char * summary, Rule rule, Parameter::Kind kind) -> Description &
  {
    const auto constant = [&](const char * parameter, const std::string & help)
    { return Parameter(parameter, kind, "", help).AsList().Within(-HUGE_VAL, HUGE_VAL); };
    const auto write = [rule = std::move(rule)](FormulaBuilder & builder)
    {
      const auto [x, y] = builder.Operands();
      return rule(builder, x, y);
    };
    return catalogue
      .Add("Intensity",
           name,
           summary,
           { { "Input2", Parameter::Image, "", "The second operand. Give this or one of the constants." },
             constant("Constant", "The same as Constant2."),
             constant("Constant1", "The first operand; the input image is then the second."),
             constant("Constant2",
                      Text("The second operand: one value, or one per component.",
                           kind == Parameter::Real ? " It takes the input's type if that holds it." : "")) },
           FromFormula(write))
      .Hiding(OperandSettings);
  };
  const auto arithmetic = [&](const char * name, const char * summary, char sign) -> Description &
  {
    Description & description = add(name, summary, sign == '/' ? Divide : Operator(sign), Parameter::Real);
    description.TakesComponents = true;
    AllowComplexOperands(description, sign);
    return description;
  };
  const auto real = [&](const char * name, const char * summary, Rule rule) -> Description &
  {
    Description & description = add(name, summary, std::move(rule), Parameter::Real);
    description.Accuracy = RealArithmetic;
    return description;
  };
  const auto exact = [&](const char * name, const char * summary, Rule rule) -> Description &
  { return add(name, summary, std::move(rule), Parameter::InputPixel).KeepingMask(Description::AllInputs); };

  arithmetic("Add", "Adds an image or a constant. Integers wrap.", '+').Example("Input2=@other").Example("Constant=7");
  arithmetic("Subtract", "Subtracts an image or a constant. Integers wrap.", '-')
    .Example("Input2=@other")
    .Example("Constant1=100");
  arithmetic("Multiply", "Multiplies by an image or a constant. Integers wrap.", '*')
    .Example("Input2=@other")
    .Example("Constant=2");
  arithmetic("Divide",
             "Divides by an image or a constant. Integers truncate, and a divisor of zero gives the highest value.",
             '/')
    .Example("Input2=@other")
    .Example("Constant=7");
  exact("Minimum", "Gives the lesser of two operands.", Selecting("x < y", "y != y", "x : y"))
    .PickingValues()
    .Example("Input2=@other");
  exact(
    "Maximum", "Gives the greater of two operands.", Selecting("x > y", "x != x", "CAST(OUTPUT, x) : CAST(OUTPUT, y)"))
    .PickingValues()
    .Example("Input2=@other")
    .Example("Constant=60");
  exact("And", "Gives the bitwise and of two integer operands.", Bitwise('&')).Example("Input2=@other");
  exact("Or", "Gives the bitwise or of two integer operands.", Bitwise('|')).Example("Constant=16");
  exact("Xor", "Gives the bitwise exclusive or of two integer operands.", Bitwise('^')).Example("Input2=@other");
  add("AbsoluteValueDifference",
      "Gives the magnitude of the difference of two operands. An integer output saturates.",
      OfDifference("difference > 0 ? difference : -difference"),
      Parameter::Real)
    .Example("Input2=@other");
  real("SquaredDifference",
       "Gives the square of the difference of two operands. An integer output saturates.",
       OfDifference("difference * difference"))
    .Example("Input2=@other")
    .GivesReals();
  real("Pow", "Gives the first operand to the power of the second. An integer output saturates.", Pow)
    .Example("Constant=2");
  real("Atan2", "Gives the angle in radians whose tangent is the first operand over the second, from -pi to pi.", Atan2)
    .Example("Input2=@other")
    .GivesReals();
}
} // namespace itk::ocl::detail
