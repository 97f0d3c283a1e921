// ITK reads the grid and the pixel type. The unit, the time axis and the place of the pixels are found beside it.

#include "RawPixels.h"
#include "TextHeader.h"
#include "itkMetaImageIO.h"

namespace itkcl
{
namespace
{
/** MetaIO takes a colon for an equals sign. */
std::pair<std::string, std::string> FieldIn(const std::string & line)
{
  const std::size_t at = std::min(line.find_first_of("=:"), line.size());
  return { Trimmed(line.substr(0, at)), Trimmed(line.substr(std::min(at + 1, line.size()))) };
}

using Fields = std::map<std::string, std::string>;

void Check(Fields & fields)
{
  for (const char * name : { "NDims", "DimSize", "ElementType", "ElementDataFile" })
  {
    if (fields[name].empty())
    {
      Refuse("its header lacks ", name, ", so it is cut short or no MetaImage.");
    }
  }
  const std::size_t axes = Words(fields["DimSize"]).size();
  for (const std::string name : { "ElementSpacing",
                                  "ElementSize",
                                  "Offset",
                                  "Origin",
                                  "Position",
                                  "TransformMatrix",
                                  "Rotation",
                                  "Orientation" })
  {
    const std::string & value = fields[name];
    const std::size_t count = name[0] == 'T' || name[0] == 'R' || name == "Orientation" ? axes * axes : axes;
    if (value.find(',') != std::string::npos)
    {
      Refuse("its header has the numbers \"",
             value,
             "\". Write a decimal point, not a decimal comma, and spaces between numbers.");
    }
    // MetaIO would read on into the next line.
    if (!value.empty() && NumbersIn(value).size() < count)
    {
      Refuse("its header has ", name, " = ", value, ", but ", axes, " axes need ", count, " numbers there.");
    }
  }
}
} // namespace

DecoderPointer OpenMetaImage(const fs::path & file)
{
  bool isList = false;
  TextHeader text(file,
                  [&](const std::string & line)
                  {
                    const auto [name, value] = FieldIn(line);
                    isList = isList || (name == "ElementDataFile" && value.rfind("LIST", 0) == 0);
                    return name == "ElementDataFile" && !isList;
                  });
  Fields fields;
  auto last = text.Lines.begin();
  for (; last != text.Lines.end() && fields.count("ElementDataFile") == 0; ++last)
  {
    fields.insert_or_assign(FieldIn(*last).first, FieldIn(*last).second);
  }
  Check(fields);
  const auto isOn = [&](const char * name) { return fields[name].find_first_of("Tt1") == 0; };
  const std::string name = fields["ElementDataFile"];
  const bool isLocal = Lowercase(name) == "local";
  const bool isArray = !NamesSeveralFiles(name) && (fields["BinaryData"].empty() || isOn("BinaryData"));
  if (!isArray && !isLocal)
  {
    *std::prev(last) = "ElementDataFile = " + (isList ? name : text.NameInCopy(name));
    std::transform(last,
                   text.Lines.end(),
                   last,
                   [&](const std::string & line) { return line.empty() ? line : text.NameInCopy(line); });
  }

  const auto io = itk::MetaImageIO::New();
  FileHeader header = ReadHeader(*io, text.CleanFile(false), "MetaImage");
  ImageInfo & image = header.Image;
  image.HasTime = image.Dimension == Axes && fields["TimeAxis"] == "3";
  if (const auto unit = UnitNamed(fields["DistanceUnits"]); unit.first != LengthUnit::Unknown)
  {
    SetUnit(image, unit);
  }
  if (!isArray)
  {
    return OpenThroughCopy(header, io, std::move(text));
  }

  FileLayout layout{ isLocal ? file : Beside(file, name), isOn("CompressedData"), isLocal ? text.End : 0 };
  if (!fs::exists(layout.File) && fs::exists(layout.File.string() + ".gz"))
  {
    layout = { layout.File.string() + ".gz", true };
  }
  // -1 says that the pixels are the file's end.
  if (const std::vector<double> skipped = NumbersIn(fields["HeaderSize"]); !skipped.empty() && skipped[0] > 0)
  {
    layout.Start = Scalar(skipped[0]).CastTo(ScalarType::Int64).As<std::uint64_t>();
  }
  else if (!skipped.empty() && skipped[0] == -1 && !layout.IsDeflated)
  {
    layout.CheckLength(image, image.Pixel);
    layout.Start = fs::file_size(layout.File) - image.Pixel.Bytes(image.Largest);
  }
  const bool isBig = isOn(fields["BinaryDataByteOrderMSB"].empty() ? "ElementByteOrderMSB" : "BinaryDataByteOrderMSB");
  return OpenRawPixels(header, layout, { image.Pixel.Type, isBig != IsBigEndian() });
}
} // namespace itkcl
