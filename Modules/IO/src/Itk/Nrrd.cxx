// ITK reads the grid and the pixel type. The units, the time axis and the place of the pixels are found beside it.

#include "RawPixels.h"
#include "TextHeader.h"
#include "itkNrrdImageIO.h"

#include <iomanip>
#include <regex>

namespace itkcl
{
namespace
{
/** The fields of a header, by their names in lower case and without spaces. */
class NrrdFields
{
public:
  explicit NrrdFields(std::vector<std::string> & lines)
  {
    for (std::string & line : lines)
    {
      // key:=value is a user's own, whatever the key.
      if (const std::size_t at = line.find(':'); at != std::string::npos && line[0] != '#' && line[at + 1] != '=')
      {
        m_Lines[Lowercase(Join(Words(line.substr(0, at)), ""))] = &line;
        line = Trimmed(line.substr(0, at)) + ": " + Trimmed(line.substr(at + 1));
      }
    }
  }

  std::string operator[](const std::string & name) const
  {
    return m_Lines.count(name) > 0 ? Trimmed(m_Lines.at(name)->substr(m_Lines.at(name)->find(':') + 1)) : "";
  }

  /** Each value, which may be in quotes or brackets. */
  std::vector<std::string> List(const std::string & name) const
  {
    static const std::regex value(R"re("([^"]*)"|(\([^)]*\)|\S+))re");
    const std::string text = (*this)[name];
    std::vector<std::string> values;
    for (std::sregex_iterator match(text.begin(), text.end(), value); match != std::sregex_iterator(); ++match)
    {
      values.push_back(match->str(1) + match->str(2));
    }
    return values;
  }

  std::int64_t Integer(const std::string & name) const
  {
    return Scalar::Parse((*this)[name]).value_or(0).CastTo(ScalarType::Int64).As<std::int64_t>();
  }

  std::string & Line(const std::string & name) { return *m_Lines.at(name); }

private:
  std::map<std::string, std::string *> m_Lines;
};

bool IsDomain(const std::string & kind)
{
  return kind == "domain" || kind == "space" || kind == "time" || kind == "???" || kind == "none";
}

/** Converts each axis from its own unit to that of the first. */
void SetUnits(ImageInfo & image, const std::vector<std::string> & units, bool areOfSpace)
{
  const LengthUnit unit = units.empty() ? LengthUnit::Unknown : UnitNamed(units[0]).first;
  image.Unit = unit == LengthUnit::Unknown ? image.Unit : unit;
  std::array<double, Axes> factors{ 1, 1, 1, 1 };
  for (unsigned int i = 0; i < std::min<std::size_t>(image.Dimension, units.size()); ++i)
  {
    const auto [own, factor] = UnitNamed(units[i]);
    factors[i] = i == image.SpaceAxes() ? SecondsIn(units[i]) : factor * Ratio(own, image.Unit);
    image.Origin[i] *= factors[i];
  }
  for (unsigned int axis = 0; factors != ImageInfo().Spacing && axis < image.Dimension; ++axis)
  {
    double squares = 0;
    for (unsigned int row = 0; row < Axes; ++row)
    {
      squares += std::pow(image.Direction[row][axis] *= factors[areOfSpace ? row : axis], 2);
    }
    image.Spacing[axis] *= std::sqrt(squares);
    for (auto & row : image.Direction)
    {
      row[axis] /= std::sqrt(squares);
    }
  }
}

FileLayout LayoutOf(const fs::path & file,
                    const std::string & name,
                    const TextHeader & text,
                    const NrrdFields & fields,
                    const ImageInfo & image)
{
  FileLayout layout{ name.empty() ? file : Beside(file, name),
                     Lowercase(fields["encoding"]) != "raw",
                     name.empty() ? text.End : 0 };
  layout.CheckLength(image, image.Pixel);
  std::ifstream stream(layout.File, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(layout.Start));
  for (std::int64_t line = 0; stream && line < fields.Integer("lineskip"); ++line)
  {
    layout.Start += stream.ignore(std::numeric_limits<std::streamsize>::max(), '\n').gcount();
  }
  // -1 says that the pixels are the file's end.
  const std::int64_t skipped = fields.Integer("byteskip");
  layout.Offset = std::max<std::int64_t>(skipped, 0);
  layout.Start = skipped < 0 ? fs::file_size(layout.File) - image.Pixel.Bytes(image.Largest) : layout.Start;
  return layout;
}
} // namespace

DecoderPointer OpenNrrd(const fs::path & file)
{
  TextHeader text(file, [](const std::string & line) { return line.empty(); });
  // After a list of files, an empty line would be one more.
  const auto isData = [](const std::string & line) { return std::regex_search(line, std::regex("^data ?file:[^=]")); };
  if (text.Lines.back().empty() && std::any_of(text.Lines.begin(), text.Lines.end(), isData))
  {
    text.Lines.pop_back();
    text.End = fs::file_size(file);
  }
  NrrdFields fields(text.Lines);
  const std::string encoding = Lowercase(fields["encoding"]);
  if (encoding == "bzip2" || encoding == "bz2" || encoding == "zstd")
  {
    Refuse("its encoding, ", encoding, ", is not supported. Save it raw or with gzip.");
  }

  // ITK 5.2 turns only RAS into its own space rightly, so it is told that the file is in LPS.
  const std::string space = Lowercase(fields["space"]);
  const bool isSpaceTime = std::regex_match(space, std::regex(".*time|(ras|las|lps)t"));
  const bool turnsX = space.rfind('r', 0) == 0;
  const bool turnsY = turnsX || space.rfind("left-anterior", 0) == 0 || space.rfind("las", 0) == 0;
  if (turnsY)
  {
    fields.Line("space") = isSpaceTime ? "space: LPST" : "space: LPS";
  }
  std::vector<std::string> kinds = Words(Lowercase(fields["kinds"]));
  const std::vector<std::string> directions = fields.List("spacedirections");
  if (kinds.empty() && std::count(directions.begin(), directions.end(), "none") > 0)
  {
    std::transform(directions.begin(),
                   directions.end(),
                   std::back_inserter(kinds),
                   [](const std::string & axis) { return axis == "none" ? "list" : "domain"; });
    fields.Line("spacedirections") += "\nkinds: " + Join(kinds, " ");
  }
  const bool isTimeLast = !kinds.empty() && kinds.back() == "time";
  // ITK wants a direction for each axis of the domain, so it is told of a list.
  const bool isTimeApart = isTimeLast && directions.size() == kinds.size() && directions.back() == "none";
  if (isTimeApart)
  {
    kinds.back() = "list";
    fields.Line("kinds") = "kinds: " + Join(kinds, " ");
  }
  const auto range = std::find_if_not(kinds.begin(), kinds.end(), IsDomain);
  const bool isPlanar = range != kinds.end() && range != kinds.begin();
  const std::string name = fields["datafile"];
  const bool isArray =
    !NamesSeveralFiles(name) && (!isPlanar || range + 1 == kinds.end()) &&
    Lowercase(fields["kinds"]).find("masked") == std::string::npos &&
    (encoding == "raw" || ((encoding == "gzip" || encoding == "gz") && fields.Integer("byteskip") >= 0));
  if (!name.empty())
  {
    if (!NamesSeveralFiles(name) && !fs::exists(Beside(file, name)))
    {
      Refuse("the file of its pixels, ", name, ", is missing.");
    }
    const bool isList = name.rfind("LIST", 0) == 0;
    const auto line = text.Lines.begin() + (&fields.Line("datafile") - text.Lines.data());
    *line = "data file: " + (isList ? name
                                    : text.NameInCopy(isArray && Beside(file, name) != file.parent_path() / name
                                                        ? Beside(file, name).string()
                                                        : name));
    std::transform(line + 1,
                   isList ? text.Lines.end() : line + 1,
                   line + 1,
                   [&](const std::string & entry) { return entry.empty() ? entry : text.NameInCopy(entry); });
  }

  const auto io = itk::NrrdImageIO::New();
  FileHeader header = ReadHeader(*io, text.CleanFile(!isArray || fields.Integer("lineskip") > 0), "NRRD");
  ImageInfo & image = header.Image;
  for (unsigned int row = 0; row < std::min(image.Dimension, 2U); ++row)
  {
    (row == 0 ? turnsX : turnsY) ? ReverseSpace(image, row) : void();
  }
  if (isTimeApart)
  {
    if (!isArray)
    {
      Refuse("a time axis outside its space is supported only for raw or gzip pixels in one file.");
    }
    const std::vector<std::string> steps = fields.List("spacings");
    const std::vector<std::string> units = fields.List("units");
    const double step = steps.empty() ? 1 : Scalar::Parse(steps.back()).value_or(1).As<double>();
    image.Dimension = Axes;
    image.Largest.Size[3] = std::exchange(image.Pixel.Components, 1);
    image.Spacing[3] = std::isnormal(step) ? step * SecondsIn(units.empty() ? "" : units.back()) : 1;
  }
  image.HasTime = image.Dimension == Axes && (isSpaceTime || isTimeLast);
  std::vector<std::string> units = fields.List(directions.empty() ? "units" : "spaceunits");
  if (directions.empty() && range != kinds.end() && units.size() == kinds.size())
  {
    units.erase(units.begin() + (range - kinds.begin()));
  }
  SetUnits(image, units, !directions.empty());
  if (!isArray)
  {
    return OpenThroughCopy(header, io, std::move(text));
  }

  PixelEncoding pixels{ image.Pixel.Type,
                        (Lowercase(fields["endian"]) == "big") != IsBigEndian(),
                        isPlanar && !isTimeApart };
  // Only this field says that a vector's components are along the axes of the file's space.
  if (NumbersIn(std::regex_replace(fields["measurementframe"], std::regex("[(,)]"), " ")) ==
        std::vector<double>{ 1, 0, 0, 0, 1, 0, 0, 0, 1 } &&
      image.Pixel.Components == 3 && IsReal(image.Pixel.Type) && range->find("vector") != std::string::npos)
  {
    pixels.IsNegated = { turnsX, turnsY };
  }
  return OpenRawPixels(header, LayoutOf(file, name, text, fields, image), pixels);
}
} // namespace itkcl
