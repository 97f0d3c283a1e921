#include "TiffSeries.h"

#include "PixelEncoding.h"

#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

namespace itkcl
{
namespace
{
/** More planes than this are a damaged number, and would only take memory. */
constexpr double MostPlanes = 1 << 24;

TiffSeries PlainSeries(const std::vector<TiffPage> & pages, const std::vector<std::size_t> & numbers)
{
  const TiffPage & page = pages[numbers.front()];
  TiffSeries series;
  series.SetShape("CZT", 1, static_cast<std::int64_t>(numbers.size()), 1);
  std::transform(numbers.begin(),
                 numbers.end(),
                 series.Planes.begin(),
                 [](std::size_t number) {
                   return TiffPlane{ "", number };
                 });
  if (page.HasUnit)
  {
    std::copy(page.Spacing.begin(), page.Spacing.end(), series.Grid.Spacing.begin());
    series.Grid.Unit = LengthUnit::Millimetre;
  }
  return series;
}

/** Python's tifffile describes an array's shape, and perhaps its axes, in JSON. No value if the pages do not fit. */
std::optional<TiffSeries> ShapedSeries(const std::vector<TiffPage> & pages,
                                       const std::vector<std::size_t> & numbers,
                                       const nlohmann::json & about)
{
  const TiffPage & page = pages[numbers.front()];
  auto shape = about.at("shape").get<std::vector<std::int64_t>>();
  std::string axes = about.value("axes", "");
  axes = axes.size() == shape.size() ? axes : std::string(shape.size(), 'Q');
  double rest = static_cast<double>(page.Width) * page.Height * page.Samples;
  for (; !shape.empty() && rest > 1; shape.pop_back())
  {
    rest /= static_cast<double>(shape.back());
  }
  // Axes of no known meaning are z and then a fourth, from the fastest on.
  std::map<char, std::int64_t> lengths{ { 'C', 1 }, { 'Z', 1 }, { 'T', 1 } };
  std::string order;
  for (std::size_t i = shape.size(); i-- > 0;)
  {
    const auto isFree = [&](char axis)
    { return order.find(axis) == std::string::npos && axes.find(axis) == std::string::npos; };
    const char axis = lengths.count(axes[i]) > 0 ? axes[i] : isFree('Z') ? 'Z' : 'T';
    if (shape[i] != 1 && order.find(axis) != std::string::npos)
    {
      Refuse("it has more axes than x, y, z, time and channels, or does not say which are which.");
    }
    order += shape[i] != 1 ? std::string(1, axis) : "";
    lengths[axis] *= shape[i];
  }
  TiffSeries series = PlainSeries(pages, numbers);
  const std::vector<TiffPlane> planes = series.Planes;
  series.SetShape(order, lengths['C'], lengths['Z'], lengths['T']);
  series.Grid.HasTime = series.Grid.HasTime && axes.find('T') != std::string::npos;
  series.Name = about.value("name", "");
  if (about.value("truncated", false))
  {
    series.TakePages(numbers.front(), true);
    return series;
  }
  const bool fits = rest == 1 && series.Planes.size() == planes.size();
  series.Planes = planes;
  return fits ? std::optional(series) : std::nullopt;
}

/** Pages of one size and type are one stack, except that each of tifffile's descriptions starts another. */
std::vector<TiffSeries> SeriesByShape(const std::vector<TiffPage> & pages)
{
  const bool areAllAuxiliary =
    std::all_of(pages.begin(), pages.end(), [](const TiffPage & page) { return page.IsAuxiliary; });
  const auto isShaped = [&](std::size_t page) { return pages[page].Description.rfind("{\"shape\":", 0) == 0; };
  std::vector<std::vector<std::size_t>> stacks;
  for (std::size_t page = 0; page < pages.size(); ++page)
  {
    const auto stack = std::find_if(
      stacks.rbegin(), stacks.rend(), [&](const auto & numbers) { return pages[numbers[0]].IsLike(pages[page]); });
    // Slices that were saved one by one each have a description.
    const auto isSlice = [&](std::size_t number)
    {
      const TiffPage & one = pages[number];
      const std::string & text = one.Description;
      return std::count(text.begin(), text.begin() + std::min(text.find(']'), text.size()), ',') <=
             (one.Samples > 1 ? 2 : 1);
    };
    if (!pages[page].IsAuxiliary || areAllAuxiliary)
    {
      const bool isNew = stack == stacks.rend() || (isShaped(page) && !(isSlice(page) && isSlice(stack->front())));
      (isNew ? stacks.emplace_back() : *stack).push_back(page);
    }
  }
  std::vector<TiffSeries> all;
  for (const auto & numbers : stacks)
  {
    const TiffPage & page = pages[numbers[0]];
    const auto about = nlohmann::json::parse(isShaped(numbers[0]) ? page.Description : "", nullptr, false);
    std::optional<TiffSeries> shaped = about.is_object() ? ShapedSeries(pages, numbers, about) : std::nullopt;
    all.push_back(shaped ? *shaped : PlainSeries(pages, numbers));
    const TiffPage & first = pages[stacks[0][0]];
    const double scale = static_cast<double>(std::max(page.Width, page.Height)) / std::max(first.Width, first.Height);
    all.back().IsReduction = scale < 0.75 &&
                             std::hypot(page.Width - scale * first.Width, page.Height - scale * first.Height) < 2 &&
                             (numbers.size() == 1 || numbers.size() == stacks[0].size());
  }
  return all;
}

/** Zeiss's LSM has its shape and calibration in a record of its own. The channels are a page's samples. */
void DescribeLsm(TiffSeries & series, std::string_view record)
{
  const auto read = [&](std::size_t offset, auto value)
  {
    record.copy(reinterpret_cast<char *>(&value), sizeof(value), offset);
    SwapBytes(reinterpret_cast<char *>(&value), IsBigEndian() ? 1 : 0, sizeof(value));
    return value;
  };
  const std::vector<TiffPlane> planes = series.Planes;
  series.SetShape("CZT", 1, read(16, std::int32_t{}), read(24, std::int32_t{}));
  if (series.Planes.size() != planes.size())
  {
    Refuse("it is an LSM file with several positions or tiles, which is not supported.");
  }
  series.Planes = planes;
  series.Format = "LSM";
  series.Grid.Unit = LengthUnit::Micrometre;
  for (unsigned int axis = 0; axis < series.Grid.Dimension; ++axis)
  {
    const double step = axis < 3 ? read(40 + 8 * axis, 0.0) * 1e6 : read(112, 0.0);
    series.Grid.Spacing[axis] = step > 0 ? step : 1;
  }
}
} // namespace

void TiffSeries::SetShape(const std::string & order, std::int64_t channels, std::int64_t slices, std::int64_t times)
{
  const std::array<std::int64_t, 3> lengths{ channels, slices, times };
  if (std::min({ channels, slices, times }) < 1 || static_cast<double>(channels) * slices * times > MostPlanes)
  {
    Refuse("it claims ", channels, " channels, ", slices, " slices and ", times, " time points.");
  }
  std::int64_t step = 1;
  Steps = {};
  for (const char letter : order + "CZT")
  {
    if (const std::size_t axis = std::string_view("CZT").find(letter); axis < 3 && Steps[axis] == 0)
    {
      Steps[axis] = std::exchange(step, step * lengths[axis]);
    }
  }
  Planes.assign(step, {});
  ChannelCount = channels;
  Grid.Largest.Size[2] = slices;
  Grid.Largest.Size[3] = times;
  Grid.HasTime = times > 1;
  Grid.Dimension = times > 1 ? 4 : slices > 1 ? 3 : 2;
}

void TiffSeries::TakePages(std::size_t first, bool isOnePage)
{
  for (std::size_t i = 0; i < Planes.size(); ++i)
  {
    Planes[i] = isOnePage ? TiffPlane{ "", first, i } : TiffPlane{ "", first + i };
  }
}

std::vector<TiffSeries> FindSeries(const fs::path & path, const TiffFile & file, std::vector<TiffPage> & pages)
{
  constexpr std::uint32_t lsmTag = 34412;
  constexpr std::uint32_t metaMorphPlanesTag = 33629;
  const auto [lsmBytes, lsmLength] = file.PrivateField(lsmTag);
  const std::string lsm = lsmLength >= 120 ? std::string(lsmBytes, lsmLength) : "";
  const std::uint32_t metaMorphPlanes = file.PrivateField(metaMorphPlanesTag).second;
  pages = file.Pages();
  const std::string & description = pages.front().Description;
  if (description.find("OME") != std::string::npos && description.find("openmicroscopy.org") != std::string::npos &&
      description.find('<') < 8)
  {
    return OmeSeries(path, description, pages.size());
  }
  if (description.rfind("ImageJ=", 0) == 0 || description.rfind("SCIFIO=", 0) == 0)
  {
    return { ImageJSeries(pages, fs::file_size(path)) };
  }
  std::vector<TiffSeries> all = SeriesByShape(pages);
  if (!lsm.empty())
  {
    DescribeLsm(all.front(), lsm);
  }
  else if (metaMorphPlanes > 1 && pages.size() == 1)
  {
    all.front().SetShape("", 1, metaMorphPlanes, 1);
    all.front().TakePages(0, true);
  }
  return all;
}

std::string DirectionText(const ImageInfo & image)
{
  std::vector<double> numbers;
  for (unsigned int row = 0; row < image.Dimension; ++row)
  {
    numbers.insert(numbers.end(), image.Direction[row].begin(), image.Direction[row].begin() + image.Dimension);
  }
  return NumbersText(numbers);
}

void SetDirection(ImageInfo & image, const std::string & text)
{
  const std::vector<double> numbers = NumbersIn(text);
  const auto side = static_cast<unsigned int>(std::sqrt(numbers.size()));
  if (side <= Axes && std::size_t{ side } * side == numbers.size())
  {
    // The matrix also shows axes of one pixel.
    image.Dimension = std::max(image.Dimension, side);
    image.HasTime = image.Dimension == Axes;
    for (std::size_t i = 0; i < numbers.size(); ++i)
    {
      image.Direction[i / side][i % side] = numbers[i];
    }
  }
}
} // namespace itkcl
