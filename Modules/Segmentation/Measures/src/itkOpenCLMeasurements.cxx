#include "itkOpenCLMeasurements.h"

#include "itkOpenCLLabelDistances.h"
#include "itkOpenCLParts.h"
#include "itkOpenCLResidency.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"
#include "vnl/algo/vnl_determinant.h"

#include <cmath>
#include <cstring>
#include <ostream>

namespace itk::ocl::detail
{
namespace
{
/** One of the images, with what errors call it. */
struct Input
{
  const char * Role;
  AnyImage * Image;
  NodePointer Pixels{};
};

void CheckInformation(const Input & input, const Input & labels)
{
  input.Image->UpdateOutputInformation();
  const ImageInfo info = input.Image->GetInfo();
  if (info.Pixel.Components != 1)
  {
    throw OpenCLUnsupportedError(Text(
      "Measuring takes scalar pixels, but ", input.Role, " has ", info.Pixel.Components, " components per pixel."));
  }
  RequireSameGrid(Text("Cannot measure: ", input.Role), info, labels.Role, labels.Image->GetInfo());
}

/** Real labels must be whole, and fit in 64 bits. This comes first, because an image of intensities that is given by
 * mistake has nearly as many values as pixels. */
void CheckWhole(Evaluator & evaluator, Input & labels)
{
  const ScalarType type = labels.Pixels->Info().Pixel.Type;
  if (!IsReal(type))
  {
    return;
  }
  Reducer pixels(evaluator, labels.Pixels);
  pixels.Share = 0.05;
  const Summary range = Summary::Extremes(pixels);
  labels.Pixels = pixels.Image();
  const auto reject = [&](const std::string & value)
  {
    throw OpenCLError(
      Text("Cannot measure: ", labels.Role, " has the value ", value, ", but labels are whole numbers of 64 bits."));
  };
  // Only NaN becomes infinite, if the extremes are in range.
  Reducer others(evaluator,
                 ApplyFormula("Measure", { labels.Pixels }, type, { "a == trunc(a) ? 0 : a == a ? a : INFINITY" }));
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

MeasureList MeasureAll(Evaluator & evaluator, NodePointer & labels, const NodePointer & image, bool hasPositions)
{
  LabelMeasures measures;
  measures.HasPositionSums = hasPositions;
  measures.Add(evaluator, labels, image, labels->Info().Largest, 0.3);
  return measures.TakeList();
}

/** A label of either image, beside the reference. */
struct Comparison
{
  Scalar Label;
  /** Its place among the measures; no value if only the reference has it. */
  std::optional<std::size_t> Place;
  double Dice = 0;
  double Hausdorff = HUGE_VAL;
};

/** The rows of one time point. */
struct Section
{
  std::size_t Rows() const
  {
    return Comparisons ? Comparisons->size() : Measures.Size - (Background < Measures.Size ? 1 : 0);
  }

  Comparison Row(std::size_t row) const
  {
    return Comparisons ? (*Comparisons)[row] : Comparison{ {}, row + (row >= Background ? 1 : 0) };
  }

  Scalar LabelOf(std::size_t number) const
  {
    const Comparison row = this->Row(number);
    return row.Place ? Measures.At(*row.Place).Label : row.Label;
  }

  std::int64_t Time;
  MeasureList Measures;
  /** The place of the label 0; past the end if no pixel has it. */
  std::size_t Background;
  std::optional<std::vector<Comparison>> Comparisons;
};

std::size_t PlaceOfBackground(const MeasureList & measures)
{
  std::size_t place = 0;
  while (place < measures.Size && measures.At(place).Label < 0)
  {
    ++place;
  }
  return place < measures.Size && measures.At(place).Label == 0 ? place : measures.Size;
}

std::vector<Comparison> Compare(Evaluator & evaluator, Nodes images)
{
  const MeasureList references = MeasureAll(evaluator, images[1], nullptr, false);
  const NodePointer agreement = Agreement(images[0], images[1]);
  const MeasureList agreements = MeasureAll(evaluator, images[0], agreement, false);
  std::vector<Comparison> rows;
  std::vector<LabelPair> pairs;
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
                   pairs.push_back({ *own, *other });
                   paired.push_back(rows.size() - 1);
                 }
               });
  const std::vector<double> distances = HausdorffDistances(evaluator, images, pairs);
  for (std::size_t i = 0; i < paired.size(); ++i)
  {
    rows[paired[i]].Hausdorff = distances[i];
  }
  return rows;
}

ScalarType LabelTypeOf(const std::vector<Section> & sections)
{
  Scalar least = 0;
  Scalar most = 0;
  for (const Section & section : sections)
  {
    if (section.Rows() > 0)
    {
      least = std::min(least, section.LabelOf(0));
      most = std::max(most, section.LabelOf(section.Rows() - 1));
    }
  }
  if (most.FitsIn(ScalarType::Int64))
  {
    return ScalarType::Int64;
  }
  if (least < 0)
  {
    throw OpenCLError(
      Text("Cannot measure: no 64-bit type holds both the labels ", least.ToString(), " and ", most.ToString(), "."));
  }
  return ScalarType::UInt64;
}

std::array<double, Axes> CentroidOf(const LabelMeasure & measure, const ImageInfo & info)
{
  std::array<double, Axes> point{};
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    const double index = static_cast<double>(measure.Bounds.Index[axis]) +
                         static_cast<double>(measure.PositionSums[axis]) / static_cast<double>(measure.Count);
    for (unsigned int row = 0; row < Axes; ++row)
    {
      point[row] += info.Direction[row][axis] * info.Spacing[axis] * index;
    }
  }
  std::transform(point.begin(), point.end(), info.Origin.begin(), point.begin(), std::plus<>());
  return point;
}

/** Calls `put` with each column's name, axis or -1, and value, for one row. A label without pixels has no count. */
template <typename TPut>
void ForEachCell(const LabelMeasure & measure,
                 const Comparison & row,
                 const ImageInfo & info,
                 double voxel,
                 bool hasImage,
                 bool hasReference,
                 const TPut & put)
{
  const double unknown = std::nan("");
  const bool isPresent = measure.Count > 0;
  put("label",
      -1,
      measure.Label < 0 ? static_cast<std::uint64_t>(measure.Label.As<std::int64_t>())
                        : measure.Label.As<std::uint64_t>());
  put("voxels", -1, measure.Count);
  put("volume", -1, static_cast<double>(measure.Count) * voxel);
  const auto axes = static_cast<int>(info.Dimension);
  const auto centroid = CentroidOf(measure, info);
  for (int axis = 0; axis < axes; ++axis)
  {
    put("centroid_", axis, isPresent ? centroid[axis] : unknown);
  }
  for (int axis = 0; axis < axes; ++axis)
  {
    put("bbox_start_", axis, isPresent ? measure.Bounds.Index[axis] : 0);
  }
  for (int axis = 0; axis < axes; ++axis)
  {
    put("bbox_size_", axis, isPresent ? measure.Bounds.Size[axis] : 0);
  }
  if (hasImage)
  {
    // The extremes of nothing but NaN are the wrong way round.
    const bool hasExtremes = measure.Minimum <= measure.Maximum;
    put("mean", -1, isPresent ? measure.Mean() : unknown);
    put("sigma", -1, isPresent ? std::sqrt(measure.Variance()) : unknown);
    put("minimum", -1, hasExtremes ? measure.Minimum : unknown);
    put("maximum", -1, hasExtremes ? measure.Maximum : unknown);
  }
  if (hasReference)
  {
    put("dice", -1, row.Dice);
    put("hausdorff", -1, row.Hausdorff);
  }
}

Measurements Tabulate(
  const Queue & queue, const std::vector<Section> & sections, const ImageInfo & info, bool hasImage, bool hasReference)
{
  const auto & axes = info.Direction;
  double voxel =
    info.Shear() > 1e-4 ? std::abs(vnl_determinant(axes[0].data(), axes[1].data(), axes[2].data(), axes[3].data())) : 1;
  std::for_each_n(info.Spacing.begin(), info.SpaceAxes(), [&](double spacing) { voxel *= spacing; });

  Measurements table;
  table.Unit = info.Unit;
  for (const Section & section : sections)
  {
    table.Rows += section.Rows();
  }
  ForEachCell({},
              {},
              info,
              voxel,
              hasImage,
              hasReference,
              [&](const std::string & name, int axis, auto value)
              {
                table.Columns.push_back({ axis < 0 ? name : name + "xyzt"[axis],
                                          std::is_integral_v<decltype(value)> ? ScalarType::Int64 : ScalarType::Double,
                                          {} });
              });
  table.Columns.front().Type = LabelTypeOf(sections);
  const std::shared_ptr<void> memory = queue.AllocateHost(table.Columns.size() * table.Rows * sizeof(double));
  auto * cells = static_cast<std::uint64_t *>(memory.get());
  for (std::size_t column = 0; column < table.Columns.size(); ++column)
  {
    table.Columns[column].Values = { memory, cells + column * table.Rows };
  }

  for (const Section & section : sections)
  {
    InRanges(section.Rows(),
             [&](std::size_t first, std::size_t end)
             {
               for (std::size_t number = first; number < end; ++number)
               {
                 const Comparison row = section.Row(number);
                 LabelMeasure measure = row.Place ? section.Measures.At(*row.Place) : LabelMeasure();
                 measure.Label = row.Place ? measure.Label : row.Label;
                 measure.Bounds.Index[3] += section.Time;
                 std::size_t cell = number;
                 ForEachCell(measure,
                             row,
                             info,
                             voxel,
                             hasImage,
                             hasReference,
                             [&](const char *, int, auto value)
                             {
                               static_assert(sizeof(value) == sizeof(*cells));
                               std::memcpy(cells + cell, &value, sizeof(value));
                               cell += table.Rows;
                             });
               }
             });
    cells += section.Rows();
  }
  return table;
}
} // namespace

Measurements Measurements::Of(const OpenCLContext::Pointer & context,
                              AnyImage & labels,
                              AnyImage * image,
                              AnyImage * reference,
                              const Evaluator::Monitor & monitor)
{
  Input own{ "the label image", &labels };
  Input intensities{ "the intensity image", image };
  Input other{ "the reference", reference };
  std::vector<Input *> inputs;
  for (Input * input : { &own, &intensities, &other })
  {
    if (input->Image != nullptr)
    {
      CheckInformation(*input, own);
      inputs.push_back(input);
    }
  }
  ImageInfo info = labels.GetInfo();
  for (const Input * input : inputs)
  {
    const ImageInfo series = input->Image->GetInfo().InUnit(info.Unit);
    info = series.HasTime && !info.HasTime    ? series
           : info.Unit == LengthUnit::Unknown ? info.InUnit(series.Unit)
                                              : info;
  }
  if (reference != nullptr)
  {
    RequireRightAngles("The Hausdorff distance", info);
  }
  if (info.Largest.IsEmpty())
  {
    return Tabulate(Queue(*context), {}, info, image != nullptr, reference != nullptr);
  }
  Leases leases;
  for (Input * input : inputs)
  {
    input->Image->SetRequestedRegionToLargestPossibleRegion();
    input->Image->PropagateRequestedRegion();
    input->Pixels = Residency::Pull(*input->Image, AccessTo<AnyImage>(), *context, leases);
  }

  Evaluator evaluator(context, monitor, "Measure");
  CheckWhole(evaluator, own);
  if (reference != nullptr)
  {
    CheckWhole(evaluator, other);
  }
  std::vector<Section> sections;
  const Box times = info.HasTime ? info.Largest : Box();
  for (std::int64_t time = times.Index[3]; time < times.End(3); ++time)
  {
    const auto at = [&](const Input & input)
    { return info.HasTime && input.Pixels ? TimePointOf(input.Pixels, time) : input.Pixels; };
    Nodes pair{ at(own), at(other) };
    const MeasureList measures = MeasureAll(evaluator, pair[0], at(intensities), true);
    sections.push_back({ time,
                         measures,
                         PlaceOfBackground(measures),
                         reference != nullptr ? std::optional(Compare(evaluator, pair)) : std::nullopt });
  }
  return Tabulate(evaluator.MainQueue(), sections, info, image != nullptr, reference != nullptr);
}

void Measurements::WriteCsv(std::ostream & stream) const
{
  std::vector<std::string> cells(Columns.size());
  std::transform(Columns.begin(), Columns.end(), cells.begin(), [](const Column & column) { return column.Name; });
  // Millimetres go without saying.
  const bool namesUnit = Unit == LengthUnit::Micrometre;
  stream << Join(cells, ",") << (namesUnit ? ",unit\n" : "\n");
  for (std::size_t row = 0; row < Rows; ++row)
  {
    std::transform(
      Columns.begin(),
      Columns.end(),
      cells.begin(),
      [row](const Column & column)
      { return Scalar::Load(column.Type, static_cast<const double *>(column.Values.get()) + row).ToString(); });
    stream << Join(cells, ",") << (namesUnit ? ",um\n" : "\n");
  }
}
} // namespace itk::ocl::detail
