#include "itkDerivativeOperator.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDifferenceStencil.h"
#include "itkOpenCLSeparableConvolution.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
OperationPointer MakeStencil(const Call & call, DifferenceStencil::Function function)
{
  return std::make_shared<DifferenceStencil>(call, std::move(function));
}

/** What a difference along an axis is multiplied by. */
double ScaleAlong(const Call & call, unsigned int axis)
{
  const double spacing = call.Parameters.Flag("UseImageSpacing") ? call.Inputs[0].Spacing[axis] : 1;
  if (spacing == 0)
  {
    throw OpenCLArgumentError(
      Text(call.Name, ": the spacing along axis ", axis, " is 0. Correct it, or set UseImageSpacing=false."));
  }
  return 1 / spacing;
}

/** The weight of a central difference along each axis, rounded to a type. */
Settings::Numbers CentralWeights(const Call & call, ScalarType type)
{
  Settings::Numbers weights;
  for (unsigned int axis = 0; axis < call.Inputs[0].Dimension; ++axis)
  {
    weights.push_back(Scalar(0.5 * ScaleAlong(call, axis)).CastTo(type));
  }
  return weights;
}

/** Float if the output is float and float holds each input pixel exactly, and otherwise double. */
ScalarType NarrowestWork(const Call & call)
{
  const bool isExact = FloatHolds(call.Inputs[0].Pixel.Type);
  return isExact && call.OutputType == ScalarType::Float ? ScalarType::Float : ScalarType::Double;
}

OperationPointer MakeDerivative(const Call & call)
{
  const auto axis = call.Parameters.Number("Direction").As<unsigned int>();
  const auto order = call.Parameters.Number("Order").As<unsigned int>();
  if (axis >= call.Inputs[0].Dimension)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": Direction=",
                                   axis,
                                   " is not valid (the image's axes are 0 to ",
                                   call.Inputs[0].Dimension - 1,
                                   ")."));
  }
  DerivativeOperator<double, 1> derivative;
  derivative.SetOrder(order);
  derivative.CreateDirectional();
  derivative.FlipAxes();
  derivative.ScaleCoefficients(std::pow(ScaleAlong(call, axis), order));
  const std::vector<double> weights(derivative.Begin(), derivative.End());
  if (weights.size() == 3)
  {
    DifferenceStencil::Function function{ "Derivative", Settings::Numbers(weights.begin(), weights.end()) };
    function.Axis = axis;
    function.Defines.Set("ORDER", order);
    return MakeStencil(call, function);
  }
  Call exact = call;
  exact.Parameters.Set(PrefersDouble, true);
  return std::make_shared<SeparableConvolution>(exact, std::vector<SeparableConvolution::Pass>{ { axis, weights } });
}

OperationPointer MakeGradient(const Call & call)
{
  RequireRealOutput(call);
  const ImageInfo & input = call.Inputs[0];
  // Only the ITK class says this, for its template parameter TOperatorValueType.
  const bool hasFloatWeights = call.Parameters.Has("HasFloatWeights") && call.Parameters.Flag("HasFloatWeights");
  Settings::Numbers constants = CentralWeights(call, hasFloatWeights ? ScalarType::Float : call.OutputType);
  constants.emplace_back(call.Parameters.Flag("UseImageDirection") && input.Direction != ImageInfo().Direction ? 1 : 0);
  for (unsigned int row = 0; row < input.Dimension; ++row)
  {
    constants.insert(constants.end(), input.Direction[row].begin(), input.Direction[row].begin() + input.Dimension);
  }
  return MakeStencil(call, { "Gradient", constants, NarrowestWork(call), input.Dimension });
}

OperationPointer MakeGradientMagnitude(const Call & call)
{
  return MakeStencil(call, { "GradientMagnitude", CentralWeights(call, ScalarType::Double), NarrowestWork(call) });
}

OperationPointer MakeLaplacian(const Call & call)
{
  RequireRealOutput(call);
  // ITK rounds the weights to the output type. They then no longer add up to zero, which shows in the result.
  Settings::Numbers weights;
  double centre = 0;
  for (unsigned int axis = 0; axis < call.Inputs[0].Dimension; ++axis)
  {
    const double weight = ScaleAlong(call, axis) * ScaleAlong(call, axis);
    weights.push_back(Scalar(weight).CastTo(call.OutputType));
    centre -= 2 * weight;
  }
  weights.push_back(Scalar(centre).CastTo(call.OutputType));
  return MakeStencil(call, { "Laplacian", weights });
}

OperationPointer MakeSobel(const Call & call)
{
  RequireRealOutput(call);
  if (const unsigned int dimension = call.Inputs[0].Dimension; dimension != 2 && dimension != 3)
  {
    throw OpenCLArgumentError(
      Text(call.Name, " takes images of 2 or 3 dimensions, but its input has ", dimension, "."));
  }
  DifferenceStencil::Function function{ "SobelEdgeDetection", {}, NarrowestWork(call) };
  // Only ITK 6's class says this.
  if (call.Parameters.Has("IsSeparable"))
  {
    function.Defines.Set("IS_SEPARABLE", true);
  }
  return MakeStencil(call, function);
}

OperationPointer MakeZeroCrossing(const Call & call)
{
  const Settings::Numbers values{ call.Parameters.Number("BackgroundValue"),
                                  call.Parameters.Number("ForegroundValue") };
  return MakeStencil(call, { "ZeroCrossing", values, call.OutputType });
}
} // namespace

void DescribeFiniteDifferenceOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name,
                       const char * summary,
                       std::vector<Parameter> parameters,
                       Description::Factory make) -> Description &
  {
    Description & description = catalogue.Add("Features", name, summary, std::move(parameters), std::move(make));
    description.OutputType = RealTypeOfInput;
    description.Accuracy = RealArithmetic;
    return description;
  };
  const Parameter useSpacing("UseImageSpacing", Parameter::Flag, "true", "Whether distances are in physical units.");

  add("Derivative",
      "Takes a derivative along one axis, by central differences.",
      { Parameter("Order", Parameter::Integer, "1", "How many times to differentiate.").Within(0, 1000),
        Parameter("Direction", Parameter::Integer, "0", "The axis; 0 is x.").Within(0, Axes - 1),
        useSpacing },
      MakeDerivative)
    .Example("Direction=1")
    .Example("Order=2 UseImageSpacing=false")
    .InSimpleItkOrder("Direction Order UseImageSpacing")
    .SpanningTime()
    .Corrects = [](const Call & call)
  {
    return call.Parameters.Integer("Order") != 1 && call.Parameters.Flag("UseImageSpacing") &&
           call.Inputs[0].Spacing[call.Parameters.Integer("Direction")] != 1;
  };
  add("Gradient",
      "Gives each pixel's gradient as a vector, by central differences.",
      { useSpacing,
        Parameter("UseImageDirection", Parameter::Flag, "true", "Whether the vectors are along the physical axes.")
          .InSimpleItk("false") },
      MakeGradient)
    .Example("UseImageDirection=true")
    .Hiding("HasFloatWeights")
    .Gives(ScalarType::Float);
  add("GradientMagnitude",
      "Shows edges, as the length of the gradient by central differences.",
      { useSpacing },
      MakeGradientMagnitude)
    .Gives(ScalarType::Float);
  add("Laplacian", "Adds the second derivatives along all axes.", { useSpacing }, MakeLaplacian).Corrects =
    [](const Call & call)
  {
    constexpr bool itkAlwaysUsesSpacing = ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR < 3;
    return itkAlwaysUsesSpacing && !call.Parameters.Flag("UseImageSpacing") &&
           call.Inputs[0].Spacing != ImageInfo().Spacing;
  };
  add("SobelEdgeDetection", "Shows edges, as the length of the Sobel gradient of a 2D or 3D image.", {}, MakeSobel)
    .Hiding("IsSeparable");

  catalogue
    .Add("Features",
         "ZeroCrossing",
         "Marks the pixels that are nearest to a change of sign.",
         { { "ForegroundValue", Parameter::OutputPixel, "1", "The value of the marked pixels." },
           { "BackgroundValue", Parameter::OutputPixel, "0", "The value of the other pixels." } },
         MakeZeroCrossing)
    .Example("ForegroundValue=100 BackgroundValue=3")
    .Gives(ScalarType::UInt8)
    .NeedsRightAngles = false;
}
} // namespace itk::ocl::detail
