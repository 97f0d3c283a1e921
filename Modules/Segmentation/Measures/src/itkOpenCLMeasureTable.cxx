#include "itkOpenCLMeasureTable.h"

#include "itkOpenCLLabelContacts.h"
#include "itkOpenCLLabelTable.h"
#include "itkOpenCLParts.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <cstring>
#include <numeric>

namespace itk::ocl::detail
{
namespace
{
MeasureList MeasureAll(Evaluator & evaluator, NodePointer & labels, const NodePointer & image, bool hasPositions)
{
  LabelMeasures measures;
  measures.HasPositionSums = hasPositions;
  measures.Add(evaluator, labels, image, labels->Info().Largest, 0.3);
  return measures.TakeList();
}

/** Measures that have nothing but their counts. */
MeasureList CountAll(Evaluator & evaluator, NodePointer & labels)
{
  Reducer pixels(evaluator, labels);
  const auto table = std::make_shared<LabelTable>(LabelTable::Of(pixels));
  labels = pixels.Image();
  return { table->Size(),
           [table](std::size_t slot)
           {
             LabelMeasure measure;
             measure.Label = table->Label(slot);
             measure.Count = table->Count(slot);
             return measure;
           } };
}

/** A label of either image, beside the reference. */
struct Comparison
{
  Scalar Label;
  /** Its place among the measures; no value if only the reference has it. */
  std::optional<std::size_t> Place;
  double Dice = 0;
  LabelScores Scores{};
};

std::vector<Comparison> Compare(Evaluator & evaluator, Nodes images, bool hasDistances, std::optional<double> tolerance)
{
  const MeasureList references = MeasureAll(evaluator, images[1], nullptr, false);
  const MeasureList agreements = MeasureAll(evaluator, images[0], Agreement(images[0], images[1]), false);
  std::vector<Comparison> rows;
  std::vector<std::vector<std::uint64_t>> keys(2);
  std::vector<std::size_t> paired;
  std::size_t seen = 0;
  ForEachLabel(agreements,
               references,
               [&](const LabelMeasure * own, const LabelMeasure * other)
               {
                 const Scalar & label = (own != nullptr ? own : other)->Label;
                 const std::optional<std::size_t> place = own != nullptr ? std::optional(seen++) : std::nullopt;
                 if (label == 0)
                 {
                   return;
                 }
                 rows.push_back({ label, place });
                 if (own != nullptr && other != nullptr)
                 {
                   rows.back().Dice = 2 * own->Sum() / static_cast<double>(own->Count + other->Count);
                   keys[0].push_back(own->Key);
                   keys[1].push_back(other->Key);
                   paired.push_back(rows.size() - 1);
                 }
               });
  const auto scores = hasDistances ? ScoreLabels(evaluator, images, keys, tolerance) : std::vector<LabelScores>();
  for (std::size_t i = 0; i < scores.size(); ++i)
  {
    rows[paired[i]].Scores = scores[i];
  }
  return rows;
}

std::size_t PlaceOfBackground(const MeasureList & measures)
{
  std::size_t place = 0;
  while (place < measures.Size && measures.At(place).Label < 0)
  {
    ++place;
  }
  return place < measures.Size && measures.At(place).Label == 0 ? place : measures.Size;
}

NodePointer ChannelOf(const NodePointer & image, unsigned int channel)
{
  const PixelFormat & pixel = image->Info().Pixel;
  return pixel.Components == 1
           ? image
           : ApplyFormula("Measure", { image }, pixel.Type, { "", {}, Text("out[0] = a[", channel, "];") }, 1);
}

/** The rows of one time point. */
class Section
{
public:
  Section(Evaluator & evaluator,
          MeasuredNodes & nodes,
          const std::vector<MeasureColumn> & columns,
          double tolerance,
          std::int64_t time)
    : m_Time(time)
  {
    const auto needs = [&](MeasureColumn::Need need)
    {
      return std::any_of(
        columns.begin(), columns.end(), [&](const MeasureColumn & column) { return column.Needs == need; });
    };
    const bool onlyCounts =
      std::all_of(columns.begin(),
                  columns.end(),
                  [](const MeasureColumn & column) { return column.Needs == MeasureColumn::Counts; });
    const bool hasImage = needs(MeasureColumn::Intensities) || needs(MeasureColumn::Medians);
    for (unsigned int channel = 0; channel < (hasImage ? nodes.Image->Info().Pixel.Components : 1); ++channel)
    {
      const NodePointer image = hasImage ? ChannelOf(nodes.Image, channel) : nullptr;
      m_Channels.push_back(onlyCounts ? CountAll(evaluator, nodes.Labels)
                                      : MeasureAll(evaluator, nodes.Labels, image, channel == 0));
      if (needs(MeasureColumn::Medians))
      {
        m_Medians.push_back(LabelMedians(evaluator, image, nodes.Labels, m_Channels.back()));
      }
    }
    const MeasureList & measures = m_Channels.front();
    m_Background = PlaceOfBackground(measures);
    if (needs(MeasureColumn::Shapes))
    {
      m_Shapes = SumShapes(evaluator, nodes.Labels, measures.Size);
    }
    if (needs(MeasureColumn::Ferets))
    {
      std::vector<std::uint64_t> keys(this->Rows());
      for (std::size_t row = 0; row < keys.size(); ++row)
      {
        keys[row] = measures.At(*this->RowAt(row).Place).Key;
      }
      m_Ferets = FeretDiameters(evaluator, nodes.Labels, keys);
    }
    if (nodes.Reference)
    {
      const bool hasSurfaces = needs(MeasureColumn::SurfaceDistances);
      m_Comparisons = Compare(evaluator,
                              { nodes.Labels, nodes.Reference },
                              hasSurfaces || needs(MeasureColumn::Hausdorff),
                              hasSurfaces ? std::optional(tolerance) : std::nullopt);
    }
  }

  std::size_t Rows() const
  {
    const std::size_t labels = m_Channels.front().Size;
    return m_Comparisons ? m_Comparisons->size() : labels - (m_Background < labels ? 1 : 0);
  }

  /** Fills `row`, and gives its label. */
  Scalar Read(std::size_t number, const MeasureSubject & subject, MeasuredRow & row) const
  {
    const Comparison found = this->RowAt(number);
    row.Channels.resize(m_Channels.size());
    row.Medians.resize(m_Medians.size());
    for (std::size_t channel = 0; channel < m_Channels.size(); ++channel)
    {
      row.Channels[channel] = found.Place ? m_Channels[channel].At(*found.Place) : LabelMeasure();
    }
    for (std::size_t channel = 0; channel < m_Medians.size(); ++channel)
    {
      row.Medians[channel] = found.Place ? m_Medians[channel][*found.Place] : LabelShape::Unknown;
    }
    LabelMeasure & own = row.Channels.front();
    row.Shape = found.Place && m_Shapes.Size > 0
                  ? LabelShape(m_Shapes[*found.Place], own, subject.Grid, subject.ShapeAxes())
                  : LabelShape();
    row.Feret = found.Place && !m_Ferets.empty() ? m_Ferets[*found.Place - (*found.Place > m_Background ? 1 : 0)]
                                                 : LabelShape::Unknown;
    row.Dice = found.Dice;
    row.Scores = found.Scores;
    own.Bounds.Index[3] += m_Time;
    return found.Place ? own.Label : found.Label;
  }

private:
  Comparison RowAt(std::size_t row) const
  {
    return m_Comparisons ? (*m_Comparisons)[row] : Comparison{ {}, row + (row >= m_Background ? 1 : 0) };
  }

  std::int64_t m_Time;
  std::vector<MeasureList> m_Channels;
  /** The place of the label 0; past the end if no pixel has it. */
  std::size_t m_Background = 0;
  std::vector<std::vector<double>> m_Medians;
  HostArray<ShapeSums> m_Shapes;
  /** Without the label 0. */
  std::vector<double> m_Ferets;
  std::optional<std::vector<Comparison>> m_Comparisons;
};

/** The type for labels that include these. */
ScalarType LabelTypeOf(const std::vector<Scalar> & labels)
{
  const auto [least, most] = std::minmax_element(labels.begin(), labels.end());
  if (labels.empty() || most->FitsIn(ScalarType::Int64))
  {
    return ScalarType::Int64;
  }
  if (*least < 0)
  {
    throw OpenCLError(
      Text("Cannot measure: no 64-bit type holds both the labels ", least->ToString(), " and ", most->ToString(), "."));
  }
  return ScalarType::UInt64;
}

/** Gives memory to a table that has its rows and columns, and writes its cells. */
class Cells
{
public:
  Cells(const Queue & queue, OpenCLTable & table)
    : m_Table(table)
    , m_Cells(queue, table.Columns.size() * table.Rows)
  {
    for (std::size_t column = 0; column < table.Columns.size(); ++column)
    {
      table.Columns[column].Values = { m_Cells.Data, m_Cells.begin() + column * table.Rows };
    }
  }

  void PutLabel(std::size_t row, std::size_t column, const Scalar & label) const
  {
    m_Cells[column * m_Table.Rows + row] =
      label < 0 ? static_cast<std::uint64_t>(label.As<std::int64_t>()) : label.As<std::uint64_t>();
  }

  void Put(std::size_t row, std::size_t column, double value) const
  {
    std::uint64_t & cell = m_Cells[column * m_Table.Rows + row];
    if (m_Table.Columns[column].Type == ScalarType::Double)
    {
      std::memcpy(&cell, &value, sizeof(cell));
    }
    else
    {
      cell = static_cast<std::int64_t>(value);
    }
  }

private:
  const OpenCLTable & m_Table;
  HostArray<std::uint64_t> m_Cells;
};

/** The time points of a grid that has pixels; one if it has no time. */
std::vector<std::int64_t> TimesOf(const ImageInfo & grid)
{
  std::vector<std::int64_t> times(grid.Largest.IsEmpty() ? 0 : grid.HasTime ? grid.Largest.Size[3] : 1);
  std::iota(times.begin(), times.end(), grid.HasTime ? grid.Largest.Index[3] : 0);
  return times;
}
} // namespace

void RequireWholeLabels(Evaluator & evaluator, NodePointer & labels, const std::string & role)
{
  const ScalarType type = labels->Info().Pixel.Type;
  if (!IsReal(type) || labels->Info().Largest.IsEmpty())
  {
    return;
  }
  Reducer pixels(evaluator, labels);
  pixels.Share = 0.05;
  const Summary range = Summary::Extremes(pixels);
  labels = pixels.Image();
  const auto reject = [&](const std::string & value)
  {
    throw OpenCLError(
      Text("Cannot measure: ", role, " has the value ", value, ", but labels are whole numbers of 64 bits."));
  };
  // Only NaN becomes infinite, if the extremes are in range.
  Reducer others(evaluator, ApplyFormula("Measure", { labels }, type, { "a == trunc(a) ? 0 : a == a ? a : INFINITY" }));
  others.Share = 0.05;
  const Summary odd = Summary::Extremes(others);
  for (const Scalar & value : { odd.Minimum(), odd.Maximum() })
  {
    if (value != 0)
    {
      reject(std::isinf(value.As<double>()) ? "nan" : value.ToString());
    }
  }
  for (const Scalar & value : { range.Minimum(), range.Maximum() })
  {
    if (!value.FitsIn(ScalarType::Int64) && !value.FitsIn(ScalarType::UInt64))
    {
      reject(value.ToString());
    }
  }
}

OpenCLTable MeasureTable(Evaluator & evaluator,
                         MeasuredNodes & nodes,
                         const MeasureSubject & subject,
                         const std::vector<MeasureColumn> & columns,
                         std::optional<double> tolerance)
{
  const ImageInfo & grid = subject.Grid;
  double coarsest = grid.Spacing[0];
  for (unsigned int axis = 1; axis < grid.SpaceAxes(); ++axis)
  {
    coarsest = std::max(coarsest, grid.Largest.Size[axis] > 1 ? grid.Spacing[axis] : 0);
  }
  OpenCLTable table;
  std::vector<Section> sections;
  std::vector<Scalar> ends;
  for (const std::int64_t time : TimesOf(grid))
  {
    const auto at = [&](const NodePointer & node) { return node ? TimePointOf(node, time) : node; };
    MeasuredNodes point =
      grid.HasTime ? MeasuredNodes{ at(nodes.Labels), at(nodes.Image), at(nodes.Reference) } : MeasuredNodes();
    const Section & section =
      sections.emplace_back(evaluator, grid.HasTime ? point : nodes, columns, tolerance.value_or(coarsest), time);
    if (MeasuredRow row; section.Rows() > 0)
    {
      ends.insert(ends.end(), { section.Read(0, subject, row), section.Read(section.Rows() - 1, subject, row) });
    }
    table.Rows += section.Rows();
  }
  table.Unit = grid.Unit;
  table.Columns.push_back({ "label", LabelTypeOf(ends), {} });
  for (const MeasureColumn & column : columns)
  {
    table.Columns.push_back({ column.Name, column.IsInteger ? ScalarType::Int64 : ScalarType::Double, {} });
  }
  const Cells cells(evaluator.MainQueue(), table);
  std::size_t before = 0;
  for (const Section & section : sections)
  {
    InRanges(section.Rows(),
             [&](std::size_t first, std::size_t end)
             {
               // A few rows at a time, so that each column's cells are written together.
               std::vector<MeasuredRow> rows(std::min<std::size_t>(end - first, 64));
               for (; first < end; first += rows.size())
               {
                 rows.resize(std::min(rows.size(), end - first));
                 for (std::size_t i = 0; i < rows.size(); ++i)
                 {
                   cells.PutLabel(before + first + i, 0, section.Read(first + i, subject, rows[i]));
                 }
                 for (std::size_t column = 0; column < columns.size(); ++column)
                 {
                   for (std::size_t i = 0; i < rows.size(); ++i)
                   {
                     cells.Put(before + first + i, column + 1, columns[column].Value(rows[i]));
                   }
                 }
               }
             });
    before += section.Rows();
  }
  return table;
}

OpenCLTable ContactTable(Evaluator & evaluator, const NodePointer & labels)
{
  const ImageInfo & grid = labels->Info();
  const MeasureSubject subject{ grid };
  std::vector<std::pair<std::int64_t, std::vector<LabelContact>>> sections;
  std::vector<Scalar> ends;
  OpenCLTable table;
  for (const std::int64_t time : TimesOf(grid))
  {
    const auto & contacts =
      sections.emplace_back(time, LabelContacts(evaluator, grid.HasTime ? TimePointOf(labels, time) : labels)).second;
    if (!contacts.empty())
    {
      const auto isLower = [](const LabelContact & a, const LabelContact & b) { return a.Labels[1] < b.Labels[1]; };
      ends.insert(
        ends.end(),
        { contacts.front().Labels[0], std::max_element(contacts.begin(), contacts.end(), isLower)->Labels[1] });
    }
    table.Rows += contacts.size();
  }
  table.Unit = grid.Unit;
  const ScalarType type = LabelTypeOf(ends);
  table.Columns = { { "label", type, {} },
                    { "neighbor", type, {} },
                    { "faces", ScalarType::Int64, {} },
                    { "area", ScalarType::Double, {} } };
  if (grid.HasTime)
  {
    table.Columns.push_back({ "index_t", ScalarType::Int64, {} });
  }
  const Cells cells(evaluator.MainQueue(), table);
  const double voxel =
    std::accumulate(grid.Spacing.begin(), grid.Spacing.begin() + subject.ShapeAxes(), 1.0, std::multiplies<>());
  std::size_t row = 0;
  for (const auto & [time, contacts] : sections)
  {
    for (const auto & [pair, faces] : contacts)
    {
      double area = 0;
      for (unsigned int axis = 0; axis < Axes; ++axis)
      {
        area += static_cast<double>(faces[axis]) * voxel / grid.Spacing[axis];
      }
      cells.PutLabel(row, 0, pair[0]);
      cells.PutLabel(row, 1, pair[1]);
      cells.Put(row, 2, std::accumulate(faces.begin(), faces.end(), 0.0));
      cells.Put(row, 3, area);
      if (grid.HasTime)
      {
        cells.Put(row, 4, static_cast<double>(time));
      }
      ++row;
    }
  }
  return table;
}
} // namespace itk::ocl::detail
