// Prints the grid and a digest of the pixels that each example gives as a step, so that two builds can be compared.

#include "Entries.h"

#include <iostream>

int main()
{
  using namespace test;
  itk::Object::GlobalWarningDisplayOff();
  ImageInfo grid = Awkward({ 17, 14, 12 }, { ScalarType::Int16 });
  grid.Largest.Index = {};
  // The inverse of an oblique grid is ITK's, whose last bits depend on the version.
  grid.Direction = { { { -1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, -1, 0 }, { 0, 0, 0, 1 } } };
  const Picture input = Generate(grid, Entry::Input());
  for (const std::string & steps : Entry::All())
  {
    const Picture result = After(input, steps);
    const std::string_view bytes(reinterpret_cast<const char *>(result.Bytes.data()), result.Bytes.size());
    std::cout << steps << ": " << std::hash<std::string_view>()(bytes) << std::hexfloat;
    for (unsigned int axis = 0; axis < result.Info.Dimension; ++axis)
    {
      std::cout << ' ' << result.Region.Size[axis] << ' ' << result.Info.Spacing[axis] << ' '
                << result.Info.Origin[axis];
    }
    std::cout << '\n';
  }
}
