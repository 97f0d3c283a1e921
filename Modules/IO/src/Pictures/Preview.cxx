#include "Preview.h"

#include "Messages.h"
#include "RawPixels.h"
#include "itk_png.h"

namespace itkcl
{
namespace
{
constexpr std::size_t Gap = 6;

/** Slices on a grey ground. */
struct Canvas
{
  Canvas(std::size_t width, std::size_t height)
    : Width(width)
    , Pixels(width * height, { 48, 48, 48 })
  {
  }

  void Paste(const std::vector<MiddleSlices::Colour> & picture, std::size_t columns, std::size_t left, std::size_t top)
  {
    for (std::size_t row = 0; row < picture.size() / columns; ++row)
    {
      std::copy_n(&picture[row * columns], columns, &Pixels[(top + row) * Width + left]);
    }
  }

  std::string ToPng() const
  {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.format = PNG_FORMAT_RGB;
    image.width = Width;
    image.height = Pixels.size() / Width;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    png_image_write_to_memory(&image, bytes.data(), &size, 0, Pixels.data(), 0, nullptr) == 0 ? Refuse(image.message)
                                                                                              : void();
    return bytes.substr(0, size);
  }

  std::size_t Width;
  std::vector<MiddleSlices::Colour> Pixels;
};

/** A slice's width or height in pixels; 0 if there is no such slice. */
std::size_t Scaled(const MiddleSlices & image, std::size_t slice, std::size_t axis, double scale)
{
  return slice < image.Count() ? std::max<std::size_t>(1, std::lround(image.SizeOf(slice)[axis] * scale)) : 0;
}

/** Steps round the colour circle by the golden ratio, so that close labels look different. */
MiddleSlices::Colour LabelColour(double label)
{
  MiddleSlices::Colour colour{};
  const double hue = std::fmod(std::abs(label), 1e6) * 0.6180339887;
  for (std::size_t channel = 0; channel < 3 && label != 0; ++channel)
  {
    colour[channel] =
      static_cast<unsigned char>(150 + 105 * std::cos(2 * itk::Math::pi * (hue - static_cast<double>(channel) / 3)));
  }
  return colour;
}
} // namespace

MiddleSlices::MiddleSlices(const ImageInfo & info, bool showsLabels)
  : m_Info(info)
  , m_ShowsLabels(showsLabels)
  , m_Channels(info.Pixel.Components >= 3 ? 3 : 1)
{
  Box centre{ {}, { 1, 1, 1, 1 } };
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    centre.Index[axis] = info.Largest.Index[axis] + info.Largest.Size[axis] / 2;
  }
  for (const auto & [across, down] : { std::pair{ 0U, 1U }, std::pair{ 0U, 2U }, std::pair{ 1U, 2U } })
  {
    if (down == 1 || info.Largest.Size[2] > 1)
    {
      const Box region = centre.WithAxisOf(info.Largest, across).WithAxisOf(info.Largest, down);
      m_Slices.push_back({ across, down, region, std::vector<double>(region.Pixels() * m_Channels) });
    }
  }
}

void MiddleSlices::Gather(const Box & region, const unsigned char * pixels)
{
  const PixelFormat pixel = m_Info.Pixel;
  for (Slice & slice : m_Slices)
  {
    const Box part = slice.Region.Intersection(region);
    for (std::int64_t i = 0; i < part.Pixels(); ++i)
    {
      Box at = part;
      at.Index[slice.Across] += i % part.Size[slice.Across];
      at.Index[slice.Down] += i / part.Size[slice.Across];
      const Extent offset = at.OffsetIn(slice.Region);
      const auto [x, y, z, t] = at.OffsetIn(region);
      const unsigned char * source =
        pixels + (x + region.Size[0] * (y + region.Size[1] * (z + region.Size[2] * t))) * pixel.Size();
      for (unsigned int channel = 0; channel < m_Channels; ++channel)
      {
        slice.Values[(offset[slice.Down] * slice.Region.Size[slice.Across] + offset[slice.Across]) * m_Channels +
                     channel] =
          Scalar::Load(pixel.Type, source + channel * itk::ocl::detail::SizeOf(pixel.Type)).As<double>();
      }
    }
  }
}

MiddleSlices MiddleSlices::Under(const MiddleSlices & overlay) const
{
  MiddleSlices both = *this;
  both.m_Overlay = std::make_shared<MiddleSlices>(overlay);
  return both;
}

std::array<double, 2> MiddleSlices::SizeOf(std::size_t slice) const
{
  const auto length = [&](unsigned int axis)
  { return static_cast<double>(m_Info.Largest.Size[axis]) * m_Info.Spacing[axis]; };
  return { length(m_Slices[slice].Across), length(m_Slices[slice].Down) };
}

double MiddleSlices::LongestSide() const
{
  double longest = 0;
  for (std::size_t slice = 0; slice < this->Count(); ++slice)
  {
    longest = std::max({ longest, this->SizeOf(slice)[0], this->SizeOf(slice)[1] });
  }
  return longest;
}

std::array<double, 2> MiddleSlices::Window() const
{
  std::vector<double> values;
  for (const Slice & slice : m_Slices)
  {
    std::copy_if(slice.Values.begin(),
                 slice.Values.end(),
                 std::back_inserter(values),
                 [](double value) { return std::isfinite(value); });
  }
  std::sort(values.begin(), values.end());
  if (values.empty() || values.front() == values.back())
  {
    return { 0, values.empty() || values.front() <= 0 ? 1 : values.front() };
  }
  const std::size_t outliers = values.size() / 500;
  const std::array window{ values[outliers], values[values.size() - 1 - outliers] };
  return window[0] < window[1] ? window : std::array{ values.front(), values.back() };
}

std::vector<MiddleSlices::Colour> MiddleSlices::Draw(std::size_t number, std::size_t width, std::size_t height) const
{
  const Slice & slice = m_Slices[number];
  const auto [black, white] = this->Window();
  const std::size_t columns = slice.Region.Size[slice.Across];
  const std::size_t rows = slice.Region.Size[slice.Down];
  // ITK's physical space has y towards the back and z towards the head.
  const bool flips = m_Info.Direction[2][slice.Down] > m_Info.Direction[1][slice.Down];
  std::vector<Colour> picture(width * height);
  for (std::size_t i = 0; i < picture.size(); ++i)
  {
    const std::size_t column = (2 * (i % width) + 1) * columns / (2 * width);
    const std::size_t row = (2 * (i / width) + 1) * rows / (2 * height);
    const double * value = &slice.Values[((flips ? rows - 1 - row : row) * columns + column) * m_Channels];
    for (unsigned int channel = 0; channel < 3; ++channel)
    {
      picture[i][channel] = m_ShowsLabels ? LabelColour(*value)[channel]
                                          : Scalar(255.5 * (value[channel % m_Channels] - black) / (white - black))
                                              .CastTo(ScalarType::UInt8)
                                              .As<unsigned char>();
    }
  }
  const std::vector<Colour> overlay = m_Overlay ? m_Overlay->Draw(number, width, height) : std::vector<Colour>();
  for (std::size_t i = 0; i < overlay.size(); ++i)
  {
    picture[i][1] = overlay[i][1];
  }
  return picture;
}

std::string PreviewOf(const MiddleSlices & image)
{
  const double scale = 320 / image.LongestSide();
  std::vector<std::size_t> lefts{ 0 };
  std::size_t height = 0;
  for (std::size_t slice = 0; slice < image.Count(); ++slice)
  {
    lefts.push_back(lefts.back() + Scaled(image, slice, 0, scale) + Gap);
    height = std::max(height, Scaled(image, slice, 1, scale));
  }
  Canvas canvas(lefts.back() - Gap, height);
  for (std::size_t slice = 0; slice < image.Count(); ++slice)
  {
    const std::size_t columns = Scaled(image, slice, 0, scale);
    canvas.Paste(image.Draw(slice, columns, Scaled(image, slice, 1, scale)), columns, lefts[slice], 0);
  }
  return canvas.ToPng();
}

void WritePreview(const AtomicFile & file, const MiddleSlices & input, const MiddleSlices & result)
try
{
  const double scale = 384 / std::max(input.LongestSide(), result.LongestSide());
  std::size_t cellWidth = 0;
  std::vector<std::size_t> tops{ Gap };
  for (std::size_t slice = 0; slice < std::max(input.Count(), result.Count()); ++slice)
  {
    cellWidth = std::max({ cellWidth, Scaled(input, slice, 0, scale), Scaled(result, slice, 0, scale) });
    tops.push_back(tops.back() + std::max(Scaled(input, slice, 1, scale), Scaled(result, slice, 1, scale)) + Gap);
  }
  Canvas canvas(2 * cellWidth + 3 * Gap, tops.back());
  for (const MiddleSlices * side : { &input, &result })
  {
    for (std::size_t slice = 0; slice < side->Count(); ++slice)
    {
      const std::size_t columns = Scaled(*side, slice, 0, scale);
      const std::size_t left = Gap + (side == &input ? 0 : cellWidth + Gap) + (cellWidth - columns) / 2;
      canvas.Paste(side->Draw(slice, columns, Scaled(*side, slice, 1, scale)), columns, left, tops[slice]);
    }
  }
  WriteBytes(file.Path(), canvas.ToPng());
}
catch (const std::exception & error)
{
  Refuse("Cannot write ", file.Target(), ": ", file.Renamed(MessageOf(error)));
}
} // namespace itkcl
