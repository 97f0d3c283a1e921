#include "itkOpenCLGridValues.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
void RejectValue(const Call & call, const std::string & parameter, const std::string & reason)
{
  std::vector<std::string> numbers;
  for (const Scalar & number : call.Parameters.List(parameter))
  {
    numbers.push_back(number.ToString());
  }
  throw OpenCLArgumentError(Text(call.Name, ": ", parameter, "=", Join(numbers, ","), " is not valid (", reason, ")."));
}

Box RegionOf(const Call & call, const std::string & parameter, const ImageInfo & input, std::int64_t leastSize)
{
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

Settings::Numbers PixelOf(const Call & call, const std::string & parameter)
{
  const Settings::Numbers & values = call.Parameters.List(parameter);
  const unsigned int components = call.Inputs[0].Pixel.Components;
  if (values.size() != 1 && values.size() != components)
  {
    RejectValue(call, parameter, Text("one value, or one per component; a pixel has ", components));
  }
  return values.size() == 1 && call.Inputs[0].Pixel.IsComplex() ? Settings::Numbers{ values[0], 0 } : values;
}

Parameter RegionParameter(const std::string & name, const std::string & help)
{
  return Parameter(name, Parameter::Integer, "", help).AsList().Within(-FarthestIndex, FarthestIndex);
}

Description & AddMover(Catalogue & catalogue,
                       const std::string & name,
                       std::string summary,
                       std::vector<Parameter> parameters,
                       Description::Factory make)
{
  Description & filter = catalogue.Add("Grid", name, std::move(summary), std::move(parameters), std::move(make));
  filter.TakesComponents = true;
  return filter.KeepingMask().PickingValues();
}
} // namespace itk::ocl::detail
