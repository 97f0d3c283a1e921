#include "Entries.h"

#include "itkOpenCLText.h"

namespace test
{
namespace
{
ImageInfo OutputOf(const ImageInfo & input, const std::string & steps)
{
  const Chain chain(Picture(input), steps);
  chain.Last().UpdateOutputInformation();
  return static_cast<const AnyImage &>(*chain.Last().GetIndexedOutputs().front()).GetInfo();
}

Entry::Kind KindOf(const Description & filter, const std::string & steps)
try
{
  const ImageInfo input = Awkward({ 9, 8 }, { ScalarType::Int16 });
  const ImageInfo output = OutputOf(input, steps);
  const bool keepsGrid =
    output.Largest == input.Largest && output.Origin == input.Origin && output.Spacing == input.Spacing;
  return !filter.Tiles ? Entry::OneImage : keepsGrid && !filter.Survey ? Entry::SameGrid : Entry::OtherGrid;
}
catch (const itk::OpenCLError &)
{
  return Entry::OneImage;
}
} // namespace

std::vector<std::string> Entry::All(std::optional<Kind> kind)
{
  std::vector<std::string> entries;
  for (const Description * filter : Catalogue::Get().All())
  {
    for (const std::string & example : filter->Examples)
    {
      std::string steps = Text(StepsFor(filter->ExampleInput), filter->Name, ' ', example);
      const bool isWanted = example == filter->Examples.front() || example == filter->Examples.back() ||
                            !Environment("ITKCL_TEST_FULL").empty();
      // A user's kernel has no example, because its text has spaces.
      if (!isWanted || filter->Name == "Kernel" || steps.find(Environment("ITKCL_TEST_ONLY")) == std::string::npos)
      {
        continue;
      }
      // Some of the tests are without fp64.
      const PixelFormat pixel = OutputOf(Plain({ 9, 8, 7 }, { ScalarType::Int16 }), steps).Pixel;
      steps +=
        Text(pixel.Type == ScalarType::Double ? " Type=float" : "", pixel.Components > 1 ? " VectorMagnitude" : "");
      if (!kind || kind == KindOf(*filter, steps))
      {
        entries.push_back(steps);
      }
    }
  }
  return entries;
}
} // namespace test
