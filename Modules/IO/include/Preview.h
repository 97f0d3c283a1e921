#ifndef Preview_h
#define Preview_h

#include "AtomicFile.h"
#include "itkOpenCLAnyImage.h"

namespace itkcl
{
using namespace itk::ocl::detail;

/** The middle slices of an image, gathered from its divisions as they pass. A 2D image has one. */
class MiddleSlices
{
public:
  using Colour = std::array<unsigned char, 3>;

  MiddleSlices(const ImageInfo & info, bool showsLabels);

  /** These take what a buffer holds of them. */
  void Gather(const AnyImage & image) { this->Gather(Box::Of(image.GetBufferedRegion()), image.GetBufferPointer()); }
  void Gather(const Box & region, const unsigned char * pixels);

  /** These slices in magenta with others of the same grid in green, so that they are grey where they agree. */
  MiddleSlices Under(const MiddleSlices & overlay) const;

  std::size_t Count() const { return m_Slices.size(); }
  const Box & RegionOf(std::size_t slice) const { return m_Slices[slice].Region; }

  /** The physical width and height of a slice, and of the longest side. */
  std::array<double, 2> SizeOf(std::size_t slice) const;
  double LongestSide() const;

  /** Draws a slice at a size in pixels, superior or anterior side up, row by row. */
  std::vector<Colour> Draw(std::size_t slice, std::size_t width, std::size_t height) const;

private:
  struct Slice
  {
    unsigned int Across;
    unsigned int Down;
    Box Region;
    std::vector<double> Values;
  };

  /** The values that are drawn black and white. */
  std::array<double, 2> Window() const;

  ImageInfo m_Info;
  bool m_ShowsLabels;
  unsigned int m_Channels;
  std::vector<Slice> m_Slices;
  std::shared_ptr<const MiddleSlices> m_Overlay;
};

/** The bytes of a PNG with the slices side by side. */
std::string PreviewOf(const MiddleSlices & image);

/** A PNG with the input's slices on the left and the result's on the right. */
void WritePreview(const AtomicFile & file, const MiddleSlices & input, const MiddleSlices & result);
} // namespace itkcl

#endif
