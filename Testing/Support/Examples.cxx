#include "Examples.h"

#include <regex>

namespace test
{
std::vector<ParityOptions> OptionsFor(const Description & filter, const std::string & example)
{
  const auto isOneOf = [&](const char * names) { return std::regex_search(filter.Name, std::regex(names)); };
  ParityOptions options(ContentNamed(filter.ExampleInput), ContentNamed(filter.ExampleInput));
  options.ExpectsTiles = example == filter.Examples.front();
  // ITK's moving histograms, calculators, seeds' boxes and symmetric forces go astray on axes of one or two pixels.
  options.ShortestAxis =
    filter.Family == "Morphology" || isOneOf("Adaptive|ByReconstruction|Rank|Noise|.Threshold$|Confidence|.Demons") ? 3
                                                                                                                    : 1;
  // ITK's determinant ignores the direction.
  options.IsUpright = isOneOf("Jacobian");
  options = isOneOf("Projection") ? Centred(options, example.back() - '0') : options;
  // Counts are not negative. Each size takes ITK's FFT long to plan, and its correlation needs images that start at 0.
  if (isOneOf("FFTNormalizedCorrelation"))
  {
    return {};
  }
  options = isOneOf("Deconvolution") ? Of(Values(1, 120)).On({ { 17, 14, 12 }, { 5, 2, 3 } }, true) : options;
  // ITK's spline needs an extent along each axis, and its logarithm values above 0.
  options = isOneOf("N4") ? Of(Values(20, 120)).On({ { 23, 18, 14 }, { 9, 4, 5 } }) : options;
  // ITK leaves a result beyond the output's range undefined.
  options.Input = isOneOf("Overlay") ? Values(0, 120) : options.Input;
  // The measure jumps where two eigenvalues are opposite, as they often are in a real image's whole numbers.
  const Content noise = [](double /*level*/, Random & random, ScalarType type)
  { return Scalar(std::uniform_real_distribution(-10.0, 10.0)(random)).CastTo(type); };
  options.Input = filter.ExampleInput == "hessian" ? noise : options.Input;
  if (!filter.IsExact() || filter.ExampleInput != "grey" || isOneOf("Overlay|AbsoluteValue|Round|^Square$"))
  {
    return { options };
  }
  ParityOptions anyBits = options.On({ { 17, 11, 9 } });
  anyBits.Input = AnyBits();
  return { options, anyBits };
}
} // namespace test
