#include "PointTable.h"

#include "Itk/TextHeader.h"
#include "itkOpenCLText.h"

#include <cstring>
#include <numeric>
#include <optional>

namespace itkcl
{
namespace
{
struct CsvCell
{
  std::size_t Start;
  std::size_t End;
  std::string Value;
};
using CsvRow = std::vector<CsvCell>;

/** The row that starts at `at`, which is moved to the next one. */
CsvRow NextRow(const std::string & text, std::size_t & at, char separator)
{
  CsvRow row{ { at, at, {} } };
  bool isQuoted = false;
  for (; at < text.size() && (isQuoted || (text[at] != '\n' && text[at] != '\r')); ++at)
  {
    CsvCell & cell = row.back();
    if (text[at] == separator && !isQuoted)
    {
      row.push_back({ at + 1, at + 1, {} });
      continue;
    }
    // A quote inside a cell that does not start with one is text, such as an inch sign.
    if (text[at] == '"' && text[text.find_first_not_of(' ', cell.Start)] == '"')
    {
      isQuoted = !isQuoted;
    }
    else
    {
      cell.Value += text[at];
    }
    cell.End = at + 1;
  }
  if (isQuoted)
  {
    throw std::runtime_error("a quotation is not closed.");
  }
  at += text.compare(at, 2, "\r\n") == 0 ? 2 : 1;
  for (CsvCell & cell : row)
  {
    cell.Value = Trimmed(cell.Value);
  }
  return row;
}

std::optional<double> CoordinateIn(std::string value, char separator)
{
  std::replace(value.begin(), value.end(), separator == ';' ? ',' : '.', '.');
  const auto number = Scalar::Parse(value);
  return number && std::isfinite(number->As<double>()) ? std::optional(number->As<double>()) : std::nullopt;
}

/** The column of each axis; empty unless the row names them all. */
std::vector<std::size_t> NamedColumns(const CsvRow & row, unsigned int dimension)
{
  for (const char * prefix : { "", "centroid_" })
  {
    std::vector<std::size_t> columns;
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      const auto isIt = [&](const CsvCell & cell) { return Lowercase(cell.Value) == Text(prefix, "xyzt"[axis]); };
      if (const auto count = std::count_if(row.begin(), row.end(), isIt); count > 1)
      {
        throw std::runtime_error(Text("it has ", count, " columns named ", prefix, "xyzt"[axis], "."));
      }
      else if (count == 1)
      {
        columns.push_back(std::find_if(row.begin(), row.end(), isIt) - row.begin());
      }
    }
    if (columns.size() == dimension)
    {
      return columns;
    }
  }
  return {};
}
} // namespace

PointTable::PointTable(const std::string & path, unsigned int dimension)
{
  try
  {
    std::ifstream stream(path, std::ios::binary);
    if (!stream || fs::is_directory(path))
    {
      throw std::runtime_error(stream ? "it is a folder." : Text(std::strerror(errno), "."));
    }
    m_Text.assign(std::istreambuf_iterator<char>(stream), {});
    if (m_Text.find('\0') != std::string::npos)
    {
      throw std::runtime_error("it is not text in UTF-8. Save it as CSV in that encoding.");
    }
    this->Parse(dimension);
  }
  catch (const std::exception & error)
  {
    throw std::runtime_error(Text("Cannot read ", path, ": ", error.what()));
  }
}

void PointTable::Parse(unsigned int dimension)
{
  // Titles and comments may precede the heading.
  std::size_t at = m_Text.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0;
  std::size_t line = 1;
  std::size_t width = 0;
  std::vector<std::size_t> columns;
  char separator = ',';
  for (const std::size_t start = at; columns.empty(); ++line)
  {
    if (at >= m_Text.size() || line > 100)
    {
      throw std::runtime_error(Text("it has no heading with the columns ",
                                    dimension == 2   ? "x and y"
                                    : dimension == 3 ? "x, y and z"
                                                     : "x, y, z and t",
                                    ", and does not start with a row of just ",
                                    dimension,
                                    " numbers."));
    }
    const std::size_t first = at;
    for (const char * next = ";\t,"; *next != 0 && columns.empty(); ++next)
    {
      separator = *next;
      const CsvRow row = NextRow(m_Text, at = first, separator);
      width = row.size();
      columns = NamedColumns(row, dimension);
      const bool isFirst = m_Text.find_first_not_of(" \r\n", start) >= first;
      if (isFirst && width == dimension &&
          std::all_of(row.begin(),
                      row.end(),
                      [&](const CsvCell & cell) { return CoordinateIn(cell.Value, separator).has_value(); }))
      {
        columns.resize(dimension);
        std::iota(columns.begin(), columns.end(), 0);
        at = first;
        --line;
      }
    }
  }
  for (; at < m_Text.size(); ++line)
  {
    const CsvRow row = NextRow(m_Text, at, separator);
    const auto isEmpty = [](const CsvCell & cell) { return cell.Value.empty(); };
    if (std::all_of(row.begin(), row.end(), isEmpty))
    {
      continue;
    }
    if (row.size() > width && !std::all_of(row.begin() + static_cast<std::ptrdiff_t>(width), row.end(), isEmpty))
    {
      throw std::runtime_error(Text("row ", line, " has ", row.size(), " cells, but there are ", width, " columns."));
    }
    for (const std::size_t column : columns)
    {
      const std::string value = column < row.size() ? row[column].Value : "";
      const std::optional<double> number = CoordinateIn(value, separator);
      if (!number)
      {
        throw std::runtime_error(
          Text("\"", value, "\" in row ", line, ", column ", column + 1, ", is not a coordinate."));
      }
      m_HasDecimalComma = m_HasDecimalComma || value.find(',') != std::string::npos;
      m_Places.push_back({ row[column].Start, row[column].End, Coordinates.size() });
      Coordinates.push_back(*number);
    }
  }
  std::sort(m_Places.begin(), m_Places.end(), [](const Place & a, const Place & b) { return a.Start < b.Start; });
}

void PointTable::Write(const AtomicFile & output) const
{
  std::string text;
  std::size_t done = 0;
  for (const Place & place : m_Places)
  {
    std::string number = Scalar(Coordinates[place.Coordinate]).ToString();
    std::replace(number.begin(), number.end(), '.', m_HasDecimalComma ? ',' : '.');
    text.append(m_Text, done, place.Start - done).append(number);
    done = place.End;
  }
  if (!(std::ofstream(output.Path(), std::ios::binary) << text << m_Text.substr(done) << std::flush))
  {
    throw std::runtime_error(Text("Cannot write ", output.Target(), ": ", std::strerror(errno), "."));
  }
}
} // namespace itkcl
