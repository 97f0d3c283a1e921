#include "itkOpenCLComplexArithmetic.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
bool HasComplex(const std::vector<ImageInfo> & inputs)
{
  return std::any_of(inputs.begin(), inputs.end(), [](const ImageInfo & input) { return input.Pixel.IsComplex(); });
}

/** Statements that set `out` from xRe, xIm, yRe and yIm. */
std::string ComplexStatements(char sign)
{
  if (sign == '*')
  {
    return "out[0] = xRe * yRe - xIm * yIm; out[1] = xRe * yIm + xIm * yRe;";
  }
  // The divisor is scaled, so that its square neither overflows nor vanishes.
  return sign != '/' ? Text("out[0] = xRe ", sign, " yRe; out[1] = xIm ", sign, " yIm;") : R"(
    const OUTPUT scale = fmax(fabs(yRe), fabs(yIm)), re = yRe / scale, im = yIm / scale;
    out[0] = scale == 0 ? OUTPUT_HIGHEST : (xRe * re + xIm * im) / (re * re + im * im) / scale;
    out[1] = scale == 0 ? 0 : (xIm * re - xRe * im) / (re * re + im * im) / scale;)";
}

OperationPointer MakeComplexArithmetic(const Call & call, char sign)
{
  Formula formula = ComplexFormula("");
  std::vector<std::pair<std::string, std::string>> operands;
  for (const ImageInfo & input : call.Inputs)
  {
    if (!input.Pixel.IsComplex() && input.Pixel.Components != 1)
    {
      throw OpenCLArgumentError(
        Text(call.Name, ": one input is complex, but another has ", input.Pixel.Components, " components per pixel."));
    }
    const std::string image = operands.empty() ? "a" : "b";
    operands.emplace_back(image + "[0]", input.Pixel.IsComplex() ? image + "[1]" : "0");
  }
  for (const std::string name : { "Constant1", "Constant2", "Constant" })
  {
    if (const std::string key = call.Parameters.Has(name) ? name : Typed(name); call.Parameters.Has(key))
    {
      const Settings::Numbers & parts = call.Parameters.List(key);
      if (parts.empty() || parts.size() > 2)
      {
        throw OpenCLArgumentError(Text(call.Name, ": ", name, " takes a real part and perhaps an imaginary one."));
      }
      formula.Constants = { { "constantRe", parts[0].CastTo(call.OutputType) },
                            { "constantIm", (parts.size() == 2 ? parts[1] : Scalar(0)).CastTo(call.OutputType) } };
      operands.emplace(name == "Constant1" ? operands.begin() : operands.end(), "constantRe", "constantIm");
    }
  }
  if (operands.size() != 2)
  {
    throw OpenCLArgumentError(Text(call.Name, " needs exactly one of Input2, Constant, Constant1 and Constant2."));
  }
  formula.Statements = Text("const OUTPUT xRe = ",
                            operands[0].first,
                            ", xIm = ",
                            operands[0].second,
                            ", yRe = ",
                            operands[1].first,
                            ", yIm = ",
                            operands[1].second,
                            ";",
                            ComplexStatements(sign));
  return std::make_shared<PointwiseOperation>(call, formula);
}
} // namespace

void AllowComplexOperands(Description & description, char sign)
{
  description.TakesComplex = true;
  description.Make = [sign, forReals = description.Make](const Call & call)
  { return HasComplex(call.Inputs) ? MakeComplexArithmetic(call, sign) : forReals(call); };
  description.OutputType = [](const std::vector<ImageInfo> & inputs)
  {
    const ScalarType first = inputs.front().Pixel.Type;
    return HasComplex(inputs) ? std::max(first, inputs.back().Pixel.Type) : first;
  };
}
} // namespace itk::ocl::detail
