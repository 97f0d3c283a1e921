#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
void DescribeCastOperations(Catalogue & catalogue)
{
  const auto make = [](const Call & call) { return std::make_shared<PointwiseOperation>(call, Formula{ "a" }); };
  Description & cast =
    catalogue
      .Add("Intensity",
           "Cast",
           "Converts pixels to another type, as static_cast does. Reals beyond an integer type's range saturate.",
           {},
           make)
      .Example("Type=int16")
      .Example("")
      .PickingValues()
      .Gives(ScalarType::Float);
  cast.TakesComponents = cast.TakesComplex = true;
}
} // namespace itk::ocl::detail
