// The comparisons. Each operand keeps its type, and the second is put as a value of the first's type and a *tie*: the
// sign of their difference where the first has that very value. So no conversion rounds, and none needs double.

#include "itkOpenCLFormulaBuilder.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Declares `level` and `tie` for a constant. A real image takes it rounded to its type, so that 0.1 finds 0.1. */
void DeclareLevel(FormulaBuilder & builder, const std::string & parameter, ScalarType type)
{
  Settings::Numbers levels;
  Settings::Numbers ties;
  for (const Scalar & number : builder.GetCall().Parameters.List(parameter))
  {
    const bool isHeld = IsReal(type) && number.FitsIn(type);
    const Scalar level =
      isHeld ? number.CastTo(type) : std::clamp(number, Scalar::Lowest(type), Scalar::Highest(type)).CastTo(type);
    levels.push_back(level);
    ties.emplace_back(isHeld || level == number ? 0 : level < number ? -1 : 1);
  }
  builder.Constant("level", levels, parameter);
  builder.Constant("tie", ties, parameter);
}

/** The same for an image, whose type is a real or an integer like `x`'s, if that is an integer. */
void DeclareLevel(FormulaBuilder & builder, const Operand & x, const Operand & y)
{
  const char * const type = KernelName(x.Type);
  const std::string level = Text("const ", type, " level = ");
  if (IsReal(y.Type))
  {
    // Both ends of the range are powers of two, or 0.
    const std::string end = Text("0x1p", 8 * SizeOf(x.Type) - (IsSigned(x.Type) ? 1 : 0), 'f');
    const std::string lowest = IsSigned(x.Type) ? '-' + end : "0";
    builder.Add(level, "CAST(", type, ", ", y.Code, ");");
    builder.Add("const int tie = ", y.Code, " >= ", end, " ? -1 : ", y.Code, " < ", lowest, " ? 1 : ");
    builder.Add("(trunc(", y.Code, ") > ", y.Code, ") - (trunc(", y.Code, ") < ", y.Code, ");");
    return;
  }
  builder.Add("const int tie = ", y.Code, " < 0;");
  builder.Add(level, "tie ? 0 : ", y.Code, ";");
}

/** Declares `order`, the sign of the first operand less the second, and `isOrdered`, which is false for a NaN. */
void DeclareOrder(FormulaBuilder & builder)
{
  const auto compare = [&](const std::string & x, bool isReversed)
  { builder.Add("const int order = ", isReversed ? "-" : "", "(", x, " < level ? -1 : ", x, " > level ? 1 : tie);"); };
  if (const std::string constant = builder.ConstantParameter(); !constant.empty())
  {
    DeclareLevel(builder, constant, builder.Image("x", 0).Type);
    compare("x", constant == "Constant1");
    builder.Add("const bool isOrdered = x == x;");
    return;
  }
  auto [x, y] = builder.Operands();
  builder.Add("const bool isOrdered = x == x && y == y;");
  const auto holds = [](ScalarType wide, ScalarType type)
  {
    return IsReal(wide) ? FloatHolds(type) || IsReal(type) || (wide == ScalarType::Double && SizeOf(type) < 8)
                        : !IsReal(type) && Scalar::Lowest(type).FitsIn(wide) && Scalar::Highest(type).FitsIn(wide);
  };
  if (const ScalarType common = Promoted(x.Type, y.Type); holds(common, x.Type) && holds(common, y.Type))
  {
    builder.Add("const int order = (x > y) - (x < y);");
    return;
  }
  // What is left is an integer beside a real, or an unsigned one beside a signed one that is no wider.
  const bool isReversed = IsReal(x.Type) || (!IsReal(y.Type) && IsSigned(x.Type));
  isReversed ? std::swap(x, y) : void();
  DeclareLevel(builder, x, y);
  compare(x.Code, isReversed);
}
} // namespace

void DescribeComparisonOperations(Catalogue & catalogue)
{
  const auto constant = [](const char * name, const char * help)
  { return Parameter(name, Parameter::Real, "", help).AsList().Unrounded().Within(-HUGE_VAL, HUGE_VAL); };
  const std::vector<Parameter> parameters{
    { "Input2", Parameter::Image, "", "The second operand, of any type. Give this or one of the constants." },
    { "BackgroundValue", Parameter::OutputPixel, "0", "The output where the comparison fails." },
    { "ForegroundValue", Parameter::OutputPixel, "1", "The output where it holds." },
    constant("Constant", "The same as Constant2."),
    constant("Constant1", "The first operand; the input image is then the second."),
    constant("Constant2",
             "The second operand: one value, or one per component. Beside a float image it is rounded to float.")
  };
  const auto add = [&](const char * name, const char * relation, const char * test, const char * example)
  {
    const auto write = [test](FormulaBuilder & builder)
    {
      DeclareOrder(builder);
      builder.Setting("background", "BackgroundValue");
      builder.Setting("foreground", "ForegroundValue");
      return Text(test, " ? foreground : background");
    };
    Description & filter =
      catalogue.Add("Intensity",
                    name,
                    Text("Marks where the first operand ", relation, " It is exact for any two types."),
                    parameters,
                    FromFormula(write));
    filter.Gives(ScalarType::UInt8).Example(example).TakesComponents = true;
    filter.IsInItk = filter.HasClass = false;
  };
  add("Equal", "equals the second.", "isOrdered && order == 0", "Input2=@other");
  add("NotEqual", "is not the second, as NaN never is.", "!isOrdered || order != 0", "Constant=60");
  add("Greater", "is above the second.", "isOrdered && order > 0", "Constant=60 ForegroundValue=9");
  add("GreaterEqual", "is at least the second.", "isOrdered && order >= 0", "Input2=@other BackgroundValue=9");
  add("Less", "is below the second.", "isOrdered && order < 0", "Constant1=60");
  add("LessEqual", "is at most the second.", "isOrdered && order <= 0", "Input2=@other");
}
} // namespace itk::ocl::detail
