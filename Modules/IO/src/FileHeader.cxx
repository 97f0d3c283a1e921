#include "FileHeader.h"

#include "itkOpenCLText.h"

#include <regex>

namespace itkcl
{
PixelKind KindNamed(itk::IOPixelEnum word)
{
  using Word = itk::IOPixelEnum;
  return word == Word::RGB || word == Word::RGBA                                      ? PixelKind::Colour
         : word == Word::SYMMETRICSECONDRANKTENSOR || word == Word::DIFFUSIONTENSOR3D ? PixelKind::Tensor
         : word == Word::COMPLEX                                                      ? PixelKind::Complex
         : word == Channels                                                           ? PixelKind::Channels
                                                                                      : PixelKind::Plain;
}

itk::IOPixelEnum Provenance::KindOf(PixelFormat pixel) const
{
  using Word = itk::IOPixelEnum;
  const Word colour = IsSigned(pixel.Type) ? Word::VECTOR : pixel.Components == 4 ? Word::RGBA : Word::RGB;
  const Word words[] = { Word::VECTOR, colour, Channels, Word::SYMMETRICSECONDRANKTENSOR, Word::COMPLEX };
  const bool isKept = KindNamed(Kind) == pixel.Kind && pixel.Kind != PixelKind::Colour && Kind != Word::SCALAR &&
                      Kind != Word::UNKNOWNPIXELTYPE;
  return pixel.Components == 1 ? Word::SCALAR : isKept ? Kind : words[static_cast<int>(pixel.Kind)];
}

unsigned int SlabAxis(const Box & image)
{
  unsigned int axis = Axes - 1;
  while (axis > 0 && image.Size[axis] == 1)
  {
    --axis;
  }
  return axis;
}

Box SlabOf(const Box & image, std::int64_t number, std::int64_t count)
{
  Box slab = image;
  const unsigned int axis = SlabAxis(image);
  const std::int64_t length = image.Size[axis];
  slab.Index[axis] += number * length / count;
  slab.Size[axis] = (number + 1) * length / count - number * length / count;
  return slab;
}

std::size_t SlabOffset(const Box & slab, const Box & whole, PixelFormat pixel)
{
  const unsigned int axis = SlabAxis(whole);
  return pixel.Bytes(whole) / whole.Size[axis] * slab.OffsetIn(whole)[axis];
}

std::pair<LengthUnit, double> UnitNamed(const std::string & name)
{
  // The micro sign comes in UTF-8, as Greek mu, in Latin-1 and as ImageJ escapes it.
  static const std::pair<std::regex, double> micrometres[] = {
    { std::regex("(u|\xC2\xB5|\xCE\xBC|\xB5|\\\\u00b5|\\\\u03bc)m|microns?|micromet(er|re)s?"), 1 },
    { std::regex("nm|nanomet(er|re)s?"), 1e-3 },
    { std::regex("\xC3\x85|\xE2\x84\xAB|\\\\u00c5|a|angstroms?"), 1e-4 },
    { std::regex("pm"), 1e-6 },
    { std::regex("mm|millimet(er|re)s?"), 1e3 },
    { std::regex("cm|centimet(er|re)s?"), 1e4 },
    { std::regex("in|inch|inches"), 25400 },
    { std::regex("m|met(er|re)s?"), 1e6 }
  };
  for (const auto & [spellings, length] : micrometres)
  {
    if (std::regex_match(Lowercase(name), spellings))
    {
      return length < 1e3 ? std::pair(LengthUnit::Micrometre, length) : std::pair(LengthUnit::Millimetre, length / 1e3);
    }
  }
  return { LengthUnit::Unknown, 1 };
}
} // namespace itkcl
