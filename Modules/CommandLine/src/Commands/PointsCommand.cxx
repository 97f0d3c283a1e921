#include "Commands.h"
#include "Interrupts.h"
#include "PointTable.h"
#include "Transforms.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLText.h"

namespace itkcl
{
void MapPointFile(const PointsOptions & options)
{
  const std::string key = "transform=";
  std::vector<std::string> words;
  for (const std::string & word : options.Transforms)
  {
    if (Lowercase(word).rfind(key, 0) != 0)
    {
      throw itk::OpenCLArgumentError(
        Text("\"", word, "\" is not valid. Write Transform=FILE, or Transform=[FILE,1] for its inverse."));
    }
    words.push_back(word.substr(key.size()));
  }
  const AtomicFile output(options.Output);
  const itk::TransformBase::ConstPointer transform = ReadTransforms(words, LengthUnit::Unknown, options.Device);
  const unsigned int dimension = transform->GetInputSpaceDimension();
  PointTable table(options.Input, dimension);
  MapPoints(*transform, table.Coordinates.data(), table.Coordinates.size() / dimension);
  table.Write(output);
  Finish({ &output });
}
} // namespace itkcl
