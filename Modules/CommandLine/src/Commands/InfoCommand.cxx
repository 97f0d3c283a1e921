#include "Commands.h"
#include "Json.h"
#include "Reader.h"
#include "itkOpenCLText.h"

#include <iostream>

namespace itkcl
{
namespace
{
Json ToJson(const std::vector<Series> & all)
{
  Json list = Json::array();
  for (const Series & series : all)
  {
    list.push_back({ { "number", series.Number },
                     { "description", series.Description },
                     { "size", series.Size },
                     { "uid", series.Uid },
                     { "file", series.File } });
  }
  return list;
}

Json Describe(const FileHeader & header)
{
  const ImageInfo & image = header.Image;
  const auto used = [&](const auto & values) { return std::vector(values.begin(), values.begin() + image.Dimension); };
  Json direction = Json::array();
  std::transform(
    image.Direction.begin(), image.Direction.begin() + image.Dimension, std::back_inserter(direction), used);
  return { { "format", header.Format },
           { "size", used(image.Largest.Size) },
           { "axes", std::string(image.HasTime ? "xyzt" : "xyzw", image.Dimension) },
           { "type", UserName(image.Pixel.Type) },
           { "components", image.Pixel.Components },
           { "spacing", used(image.Spacing) },
           { "unit", image.Unit == LengthUnit::Unknown ? Json() : Json(UnitName(image.Unit)) },
           { "origin", used(image.Origin) },
           { "direction", direction },
           { "sheared", image.Shear() > 1e-4 },
           { "streams", header.CanStream } };
}

/** As a step's parameters are written. */
std::string Plain(const Json & value)
{
  if (!value.is_array())
  {
    std::ostringstream text;
    text.precision(9);
    value.is_number_float() ? text << value.get<double>()
                            : text << (value.is_string() ? value.get<std::string>()
                                       : value.is_null() ? "none"
                                                         : value.dump());
    return text.str();
  }
  std::vector<std::string> parts(value.size());
  std::transform(value.begin(), value.end(), parts.begin(), Plain);
  return Join(parts, value[0].is_array() ? "; " : ",");
}
} // namespace

void Describe(const std::string & path, const FileOptions & options, bool asJson)
{
  Json facts = Json::object();
  std::vector<Series> all;
  try
  {
    const Reader::Pointer reader = Reader::New(path, options.Series);
    Reader::Apply(options, { reader });
    facts = Describe(reader->Header());
    all = reader->Header().AllSeries;
  }
  catch (const SeveralSeries & several)
  {
    if (!options.Series.empty())
    {
      throw;
    }
    all = several.All;
  }
  if (asJson)
  {
    facts["series"] = ToJson(all);
    std::cout << Printed(facts);
    return;
  }
  for (const auto & fact : facts.items())
  {
    std::cout << fact.key() << std::string(12 - fact.key().size(), ' ') << Plain(fact.value()) << '\n';
  }
  std::cout << (all.size() > 1 ? Text(all.size(), " series, of which --series chooses one:", Listing(all), '\n') : "");
}
} // namespace itkcl
