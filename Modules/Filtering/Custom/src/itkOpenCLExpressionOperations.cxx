#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"
#include "itkOpenCLUserCode.h"

namespace itk::ocl::detail
{
namespace
{
using Constants = std::map<std::string, Scalar>;

constexpr std::size_t MostInputs = 8;

/** Reads "gain=0.5,offset=3". Numbers get the types of C's literals, but reals are float unless pixels are double. */
Constants ParseConstants(const Call & call)
{
  const bool hasDouble = call.OutputType == ScalarType::Double ||
                         std::any_of(call.Inputs.begin(),
                                     call.Inputs.end(),
                                     [](const ImageInfo & input) { return input.Pixel.Type == ScalarType::Double; });
  Constants constants;
  for (const std::string & entry : Split(call.Parameters.String("Constants"), ','))
  {
    const auto parts = Split(entry, '=');
    const auto value = parts.size() == 2 ? Scalar::Parse(parts[1]) : std::nullopt;
    if (!value)
    {
      throw OpenCLArgumentError(
        Text("Expression: \"", entry, "\" is not a constant. Write Constants=gain=0.5,offset=3."));
    }
    const ScalarType narrow =
      IsReal(value->Type()) ? (hasDouble ? ScalarType::Double : ScalarType::Float) : ScalarType::Int32;
    constants[parts[0]] = value->FitsIn(narrow) ? value->CastTo(narrow) : *value;
  }
  return constants;
}

OperationPointer MakeExpression(const Call & call)
{
  const Settings & parameters = call.Parameters;
  Formula formula{ parameters.String("Formula") };
  formula.IsUsers = true;
  if (Words(formula.Expression).empty())
  {
    throw OpenCLArgumentError("Expression needs a Formula, such as (a - b) * 0.5f.");
  }
  RequireModestStatements(call.Name, "(" + formula.Expression + ")");
  unsigned int components = 1;
  for (std::size_t i = 0; i < call.Inputs.size(); ++i)
  {
    components = std::max(components, call.Inputs[i].Pixel.Components);
    if (i >= MostInputs || (i > 0 && i < call.InputNames.size() && call.InputNames[i] != Text("Input", i + 1)))
    {
      throw OpenCLArgumentError(
        i >= MostInputs ? Text("Expression takes at most ", MostInputs, " inputs.")
                        : Text("Expression: ", call.InputNames[i], " is given, but Input", i + 1, " is not."));
    }
  }
  for (const auto & [name, value] : parameters.Has("TypedConstants") ? parameters.Object<Constants>("TypedConstants")
                                    : parameters.Has("Constants")    ? ParseConstants(call)
                                                                     : Constants())
  {
    const bool isInput = name.size() == 1 && static_cast<std::size_t>(name[0] - 'a') < call.Inputs.size();
    if (!IsIdentifier(name) || name.back() == '_' || isInput)
    {
      throw OpenCLArgumentError(Text("Expression: a constant cannot be named \"",
                                     name,
                                     "\". Use an identifier that is no input's and does not end in _."));
    }
    formula.Constants.emplace_back(name, value);
  }
  return std::make_shared<PointwiseOperation>(call, formula, components);
}
} // namespace

void DescribeExpressionOperations(Catalogue & catalogue)
{
  std::vector<Parameter> parameters{
    Parameter("Formula", Parameter::String, "", "An OpenCL C expression over the inputs a, b, c... and the constants.")
      .Required(),
    { "Constants", Parameter::String, "", "Named numbers, such as gain=0.5,offset=3." }
  };
  for (std::size_t i = 1; i < MostInputs; ++i)
  {
    parameters.emplace_back(
      Text("Input", i + 1), Parameter::Image, "", Text("The input ", static_cast<char>('a' + i), "."));
  }
  Description & expression =
    catalogue.Add("Custom", "Expression", "Computes each pixel from your own expression.", parameters, MakeExpression)
      .Example("Formula=a/2+b/2 Input2=@other");
  expression.Accuracy = { AccuracyClass::Unknown, "that of the expression" };
  expression.TakesComponents = expression.SpansTime = true;
}
} // namespace itk::ocl::detail
