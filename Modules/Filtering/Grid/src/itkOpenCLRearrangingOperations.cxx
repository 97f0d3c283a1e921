// The filters that flip, turn, cut and pad an image.

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLText.h"
#include "vnl/algo/vnl_determinant.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
using Border = Rearrangement::Border;

constexpr double LongestLength = std::numeric_limits<std::int32_t>::max();
constexpr double FarthestIndex = 1e15;

[[noreturn]] void RejectValue(const Call & call, const std::string & parameter, const std::string & reason)
{
  std::vector<std::string> numbers;
  for (const Scalar & number : call.Parameters.List(parameter))
  {
    numbers.push_back(number.ToString());
  }
  throw OpenCLArgumentError(Text(call.Name, ": ", parameter, "=", Join(numbers, ","), " is not valid (", reason, ")."));
}

OperationPointer MakeFlip(const Call & call)
{
  Rearrangement plan(call);
  ImageInfo & output = plan.Output;
  const Extent flips = call.Parameters.PerAxis("FlipAxes");
  Extent corner = output.Largest.Index;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    if (flips[axis] != 0)
    {
      corner[axis] += output.Largest.End(axis) - 1;
      plan.Maps[axis] = { axis, corner[axis], -1 };
    }
  }
  output.Origin = PointOfIndex(output, corner);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    if (flips[axis] != 0 && call.Parameters.Flag("FlipAboutOrigin"))
    {
      // The mirror stands across the image's axis. ITK puts it across the physical axis of the same number.
      Coordinates normal{};
      for (unsigned int row = 0; row < Axes; ++row)
      {
        normal[row] = (call.FollowsItk ? ImageInfo() : output).Direction[row][axis];
      }
      const double height = std::inner_product(normal.begin(), normal.end(), output.Origin.begin(), 0.0);
      for (unsigned int row = 0; row < Axes; ++row)
      {
        output.Origin[row] -= 2 * height * normal[row];
      }
    }
    else if (flips[axis] != 0)
    {
      for (auto & row : output.Direction)
      {
        row[axis] = 0 - row[axis];
      }
    }
  }
  return MakeGatherAxes(call, plan);
}

OperationPointer MakePermuteAxes(const Call & call)
{
  Rearrangement plan(call);
  if (!call.Parameters.Has("Order"))
  {
    return MakeGatherAxes(call, plan);
  }
  const ImageInfo & input = call.Inputs[0];
  const Settings::Numbers & order = call.Parameters.List("Order");
  const Settings::Numbers axes{ 0, 1, 2, 3 };
  if (!std::is_permutation(order.begin(), order.end(), axes.begin(), axes.begin() + input.Dimension))
  {
    RejectValue(call, "Order", Text("each axis from 0 to ", input.Dimension - 1, " once"));
  }
  for (unsigned int axis = 0; axis < input.Dimension; ++axis)
  {
    const auto from = order[axis].As<unsigned int>();
    plan.Maps[axis].Axis = from;
    plan.Output.Largest.Index[axis] = input.Largest.Index[from];
    plan.Output.Largest.Size[axis] = input.Largest.Size[from];
    plan.Output.Spacing[axis] = input.Spacing[from];
    plan.Output.HasTime = input.HasTime && from == Axes - 1;
    for (unsigned int row = 0; row < Axes; ++row)
    {
      plan.Output.Direction[row][axis] = input.Direction[row][from];
    }
  }
  return MakeGatherAxes(call, plan);
}

/** An axis of size 0 stands for `leastSize` pixels, which must lie in the input too. */
Box RegionOf(const Call & call, const std::string & parameter, std::int64_t leastSize)
{
  const ImageInfo & input = call.Inputs[0];
  if (call.Parameters.List(parameter).size() != std::size_t{ 2 } * input.Dimension)
  {
    RejectValue(call, parameter, Text(input.Dimension, " start indices, then ", input.Dimension, " sizes"));
  }
  Box region;
  for (unsigned int axis = 0; axis < input.Dimension; ++axis)
  {
    region.Index[axis] = call.Parameters.Integer(parameter, axis);
    region.Size[axis] = call.Parameters.Integer(parameter, input.Dimension + axis);
    if (region.Size[axis] < 0 || region.Index[axis] < input.Largest.Index[axis] ||
        region.Index[axis] + std::max(region.Size[axis], leastSize) > input.Largest.End(axis))
    {
      RejectValue(call,
                  parameter,
                  Text("start indices, then sizes, inside the input; along axis ",
                       axis,
                       " that runs from ",
                       input.Largest.Index[axis],
                       " to ",
                       input.Largest.End(axis) - 1));
    }
  }
  return region;
}

OperationPointer MakeRegionOfInterest(const Call & call)
{
  Rearrangement plan(call);
  const Box region = RegionOf(call, "RegionOfInterest", 0);
  plan.Output.Origin = PointOfIndex(plan.Output, region.Index);
  plan.Output.Largest = { {}, region.Size };
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    plan.Maps[axis].Offset = region.Index[axis];
  }
  return MakeGatherAxes(call, plan);
}

OperationPointer MakeCrop(const Call & call)
{
  Rearrangement plan(call);
  Box & box = plan.Output.Largest;
  const Extent lower = call.Parameters.PerAxis("LowerBoundaryCropSize");
  const Extent upper = call.Parameters.PerAxis("UpperBoundaryCropSize");
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    if (lower[axis] + upper[axis] >= box.Size[axis])
    {
      throw OpenCLArgumentError(Text(call.Name,
                                     ": cutting off ",
                                     lower[axis],
                                     " and ",
                                     upper[axis],
                                     " pixels leaves none of the ",
                                     box.Size[axis],
                                     " along axis ",
                                     axis,
                                     ". Cut off fewer."));
    }
    box.Index[axis] += lower[axis];
    box.Size[axis] -= lower[axis] + upper[axis];
  }
  return MakeGatherAxes(call, plan);
}

void CollapseDirection(const Call & call, ImageInfo & output)
{
  const std::string & strategy = call.Parameters.String("DirectionCollapseToStrategy");
  // Unused axes hold the identity, so they do not change the determinant.
  const auto & rows = output.Direction;
  const bool isSingular = vnl_determinant(rows[0].data(), rows[1].data(), rows[2].data(), rows[3].data()) == 0;
  if (strategy == "unknown" || (strategy == "submatrix" && isSingular))
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   strategy == "unknown" ? ": dropping an axis needs a rule for the direction matrix"
                                                         : ": the direction matrix of the remaining axes is singular",
                                   ". Set DirectionCollapseToStrategy to identity, ",
                                   isSingular ? "" : "submatrix, ",
                                   "or guess."));
  }
  if (strategy == "identity" || isSingular)
  {
    output.Direction = ImageInfo().Direction;
  }
}

OperationPointer MakeExtract(const Call & call)
{
  const ImageInfo & input = call.Inputs[0];
  const Box region = RegionOf(call, "ExtractionRegion", 1);
  const auto isKept = [&](unsigned int axis) { return axis < input.Dimension && region.Size[axis] > 0; };
  std::array<unsigned int, Axes> order{ 0, 1, 2, 3 };
  const auto kept = std::stable_partition(order.begin(), order.end(), isKept) - order.begin();
  if (kept == 0)
  {
    RejectValue(call, "ExtractionRegion", "at least one size must be above 0");
  }

  Rearrangement plan(call);
  ImageInfo & output = plan.Output;
  output = { output.Pixel, static_cast<unsigned int>(kept), {} };
  output.Unit = input.Unit;
  output.HasTime = input.HasTime && kept == Axes;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const unsigned int from = order[axis];
    plan.Maps[axis] = { from, isKept(from) ? 0 : region.Index[from] };
    if (isKept(from))
    {
      output.Largest.Index[axis] = region.Index[from];
      output.Largest.Size[axis] = region.Size[from];
      output.Spacing[axis] = input.Spacing[from];
      output.Origin[axis] = input.Origin[from];
      for (unsigned int column = 0; column < output.Dimension; ++column)
      {
        output.Direction[axis][column] = input.Direction[from][order[column]];
      }
    }
  }
  if (output.Dimension < input.Dimension)
  {
    CollapseDirection(call, output);
  }
  return MakeGatherAxes(call, plan);
}

template <Border VBorder>
OperationPointer MakePad(const Call & call)
{
  Rearrangement plan(call);
  plan.Outside = VBorder;
  const Extent lower = call.Parameters.PerAxis("PadLowerBound");
  const Extent upper = call.Parameters.PerAxis("PadUpperBound");
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    plan.Output.Largest.Index[axis] -= lower[axis];
    plan.Output.Largest.Size[axis] += lower[axis] + upper[axis];
  }
  if constexpr (VBorder == Border::Mirror)
  {
    plan.Decay = call.Parameters.Real("DecayBase");
  }
  else if constexpr (VBorder == Border::Constant)
  {
    plan.Constant = call.Parameters.List("Constant");
    const unsigned int components = plan.Output.Pixel.Components;
    if (plan.Constant.size() != 1 && plan.Constant.size() != components)
    {
      RejectValue(call, "Constant", Text("one value, or one per component; a pixel has ", components));
    }
  }
  return MakeGatherAxes(call, plan);
}

Parameter Lengths(const std::string & name, const std::string & help)
{
  return Parameter(name, Parameter::Integer, "0", help).PerAxis().Within(0, LongestLength);
}

Parameter Region(const std::string & name, const std::string & help)
{
  return Parameter(name, Parameter::Integer, "", help).AsList().Within(-FarthestIndex, FarthestIndex).Required();
}
} // namespace

void DescribeRearrangingOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name, const char * summary, std::vector<Parameter> list, Description::Factory make)
    -> Description &
  {
    Description & filter = catalogue.Add("Grid", name, summary, std::move(list), std::move(make)).KeepingMask();
    filter.TakesComponents = true;
    // A list has values for all axes.
    filter.SpansTime = filter.Parameters.front().Values == Parameter::Any;
    return filter.PickingValues();
  };

  add("Flip",
      "Reverses the order of the pixels along some axes.",
      { Parameter("FlipAxes", Parameter::Flag, "false", "Which axes to reverse.").PerAxis(),
        Parameter("FlipAboutOrigin",
                  Parameter::Flag,
                  "true",
                  "Whether the image is mirrored in physical space too. If not, its direction is reversed instead.")
          .InSimpleItk("false") },
      MakeFlip)
    .Example("FlipAxes=true,false,true")
    .Example("FlipAxes=false,true,true FlipAboutOrigin=false");
  add("PermuteAxes",
      "Reorders the axes. The image stays where it is in physical space.",
      { Parameter("Order", Parameter::Integer, "", "For each output axis, the input axis; 0,1,... if not given.")
          .AsList()
          .Within(0, Axes - 1) },
      MakePermuteAxes)
    .Example("Order=2,0,1");
  add("RegionOfInterest",
      "Cuts out a region, whose indices then start at 0.",
      { Region("RegionOfInterest", "The start index along each axis, then the size along each.") },
      MakeRegionOfInterest)
    .Example("RegionOfInterest=1,2,1,3,2,3");
  add("Crop",
      "Cuts pixels off the ends of each axis. The others keep their indices, except in Python.",
      { Lengths("LowerBoundaryCropSize", "Pixels to cut off at the start."),
        Lengths("UpperBoundaryCropSize", "Pixels to cut off at the end.") },
      MakeCrop)
    .Example("LowerBoundaryCropSize=2,0,1 UpperBoundaryCropSize=1,2,0");
  add("Extract",
      "Cuts out a region, or a slice with fewer dimensions. Its pixels keep their indices, except in Python.",
      { Region("ExtractionRegion", "The start index along each axis, then the size along each. Size 0 drops an axis."),
        Parameter(
          "DirectionCollapseToStrategy",
          Parameter::Choice,
          "unknown|identity|submatrix|guess",
          "The direction after dropping axes, which must then be chosen. A guess is the submatrix, or the identity if "
          "that is singular.")
          .InSimpleItk("guess") },
      MakeExtract)
    .Example("ExtractionRegion=1,1,2,3,3,0 DirectionCollapseToStrategy=submatrix")
    .Example("ExtractionRegion=1,1,1,0,3,3 DirectionCollapseToStrategy=guess")
    .InSimpleItkOrder("DirectionCollapseToStrategy");

  const Parameter lower = Lengths("PadLowerBound", "Pixels to add at the start.");
  const Parameter upper = Lengths("PadUpperBound", "Pixels to add at the end.");
  add("ConstantPad",
      "Pads with a constant.",
      { lower, upper, Parameter("Constant", Parameter::OutputPixel, "0", "One value, or one per component.").AsList() },
      MakePad<Border::Constant>)
    .Example("PadLowerBound=3,0,5 PadUpperBound=9,4,2 Constant=77");
  add("MirrorPad",
      "Pads with reflections of the image, which repeat its edge pixels.",
      { lower,
        upper,
        Parameter("DecayBase", Parameter::Real, "1", "Multiplies the reflections once per pixel of distance.")
          .Within(0, 1) },
      MakePad<Border::Mirror>)
    .Example("PadLowerBound=3,0,5 PadUpperBound=9,4,2");
  add("ZeroFluxNeumannPad", "Pads with the nearest pixel of the image.", { lower, upper }, MakePad<Border::Nearest>)
    .Example("PadLowerBound=3,0,5 PadUpperBound=9,4,2");
}
} // namespace itk::ocl::detail
