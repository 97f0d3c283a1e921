// The filters between complex and real pixels.

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
void DescribeComplexOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name, const char * summary, const char * value) -> Description &
  {
    const auto make = [value](const Call & call)
    {
      if (call.Inputs[0].Pixel.Components != 2)
      {
        throw OpenCLArgumentError(call.Name + " takes complex pixels, such as ForwardFFT gives.");
      }
      const std::string statements =
        Text("const REAL re = a[0], im = a[1], value = ", value, "; out[0] = CAST(OUTPUT, value);");
      return std::make_shared<PointwiseOperation>(call, Formula{ "", {}, statements }, 1);
    };
    Description & part = catalogue.Add("Frequency", name, summary, {}, make).ExampleOn("complex").SpanningTime();
    part.TakesComponents = true;
    return part;
  };
  add("ComplexToReal", "Gives the real part of each pixel.", "re");
  add("ComplexToImaginary", "Gives the imaginary part of each pixel.", "im");
  // The squares of floats fit in a double.
  add("ComplexToModulus",
      "Gives the magnitude of each pixel.",
      "sizeof(REAL) > INPUT_SIZE ? sqrt(re * re + im * im) : hypot(re, im)")
    .Accuracy = RealArithmetic;
  add("ComplexToPhase",
      "Gives the angle of each pixel in radians, from -pi to pi.",
      "INPUT_SIZE == 4 ? atan2((float)im, (float)re) : atan2(im, re)")
    .Accuracy = RealArithmetic;

  const auto polar = [](const Call & call)
  {
    return std::make_shared<PointwiseOperation>(
      call, ComplexFormula("out[0] = a[0] * cos((REAL)b[0]); out[1] = a[0] * sin((REAL)b[0]);"));
  };
  catalogue
    .Add("Frequency",
         "MagnitudeAndPhaseToComplex",
         "Makes complex pixels with the input as their magnitude. Compose makes them from their parts.",
         { Parameter("Input2", Parameter::Image, "", "The angle in radians.").Required() },
         polar)
    .Example("Input2=@other")
    .GivesReals()
    .SpanningTime()
    .Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
