#include "Threads.h"
#include "TiffPixels.h"
#include "TiffSeries.h"

#include <map>

namespace itkcl
{
namespace
{
class TiffDecoder : public Decoder
{
public:
  TiffDecoder(fs::path file, const Choices & choices)
    : m_File(std::move(file))
  {
    const TiffFile tiff(m_File, "r");
    std::vector<TiffSeries> all = FindSeries(m_File, tiff, m_Pages[""]);
    std::vector<Series> listed;
    for (TiffSeries & series : all)
    {
      if (Extent & size = series.Grid.Largest.Size; size[0] == 0)
      {
        size[0] = this->PageOf(series.Planes[0]).Width;
        size[1] = this->PageOf(series.Planes[0]).Height;
      }
      listed.push_back({ Text(listed.size()), series.Name, SizeText(series.Grid.Largest, series.Grid.Dimension) });
    }
    const bool isPyramid =
      std::all_of(all.begin() + 1, all.end(), [](const TiffSeries & series) { return series.IsReduction; });
    m_Series = std::move(all[this->Choose(listed, choices, isPyramid ? std::optional<std::size_t>(0) : std::nullopt)]);
    this->Describe();
  }

  void Read(const Box & slab, char * pixels) override
  {
    const std::vector<Item> items = this->ItemsOf(slab);
    OrderedWorkQueue::Run(
      items.size(),
      [&](OrderedWorkQueue & queue)
      {
        std::optional<TiffFile> tiff;
        const std::string * name = nullptr;
        for (std::optional<std::size_t> i; !IsAbandoned && (i = queue.Next());)
        {
          const auto & [plane, offset, rows] = items[*i];
          if (name == nullptr || *name != plane->File)
          {
            tiff.emplace(this->PathOf(*(name = &plane->File)), "rO");
          }
          tiff->Check(TIFFCurrentDirOffset(*tiff) == offset || TIFFSetSubDirectory(*tiff, offset) != 0);
          tiff->Page().IsLike(m_Page) ? ReadRows(*tiff, rows, pixels) : Refuse("it has changed since it was opened.");
        }
      });
    auto * const words = reinterpret_cast<std::uint16_t *>(pixels);
    std::for_each_n(words,
                    m_Series.IsOffsetBinary ? Header.Image.Pixel.Bytes(slab) / 2 : 0,
                    [](std::uint16_t & word) { word ^= 0x8000; });
  }

private:
  /** What one thread reads at a time. */
  struct Item
  {
    const TiffPlane * Plane;
    std::uint64_t Offset;
    TiffRows Rows;
  };

  fs::path PathOf(const std::string & name) const { return name.empty() ? m_File : Beside(m_File, name); }

  const TiffPage & PageOf(const TiffPlane & plane)
  {
    if (m_Pages.count(plane.File) == 0)
    {
      SpansFiles = true;
      fs::is_regular_file(this->PathOf(plane.File))
        ? void()
        : Refuse("the file of some of its planes, ", plane.File, ", is missing.");
      m_Pages[plane.File] = TiffFile(this->PathOf(plane.File), "r").Pages();
    }
    if (!plane.Page || *plane.Page >= m_Pages[plane.File].size())
    {
      Refuse("it lacks some of the ",
             m_Series.Planes.size(),
             " planes that its metadata names, as if the recording was cut short.");
    }
    return m_Pages[plane.File][*plane.Page];
  }

  void Describe()
  {
    m_Page = this->PageOf(m_Series.Planes[0]);
    ImageInfo & image = Header.Image = m_Series.Grid;
    for (const TiffPlane & plane : m_Series.Planes)
    {
      if (!this->PageOf(plane).IsLike(m_Page) || m_Page.Width != image.Largest.Size[0] ||
          m_Page.Height != image.Largest.Size[1])
      {
        Refuse("its pages do not all have the size and type that its metadata names.");
      }
    }
    image.Pixel = { TypeOf(m_Page), static_cast<unsigned int>(m_Series.ChannelCount) * m_Page.Samples };
    image.Pixel.Type = m_Series.IsOffsetBinary ? ScalarType::Int16 : image.Pixel.Type;
    const double bytes = static_cast<double>(m_Page.Width) * m_Page.Height * m_Page.Samples * m_Page.Bits / 8;
    const TiffFile first(this->PathOf(m_Series.Planes[0].File), "rO");
    first.Check(TIFFSetSubDirectory(first, m_Page.Offset) != 0);
    m_RowsAtOnce = RowsAtOnce(first);
    // No code but the two-level ones shrinks a strip more than Zstandard does a blank one.
    const double ratio = m_Page.Compression == COMPRESSION_NONE ? 2 : 32768;
    if (TIFFIsTiled(first) == 0 && m_Page.Bits > 1 &&
        bytes / ratio > static_cast<double>(fs::file_size(TIFFFileName(first))))
    {
      Refuse("it is too short for its ", SizeText(image.Largest, image.Dimension), " pixels.");
    }
    if (m_Page.IsTransposed())
    {
      std::swap(image.Largest.Size[0], image.Largest.Size[1]);
      std::swap(image.Spacing[0], image.Spacing[1]);
    }
    for (unsigned int axis = image.Dimension; axis < Axes; ++axis)
    {
      image.Spacing[axis] = 1;
      image.Origin[axis] = 0;
    }
    const bool isColour = (m_Page.Photometric == PHOTOMETRIC_RGB || m_Page.Photometric == PHOTOMETRIC_YCBCR) &&
                          m_Series.ChannelCount == 1 && m_Series.Format != "LSM";
    HasAlpha = m_Page.HasAlpha && m_Series.ChannelCount == 1;
    Header.Format = m_Series.Format;
    Header.Origin.Kind = isColour && m_Page.Samples == 3               ? itk::IOPixelEnum::RGB
                         : isColour && m_Page.Samples == 4 && HasAlpha ? itk::IOPixelEnum::RGBA
                                                                       : Channels;
    Header.CanStream =
      SlabAxis(image.Largest) > 1 || (SlabAxis(image.Largest) == 1 && m_Page.Orientation == ORIENTATION_TOPLEFT);
  }

  /** The orientation says which sides of the picture its first stored row and column are. */
  TiffRows RowsOf(const Box & slab) const
  {
    const std::ptrdiff_t across = Header.Image.Pixel.Components;
    const std::ptrdiff_t down = across * slab.Size[0];
    const int turn = (m_Page.Orientation - 1) % 4;
    const bool isFromRight = turn == 1 || turn == 2;
    const bool isFromBottom = turn >= 2;
    TiffRows rows{ 0, m_Page.Height, 0, 0, isFromRight ? -across : across, isFromBottom ? -down : down };
    rows.Start = (isFromRight ? down - across : 0) + (isFromBottom ? slab.Size[1] - 1 : -slab.Index[1]) * down;
    if (m_Page.IsTransposed())
    {
      std::swap(rows.PixelStep, rows.RowStep);
    }
    else
    {
      rows.First = slab.Index[1];
      rows.End = slab.End(1);
    }
    return rows;
  }

  std::vector<Item> ItemsOf(const Box & slab)
  {
    constexpr std::int64_t pixelsAtOnce = 1 << 20;
    const std::int64_t band = DivideUp(DivideUp(pixelsAtOnce, m_Page.Width), m_RowsAtOnce) * m_RowsAtOnce;
    const TiffRows all = this->RowsOf(slab);
    const std::int64_t values = slab.Size[0] * slab.Size[1] * Header.Image.Pixel.Components;
    std::vector<Item> items;
    for (std::int64_t picture = 0; picture < slab.Size[2] * slab.Size[3]; ++picture)
    {
      for (std::int64_t channel = 0; channel < m_Series.ChannelCount; ++channel)
      {
        const TiffPlane & plane = m_Series.Planes[m_Series.PlaneAt(
          channel, slab.Index[2] + picture % slab.Size[2], slab.Index[3] + picture / slab.Size[2])];
        for (std::int64_t top = all.First / band * band; top < all.End; top += band)
        {
          const std::ptrdiff_t start = all.Start + picture * values + channel * m_Page.Samples;
          items.push_back({ &plane,
                            this->PageOf(plane).Offset,
                            { std::max(top, all.First),
                              std::min(top + band, all.End),
                              plane.Earlier,
                              start,
                              all.PixelStep,
                              all.RowStep } });
        }
      }
    }
    return items;
  }

  fs::path m_File;

  /** By the names that planes give their files. */
  std::map<std::string, std::vector<TiffPage>> m_Pages;
  TiffSeries m_Series;

  /** That of the first plane. */
  TiffPage m_Page;
  std::int64_t m_RowsAtOnce = 1;
};
} // namespace

DecoderPointer OpenTiff(const fs::path & file, const Choices & choices)
{
  return std::make_unique<TiffDecoder>(file, choices);
}
} // namespace itkcl
