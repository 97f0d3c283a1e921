// ImageJ describes a stack in lines of key=value. The spacing along x and y is the first page's resolution.

#include "TiffSeries.h"

#include <map>

namespace itkcl
{
TiffSeries ImageJSeries(const std::vector<TiffPage> & pages, std::uint64_t fileSize)
{
  const TiffPage & first = pages.front();
  std::map<std::string, std::string> fields;
  for (const std::string & line : Split(first.Description, '\n'))
  {
    const std::size_t at = std::min(line.find('='), line.size());
    fields[line.substr(0, at)] = Join(Words(line.substr(std::min(at + 1, line.size()))), " ");
  }
  const auto number = [&](const std::string & name, double absent)
  {
    const std::vector<double> numbers = NumbersIn(fields[name]);
    return numbers.empty() || numbers[0] == 0 ? absent : numbers[0];
  };
  const auto count = [&](const char * name)
  { return Scalar(number(name, 1)).CastTo(ScalarType::Int32).As<std::int64_t>(); };

  std::vector<std::size_t> numbers;
  for (std::size_t page = 0; page < pages.size(); ++page)
  {
    pages[page].IsLike(first) && (page == 0 || !pages[page].IsAuxiliary) ? numbers.push_back(page) : void();
  }
  TiffSeries series;
  series.Format = "ImageJ TIFF";
  std::string order = fields["order"];
  std::transform(order.begin(), order.end(), order.begin(), [](char letter) { return letter & ~0x20; });
  series.SetShape(order, count("channels"), count("slices"), count("frames"));
  // Numbers that do not fit together give a plain stack, in ImageJ too.
  const auto images = std::max<std::int64_t>(
    { fields["images"].empty() ? static_cast<std::int64_t>(series.Planes.size()) : count("images"),
      static_cast<std::int64_t>(numbers.size()) });
  if (static_cast<std::int64_t>(series.Planes.size()) != images)
  {
    series.SetShape("", 1, images, 1);
  }
  // Past 4 GB, ImageJ writes only the first page's directory.
  const bool isOnePage = numbers.size() == 1 && first.Compression == COMPRESSION_NONE &&
                         static_cast<double>(images) * first.Width * first.Height * first.Samples * first.Bits / 8 <
                           static_cast<double>(fileSize);
  if (numbers.size() < series.Planes.size() && !isOnePage)
  {
    Refuse("its ImageJ description names ",
           images,
           " pictures, but it holds fewer. It is cut short, or was cut out of a stack with that stack's description.");
  }
  series.TakePages(0, true);
  std::transform(numbers.begin(),
                 numbers.end(),
                 series.Planes.begin(),
                 [](std::size_t page) {
                   return TiffPlane{ "", page };
                 });
  series.IsOffsetBinary = fields["cf"] == "0" && number("c0", 0) == -32768 && number("c1", 0) == 1 &&
                          first.Bits == 16 && first.Format == SAMPLEFORMAT_UINT;

  ImageInfo & grid = series.Grid;
  SetDirection(grid, fields["direction"]);
  grid.Spacing = { first.Spacing[0], first.Spacing[1], std::abs(number("spacing", 1)), 1 };
  const std::string unit = !fields["unit"].empty()               ? fields["unit"]
                           : first.HasUnit                       ? "mm"
                           : grid.Spacing != ImageInfo().Spacing ? "um"
                                                                 : "";
  grid.Unit = UnitNamed(unit).first;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::string letter(1, "xyz"[axis]);
    const auto [own, factor] = UnitNamed(axis < 2 && first.HasUnit         ? "mm"
                                         : fields[letter + "unit"].empty() ? unit
                                                                           : fields[letter + "unit"]);
    grid.Spacing[axis] *= grid.Unit == LengthUnit::Unknown ? 1 : factor * Ratio(own, grid.Unit);
    // ImageJ's origin is the index at which a coordinate is 0.
    grid.Origin[axis] = 0 - number(letter + "origin", 0) * grid.Spacing[axis];
  }
  grid.Spacing[3] = grid.HasTime ? number("finterval", 1) * SecondsIn(fields["tunit"]) : 1;
  // The spacing above has only a float's digits.
  const std::vector<double> origin = NumbersIn(fields["origin"]);
  for (std::size_t axis = 0; axis < std::min<std::size_t>(origin.size(), grid.Dimension); ++axis)
  {
    grid.Origin[axis] = axis == 3 || std::abs(origin[axis] - grid.Origin[axis]) <= 1e-5 * std::abs(origin[axis])
                          ? origin[axis]
                          : grid.Origin[axis];
  }
  return series;
}

std::string ImageJDescription(const ImageInfo & image, unsigned int samples)
{
  const Extent & size = image.Largest.Size;
  const unsigned int channels = image.Pixel.Components / samples;
  // Readers take the version for that of the description's form.
  std::string text = Text("ImageJ=1.11a\nimages=", channels * size[2] * size[3], '\n');
  const auto add = [&](bool isNeeded, const std::string & name, const auto & value)
  { text += isNeeded ? Text(name, '=', value, '\n') : ""; };
  add(channels > 1, "channels", channels);
  add(size[2] > 1, "slices", size[2]);
  add(size[3] > 1, "frames", size[3]);
  add(channels > 1 || size[3] > 1, "hyperstack", "true");
  add(channels > 1, "mode", "composite");
  add(true,
      "unit",
      image.Unit == LengthUnit::Unknown      ? "pixel"
      : image.Unit == LengthUnit::Micrometre ? "micron"
                                             : "mm");
  add(image.Dimension > 2, "spacing", NumbersText({ image.Spacing[2] }));
  add(image.Dimension > 3, "finterval", NumbersText({ image.Spacing[3] }));
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    add(
      image.Origin[axis] != 0, Text("xyz"[axis], "origin"), NumbersText({ -image.Origin[axis] / image.Spacing[axis] }));
  }
  add(image.Origin != ImageInfo().Origin,
      "origin",
      NumbersText({ image.Origin.begin(), image.Origin.begin() + image.Dimension }));
  add(image.Direction != ImageInfo().Direction || size[image.Dimension - 1] == 1, "direction", DirectionText(image));
  return text;
}
} // namespace itkcl
