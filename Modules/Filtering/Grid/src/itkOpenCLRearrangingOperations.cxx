// The filters that flip, turn, cut and pad an image.

#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLGridValues.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLText.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
using Border = Rearrangement::Border;

OperationPointer MakeFlip(const Call & call)
{
  Rearrangement plan(call);
  ImageInfo & output = plan.Output;
  const Extent flips = call.Parameters.PerAxis("FlipAxes");
  const auto direction = output.Direction;
  plan.Reverse(flips);
  output.Direction = call.Parameters.Flag("FlipAboutOrigin") ? direction : output.Direction;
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
  std::array<unsigned int, Axes> from{ 0, 1, 2, 3 };
  std::transform(order.begin(), order.end(), from.begin(), [](const Scalar & axis) { return axis.As<unsigned int>(); });
  plan.Permute(from);
  return MakeGatherAxes(call, plan);
}

OperationPointer MakeRegionOfInterest(const Call & call)
{
  Rearrangement plan(call);
  plan.Keep(RegionOf(call, "RegionOfInterest", call.Inputs[0], 0));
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
  const bool isSingular = Determinant(output.Direction) == 0;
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
  const Box region = RegionOf(call, "ExtractionRegion", input, 1);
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
    plan.Constant = PixelOf(call, "Constant");
  }
  return MakeGatherAxes(call, plan);
}

Parameter Lengths(const std::string & name, const std::string & help)
{
  return Parameter(name, Parameter::Integer, "0", help).PerAxis().Within(0, LongestLength);
}
} // namespace

void DescribeRearrangingOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name, const char * summary, std::vector<Parameter> list, Description::Factory make)
    -> Description &
  {
    Description & filter = AddMover(catalogue, name, summary, std::move(list), std::move(make));
    // A list has values for all axes.
    filter.SpansTime = filter.Parameters.front().Values == Parameter::Any;
    return filter;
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
      { RegionParameter("RegionOfInterest", "The start index along each axis, then the size along each.").Required() },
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
      { RegionParameter("ExtractionRegion",
                        "The start index along each axis, then the size along each. Size 0 drops an axis.")
          .Required(),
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
