// OME-TIFF describes its images in XML. Their planes may lie in other files, and so may the XML.

#include "TiffSeries.h"
#include "expat.h"

#include <cstring>
#include <list>
#include <map>

namespace itkcl
{
namespace
{
struct Element
{
  std::string operator[](const std::string & name) const
  {
    return Attributes.count(name) > 0 ? Attributes.at(name) : "";
  }

  double Real(const std::string & name, double absent) const
  {
    const std::vector<double> numbers = NumbersIn((*this)[name]);
    return numbers.empty() ? absent : numbers[0];
  }

  std::int64_t Integer(const std::string & name, double absent) const
  {
    return Scalar(this->Real(name, absent)).CastTo(ScalarType::Int32).As<std::int64_t>();
  }

  /** Those of its descendants that have a name, in order. */
  std::vector<const Element *> All(const std::string & name) const
  {
    std::vector<const Element *> found;
    for (const Element & child : Children)
    {
      const std::vector<const Element *> inner = child.Name == name ? std::vector{ &child } : child.All(name);
      found.insert(found.end(), inner.begin(), inner.end());
    }
    return found;
  }

  /** Without its namespace. */
  std::string Name;
  std::map<std::string, std::string> Attributes;
  std::string Content;
  std::list<Element> Children;
};

Element Parse(const std::string & xml)
{
  Element document;
  std::vector<Element *> open{ &document };
  using Open = decltype(open);
  const std::unique_ptr<std::remove_pointer_t<XML_Parser>, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                                             XML_ParserFree);
  XML_SetUserData(parser.get(), &open);
  XML_SetElementHandler(
    parser.get(),
    [](void * data, const char * name, const char ** attributes)
    {
      // What lies deeper than any of OME's elements is not nested further, so that no walk can run out of stack.
      Open & path = *static_cast<Open *>(data);
      Element & element =
        *path.emplace_back(&path[std::min<std::size_t>(path.size() - 1, 16)]->Children.emplace_back());
      element.Name = std::strchr(name, ':') != nullptr ? std::strchr(name, ':') + 1 : name;
      for (; *attributes != nullptr; attributes += 2)
      {
        element.Attributes[attributes[0]] = attributes[1];
      }
    },
    [](void * data, const char *) { static_cast<Open *>(data)->pop_back(); });
  XML_SetCharacterDataHandler(parser.get(),
                              [](void * data, const char * text, int length)
                              { static_cast<Open *>(data)->back()->Content.append(text, length); });
  if (XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1) == 0)
  {
    Refuse("its OME metadata is not well-formed XML (", XML_ErrorString(XML_GetErrorCode(parser.get())), ").");
  }
  return std::move(document.Children.front());
}

/** A file of a set is named by its UUID too, which still holds when it has been renamed. */
void PlacePlanes(
  TiffSeries & series, const Element & pixels, const std::string & uuid, const fs::path & file, std::size_t pageCount)
{
  for (const Element * data : pixels.All("TiffData"))
  {
    const auto others = data->All("UUID");
    const std::string name = others.empty() ? "" : fs::path((*others[0])["FileName"]).filename().string();
    const bool isHere =
      others.empty() || (!uuid.empty() && Join(Words(others[0]->Content), "") == uuid) || name == file.filename();
    const std::size_t first =
      series.PlaneAt(data->Integer("FirstC", 0), data->Integer("FirstZ", 0), data->Integer("FirstT", 0));
    const std::size_t page = data->Integer("IFD", 0);
    const double all = (*data)["IFD"].empty() ? static_cast<double>(isHere ? pageCount : series.Planes.size()) : 1;
    const std::size_t count = data->Integer("PlaneCount", data->Real("NumPlanes", all));
    for (std::size_t i = 0; i < count && first + i < series.Planes.size(); ++i)
    {
      series.Planes[first + i] = { isHere ? "" : name, page + i };
    }
  }
}

void Calibrate(ImageInfo & grid, const Element & pixels, const Element & root, const Element & image)
{
  std::map<std::string, std::string> notes;
  for (const Element * reference : image.All("AnnotationRef"))
  {
    for (const Element * annotation : root.All("MapAnnotation"))
    {
      for (const Element * entry :
           (*annotation)["ID"] == (*reference)["ID"] && (*annotation)["Namespace"] == "itk.org/geometry"
             ? annotation->All("M")
             : std::vector<const Element *>())
      {
        notes[(*entry)["K"]] = entry->Content;
      }
    }
  }
  SetDirection(grid, notes["direction"]);
  for (unsigned int axis = 0; axis < std::min(grid.Dimension, 3U); ++axis)
  {
    const std::string name = Text("PhysicalSize", "XYZ"[axis]);
    if (const double length = pixels.Real(name, 0); length > 0)
    {
      const auto [unit, factor] = UnitNamed(pixels[name + "Unit"].empty() ? "um" : pixels[name + "Unit"]);
      grid.Unit = grid.Unit == LengthUnit::Unknown ? unit : grid.Unit;
      grid.Spacing[axis] = length * factor * Ratio(unit, grid.Unit);
    }
  }
  const double step = pixels.Real("TimeIncrement", 0) * SecondsIn(pixels["TimeIncrementUnit"]);
  grid.Spacing[3] = grid.HasTime && step > 0 ? step : 1;
  const std::vector<double> origin = NumbersIn(notes["origin"]);
  std::copy_n(origin.begin(), std::min<std::size_t>(origin.size(), grid.Dimension), grid.Origin.begin());
}
} // namespace

std::vector<TiffSeries> OmeSeries(const fs::path & file, const std::string & xml, std::size_t pageCount)
{
  Element root = Parse(xml);
  const std::string uuid = root["UUID"];
  if (const auto links = root.All("BinaryOnly"); !links.empty())
  {
    const fs::path master = Beside(file, fs::path((*links[0])["MetadataFile"]).filename());
    if (!fs::is_regular_file(master))
    {
      Refuse("the file of its OME metadata, ", master.filename().string(), ", is missing.");
    }
    root = Parse(ExtensionOf(master).rfind(".tif", 0) == 0 ? TiffFile(master, "r").Page().Description
                                                           : FirstBytes(master, fs::file_size(master)));
  }
  std::vector<TiffSeries> all;
  std::size_t nextPage = 0;
  for (const Element * image : root.All("Image"))
  {
    for (const Element * pixels : image->All("Pixels"))
    {
      TiffSeries & series = all.emplace_back();
      series.Format = "OME-TIFF";
      series.Name = (*image)["Name"];
      const auto channels = pixels->All("Channel");
      const std::int64_t samples =
        channels.empty() ? 1 : std::max<std::int64_t>(channels[0]->Integer("SamplesPerPixel", 1), 1);
      series.SetShape((*pixels)["DimensionOrder"],
                      DivideUp(pixels->Integer("SizeC", 1), samples),
                      pixels->Integer("SizeZ", 1),
                      pixels->Integer("SizeT", 1));
      series.Grid.Largest.Size[0] = pixels->Integer("SizeX", 0);
      series.Grid.Largest.Size[1] = pixels->Integer("SizeY", 0);
      pixels->All("TiffData").empty() ? series.TakePages(nextPage, false)
                                      : PlacePlanes(series, *pixels, uuid, file, pageCount);
      nextPage += series.Planes.size();
      Calibrate(series.Grid, *pixels, root, *image);
    }
  }
  if (all.empty())
  {
    Refuse("its OME metadata describes no image.");
  }
  return all;
}

std::string OmeDescription(const ImageInfo & image, unsigned int samples)
{
  if (SizeOf(image.Pixel.Type) == 8 && !IsReal(image.Pixel.Type))
  {
    Refuse("its format does not take integers of 64 bits. Use .tif, or change the type with Type=.");
  }
  const Extent & size = image.Largest.Size;
  const unsigned int channels = image.Pixel.Components / samples;
  // A TIFF text is ASCII, so the micro sign is escaped.
  const char * const unit = image.Unit == LengthUnit::Unknown      ? "pixel"
                            : image.Unit == LengthUnit::Micrometre ? "&#181;m"
                                                                   : "mm";
  const char * const schema = "http://www.openmicroscopy.org/Schemas/OME/2016-06";
  std::string xml =
    Text(R"(<?xml version="1.0" encoding="UTF-8"?><OME xmlns=")",
         schema,
         R"(" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation=")",
         schema,
         ' ',
         schema,
         R"(/ome.xsd" Creator="itkcl"><Image ID="Image:0"><Pixels ID="Pixels:0" DimensionOrder="XYCZT")");
  const auto add = [&](const std::string & name, const auto & value) { xml += Text(' ', name, "=\"", value, '"'); };
  add("Type", UserName(image.Pixel.Type));
  add("SizeC", image.Pixel.Components);
  add("Interleaved", samples > 1 ? "true" : "false");
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    add(Text("Size", "XYZT"[axis]), size[axis]);
    if (axis < image.Dimension && (axis == 3 || image.Unit != LengthUnit::Unknown || image.Spacing[axis] != 1))
    {
      const std::string name = axis < 3 ? Text("PhysicalSize", "XYZ"[axis]) : "TimeIncrement";
      add(name, NumbersText({ image.Spacing[axis] }));
      add(name + "Unit", axis < 3 ? unit : "s");
    }
  }
  xml += '>';
  for (unsigned int channel = 0; channel < channels; ++channel)
  {
    xml += Text(R"(<Channel ID="Channel:0:)", channel, R"(" SamplesPerPixel=")", samples, R"("/>)");
  }
  return xml + Text(R"(<TiffData IFD="0" PlaneCount=")",
                    channels * size[2] * size[3],
                    R"("/></Pixels><AnnotationRef ID="Annotation:0"/></Image><StructuredAnnotations>)",
                    R"(<MapAnnotation ID="Annotation:0" Namespace="itk.org/geometry"><Value><M K="origin">)",
                    NumbersText({ image.Origin.begin(), image.Origin.begin() + image.Dimension }),
                    R"(</M><M K="direction">)",
                    DirectionText(image),
                    "</M></Value></MapAnnotation></StructuredAnnotations></OME>");
}
} // namespace itkcl
