// The functions of one pixel that have parameters.

#include "itkOpenCLFormulaBuilder.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
std::string Not(FormulaBuilder & builder)
{
  builder.Setting("foreground", "ForegroundValue");
  builder.Setting("background", "BackgroundValue");
  return "a == 0 ? foreground : background";
}

std::string Threshold(FormulaBuilder & builder)
{
  builder.Setting("lower", "Lower");
  builder.Setting("upper", "Upper");
  builder.Setting("outside", "OutsideValue");
  return "lower <= a && a <= upper ? a : outside";
}

/** Declares Both, the type to compare in. ITK's is double; a cheaper one that holds both gives the same answers. */
std::string ComparedAs(ScalarType a, ScalarType b)
{
  const auto declare = [](const char * type) { return Text("typedef ", type, " Both;\n"); };
  const bool isUnsigned = !IsSigned(a) && !IsSigned(b);
  if (IsReal(a) || IsReal(b) || (!isUnsigned && std::max(a, b) == ScalarType::UInt64))
  {
    return declare(FloatHolds(a) && FloatHolds(b) ? "float" : "REAL");
  }
  const std::string exact = declare(isUnsigned ? "ulong" : "long");
  return std::max(SizeOf(a), SizeOf(b)) < 8 ? exact
                                            : Text("#if HAS_DOUBLE\n", declare("double"), "#else\n", exact, "#endif");
}

std::string Clamp(FormulaBuilder & builder)
{
  const Settings & parameters = builder.GetCall().Parameters;
  const Scalar & lower = parameters.Number("LowerBound");
  const Scalar & upper = parameters.Number("UpperBound");
  if (upper < lower)
  {
    builder.Refuse(Text("LowerBound=", lower.ToString(), " is above UpperBound=", upper.ToString(), "."));
  }
  builder.Constant("lower", { lower });
  builder.Constant("upper", { upper });
  builder.Add(ComparedAs(builder.Image("x", 0).Type, lower.Type()));
  return "(Both)x < (Both)lower ? lower : (Both)x > (Both)upper ? upper : CAST(OUTPUT, x)";
}

std::string InvertIntensity(FormulaBuilder & builder)
{
  const Operand x = builder.Image("x", 0);
  const Settings & parameters = builder.GetCall().Parameters;
  // From the top of a signed type, negative pixels would wrap around.
  const Scalar usual = !IsSigned(x.Type) || x.Type == ScalarType::Int8 ? Scalar::Highest(x.Type) : Scalar(255);
  Settings::Numbers maximum = parameters.Has("Maximum") ? parameters.List("Maximum") : Settings::Numbers{ usual };
  for (Scalar & value : maximum)
  {
    // ITK passes it through the output's type.
    value = value.CastTo(builder.OutputType()).CastTo(x.Type);
  }
  const std::string difference = Wrapping(builder.Constant("maximum", maximum, "Maximum"), '-', x);
  return x.Components == 1 ? difference : "(INPUT)" + difference;
}

std::string IntensityWindowing(FormulaBuilder & builder)
{
  const Settings & parameters = builder.GetCall().Parameters;
  const double scale = (parameters.Real("OutputMaximum") - parameters.Real("OutputMinimum")) /
                       (parameters.Real("WindowMaximum") - parameters.Real("WindowMinimum"));
  builder.Constant("scale", { scale });
  builder.Constant("shift", { parameters.Real("OutputMinimum") - parameters.Real("WindowMinimum") * scale });
  builder.Setting("lower", "WindowMinimum");
  builder.Setting("upper", "WindowMaximum");
  builder.Setting("below", "OutputMinimum");
  builder.Setting("above", "OutputMaximum");
  // In float, ITK's two terms would cancel.
  builder.Add("const REAL value = HAS_DOUBLE ? (REAL)a * scale + shift : ((REAL)a - lower) * scale + below;");
  const std::string inside = builder.ValueAsOutput();
  // In ITK the window's top can round to a level below the output's.
  builder.Add("const OUTPUT capped = a ", builder.GetCall().FollowsItk ? ">" : ">=", " upper ? above : ", inside, ";");
  return "a < lower ? below : capped";
}

/** maximum - minimum, rounded as ITK rounds it, but with no overflow. */
double Range(const Scalar & minimum, const Scalar & maximum)
{
  if (!IsReal(minimum.Type()))
  {
    const auto distance = [](const Scalar & from, const Scalar & to)
    { return static_cast<double>(to.As<std::uint64_t>() - from.As<std::uint64_t>()); };
    return maximum < minimum ? -distance(maximum, minimum) : distance(minimum, maximum);
  }
  const Scalar range = maximum.As<double>() - minimum.As<double>();
  return (range.FitsIn(minimum.Type()) ? range.CastTo(minimum.Type()) : range).As<double>();
}

std::string Sigmoid(FormulaBuilder & builder)
{
  const Settings & parameters = builder.GetCall().Parameters;
  const Scalar minimum = parameters.Number("OutputMinimum");
  const double range = Range(minimum, parameters.Number("OutputMaximum"));
  const double alpha = parameters.Real("Alpha");
  builder.Constant("shift", { -parameters.Real("Beta") });

  // Float misses the bound where the two terms cancel, or where a huge range magnifies an underflow.
  if (builder.OutputType() == ScalarType::Float && minimum.As<double>() >= 0 && range >= 0 && range <= 0x1p16 &&
      std::isnormal(1 / alpha))
  {
    builder.Constant("steepness", { 1 / alpha });
    builder.Constant("range", { static_cast<float>(range) });
    builder.Constant("minimum", { minimum });
    builder.Add("const float x = SHIFTED(a, shift) * steepness, tail = exp(x < 0 ? x : -x);");
    return "range * ((x < 0 ? tail : 1) / (1 + tail)) + minimum";
  }
  builder.Constant("alpha", { alpha });
  builder.Constant("range", { range });
  builder.Constant("minimum", { minimum.As<double>() });
  builder.Constant("middle", { minimum.As<double>() + range / 2 });
  // In float, the form that starts from the point nearest to 0 cancels least.
  builder.Add(R"(
    const REAL x = SHIFTED(a, shift) / alpha;
    const REAL value = !HAS_DOUBLE && fabs(middle) < fabs(minimum) ? middle + range / 2 * tanh(x / 2)
                                                                   : range * (1 / (1 + exp(-x))) + minimum;)");
  return builder.ValueAsOutput();
}
} // namespace

void DescribeMappingOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name,
                       const char * summary,
                       std::string (*write)(FormulaBuilder &),
                       std::vector<Parameter> parameters) -> Description &
  {
    Description & description = catalogue.Add("Intensity", name, summary, std::move(parameters), FromFormula(write));
    description.TakesComponents = true;
    return description;
  };
  add("Not",
      "Marks the pixels that are zero, which negates a mask.",
      Not,
      { { "ForegroundValue", Parameter::OutputPixel, "1", "The output where the input is zero." },
        { "BackgroundValue", Parameter::OutputPixel, "0", "The output elsewhere." } })
    .ExampleOn("mask")
    .KeepingMask();
  add("Threshold",
      "Keeps the pixels between two thresholds, both included, and replaces the others.",
      Threshold,
      { Parameter("Lower", Parameter::InputPixel, "lowest", "The least value that is kept.").InSimpleItk("0"),
        Parameter("Upper", Parameter::InputPixel, "highest", "The greatest value that is kept.").InSimpleItk("1"),
        { "OutsideValue", Parameter::InputPixel, "0", "What replaces the other pixels." } })
    .Example("Lower=40 Upper=80 OutsideValue=9")
    .PickingValues();
  add("Clamp",
      "Converts pixels to the output's type, and limits them to a range.",
      Clamp,
      { { "LowerBound", Parameter::OutputPixel, "lowest", "The least output." },
        { "UpperBound", Parameter::OutputPixel, "highest", "The greatest output." } })
    .Example("LowerBound=40 UpperBound=80")
    .PickingValues();
  add("InvertIntensity",
      "Subtracts each pixel from a maximum. Integers wrap.",
      InvertIntensity,
      { Parameter("Maximum",
                  Parameter::InputPixel,
                  "",
                  "One value, or one per component. By default the highest of an unsigned type, and otherwise 255.")
          .AsList()
          .InItk("highest")
          .InSimpleItk("255")
          .ForMasks("1") })
    .Example("Maximum=120")
    .KeepingMask();
  add(
    "IntensityWindowing",
    "Maps a window of values linearly to an output range, and the values outside it to that range's ends.",
    IntensityWindowing,
    { Parameter("WindowMinimum", Parameter::InputPixel, "0", "The window's least value.").InItk("lowest"),
      Parameter("WindowMaximum", Parameter::InputPixel, "255", "The window's greatest value.").InItk("highest"),
      Parameter("OutputMinimum", Parameter::OutputPixel, "0", "The output at and below WindowMinimum.").InItk("lowest"),
      Parameter("OutputMaximum", Parameter::OutputPixel, "255", "The output at and above WindowMaximum.")
        .InItk("highest") })
    .Example("WindowMinimum=20 WindowMaximum=90 OutputMinimum=3 OutputMaximum=120")
    .Accuracy = RealArithmetic;
  add("Sigmoid",
      "Maps values to an output range by the curve 1 / (1 + exp(-(value - Beta) / Alpha)).",
      Sigmoid,
      { { "Alpha", Parameter::Real, "1", "The width of the transition. A negative one turns the curve round." },
        { "Beta", Parameter::Real, "0", "The value at the middle of the transition." },
        Parameter("OutputMinimum", Parameter::OutputPixel, "0", "The curve's lower limit.").InItk("least"),
        Parameter("OutputMaximum", Parameter::OutputPixel, "255", "The curve's upper limit.").InItk("highest") })
    .Example("Alpha=-20 Beta=60 OutputMinimum=3 OutputMaximum=120")
    .InSimpleItkOrder("Alpha Beta OutputMaximum OutputMinimum")
    .Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
