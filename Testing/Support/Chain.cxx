#include "Chain.h"

#include "itkOpenCLText.h"

namespace test
{
Chain::Chain(const Picture & input, const std::string & steps, itk::OpenCLContext * context)
  : Input(AnyImage::Allocated(input.Info))
{
  input.CopyTo(input.Region, Input->GetBufferPointer());
  const AnyImage * image = Input;
  const std::vector<std::string> words = Words(steps);
  for (auto word = words.begin(); word != words.end();)
  {
    const Description & description = Catalogue::Get().Find(*word);
    Settings settings;
    std::optional<ScalarType> type;
    std::map<std::string, const AnyImage *> images;
    while (++word != words.end() && word->find('=') != std::string::npos)
    {
      const std::string key = word->substr(0, word->find('='));
      const std::string value = word->substr(key.size() + 1);
      if (key == "Type")
      {
        type = *std::find_if(
          std::begin(AllScalarTypes), std::end(AllScalarTypes), [&](ScalarType t) { return value == UserName(t); });
      }
      else if (value == "input" || value == "previous")
      {
        images[key] = value == "input" ? Input.GetPointer() : image;
      }
      else
      {
        description.Find(key)->Parse(description.Name, value, settings);
      }
    }
    const auto filter = Filters.emplace_back(OperationFilter::New(description.Name, settings, type));
    filter->SetContext(context);
    filter->SetInput(image);
    for (const auto & [name, other] : images)
    {
      filter->SetImage(name, other);
    }
    image = filter->GetOutput();
  }
}

Picture Chain::Result(std::int64_t divisions) const
{
  auto & output = static_cast<AnyImage &>(*this->Last().GetIndexedOutputs().front());
  output.UpdateOutputInformation();
  Picture result(output.GetInfo());
  const unsigned int axis = result.Info.Dimension - 1;
  Box part = result.Region;
  part.Size[axis] = std::max<std::int64_t>(1, DivideUp(part.Size[axis], divisions));
  char * target = result.Bytes.data();
  do
  {
    const Box slab = part.Intersection(result.Region);
    output.SetRequestedRegion(slab.ToRegion<Axes>());
    output.Update();
    Picture::Of(&output).CopyTo(slab, target);
    target += result.Info.Pixel.Bytes(slab);
    part.Index[axis] += part.Size[axis];
  } while (part.Index[axis] < result.Region.End(axis));
  return result;
}
} // namespace test
