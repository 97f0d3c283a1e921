#include "itkOpenCLMeasurements.h"

#include "itkOpenCLLabelDistances.h"
#include "itkOpenCLParts.h"
#include "itkOpenCLResidency.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"
#include "vnl/algo/vnl_determinant.h"

#include <cmath>
#include <list>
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

std::vector<LabelMeasure> MeasureAll(Evaluator & evaluator,
                                     NodePointer & labels,
                                     const NodePointer & image,
                                     bool hasPositions)
{
  LabelMeasures measures;
  measures.HasPositionSums = hasPositions;
  measures.Add(evaluator, labels, image, labels->Info().Largest, 0.3);
  return measures.Take();
}

struct Row
{
  Scalar Label;

  /** Null if only the reference has the label. */
  const LabelMeasure * Measure;
  double Dice = 0;
  double Hausdorff = HUGE_VAL;
};

/** Fills in the rows from this one on, which are those of the labels of either image. */
void Compare(Evaluator & evaluator, Nodes images, const std::vector<LabelMeasure> & references, Row * row)
{
  const NodePointer agreement = Agreement(images[0], images[1]);
  const std::vector<LabelMeasure> agreements = MeasureAll(evaluator, images[0], agreement, false);
  std::vector<LabelPair> pairs;
  std::vector<Row *> paired;

  ForEachLabel(agreements,
               references,
               [&](const LabelMeasure * own, const LabelMeasure * other)
               {
                 if ((own != nullptr ? own : other)->Label == 0)
                 {
                   return;
                 }
                 if (own != nullptr && other != nullptr)
                 {
                   row->Dice = 2 * own->Sum() / static_cast<double>(own->Count + other->Count);
                   pairs.push_back({ own, other });
                   paired.push_back(row);
                 }
                 ++row;
               });
  const std::vector<double> distances = HausdorffDistances(evaluator, images, pairs);
  for (std::size_t i = 0; i < paired.size(); ++i)
  {
    paired[i]->Hausdorff = distances[i];
  }
}

ScalarType LabelTypeOf(const std::vector<Row> & rows)
{
  const auto [least, most] =
    std::minmax_element(rows.begin(), rows.end(), [](const Row & a, const Row & b) { return a.Label < b.Label; });
  if (rows.empty() || most->Label.FitsIn(ScalarType::Int64))
  {
    return ScalarType::Int64;
  }
  if (least->Label < 0)
  {
    throw OpenCLError(Text("Cannot measure: no 64-bit type holds both the labels ",
                           least->Label.ToString(),
                           " and ",
                           most->Label.ToString(),
                           "."));
  }
  return ScalarType::UInt64;
}

double CentroidOf(const LabelMeasure & measure, const ImageInfo & info, unsigned int row)
{
  double offset = 0;
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    const double index = static_cast<double>(measure.Bounds.Index[axis]) +
                         static_cast<double>(measure.PositionSums[axis]) / static_cast<double>(measure.Count);
    offset += info.Direction[row][axis] * info.Spacing[axis] * index;
  }
  return info.Origin[row] + offset;
}

Measurements Tabulate(const std::vector<Row> & rows, const ImageInfo & info, bool hasImage, bool hasReference)
{
  Measurements table;
  table.Unit = info.Unit;
  const auto add = [&](const std::string & name, ScalarType type, const std::function<Scalar(const Row &)> & value)
  {
    auto & values = table.Columns.emplace_back(Measurements::Column{ name, type, {} }).Values;
    values.reserve(rows.size());
    for (const Row & row : rows)
    {
      values.push_back(value(row).CastTo(type));
    }
  };
  const auto addMeasure =
    [&](const std::string & name, const Scalar & absent, const std::function<Scalar(const LabelMeasure &)> & value)
  { add(name, absent.Type(), [&](const Row & row) { return row.Measure != nullptr ? value(*row.Measure) : absent; }); };
  const auto addAxes = [&](const std::string & name, const Scalar & absent, const auto & value)
  {
    for (unsigned int axis = 0; axis < info.Dimension; ++axis)
    {
      addMeasure(name + "xyzt"[axis], absent, [&](const LabelMeasure & measure) { return value(measure, axis); });
    }
  };
  const std::int64_t zero = 0;
  const double unknown = std::nan("");
  const auto & axes = info.Direction;
  double voxel =
    info.Shear() > 1e-4 ? std::abs(vnl_determinant(axes[0].data(), axes[1].data(), axes[2].data(), axes[3].data())) : 1;

  std::for_each_n(info.Spacing.begin(), info.SpaceAxes(), [&](double spacing) { voxel *= spacing; });

  add("label", LabelTypeOf(rows), &Row::Label);
  addMeasure("voxels", zero, &LabelMeasure::Count);
  addMeasure("volume", 0.0, [&](const LabelMeasure & m) { return static_cast<double>(m.Count) * voxel; });
  addAxes("centroid_", unknown, [&](const LabelMeasure & m, unsigned int axis) { return CentroidOf(m, info, axis); });
  addAxes("bbox_start_", zero, [](const LabelMeasure & m, unsigned int axis) { return m.Bounds.Index[axis]; });
  addAxes("bbox_size_", zero, [](const LabelMeasure & m, unsigned int axis) { return m.Bounds.Size[axis]; });
  if (hasImage)
  {
    // The extremes of nothing but NaN are the wrong way round.
    addMeasure("mean", unknown, &LabelMeasure::Mean);
    addMeasure("sigma", unknown, [](const LabelMeasure & m) { return std::sqrt(m.Variance()); });
    addMeasure(
      "minimum", unknown, [&](const LabelMeasure & m) { return m.Minimum <= m.Maximum ? m.Minimum : unknown; });
    addMeasure(
      "maximum", unknown, [&](const LabelMeasure & m) { return m.Minimum <= m.Maximum ? m.Maximum : unknown; });
  }
  if (hasReference)
  {
    add("dice", ScalarType::Double, &Row::Dice);
    add("hausdorff", ScalarType::Double, &Row::Hausdorff);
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
    return Tabulate({}, info, image != nullptr, reference != nullptr);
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
  std::vector<Row> rows;
  std::list<std::vector<LabelMeasure>> measures;
  const Box times = info.HasTime ? info.Largest : Box();
  for (std::int64_t time = times.Index[3]; time < times.End(3); ++time)
  {
    const auto at = [&](const Input & input)
    { return info.HasTime && input.Pixels ? TimePointOf(input.Pixels, time) : input.Pixels; };
    Nodes pair{ at(own), at(other) };
    auto & found = measures.emplace_back(MeasureAll(evaluator, pair[0], at(intensities), true));
    const auto references =
      reference != nullptr ? MeasureAll(evaluator, pair[1], nullptr, false) : std::vector<LabelMeasure>();
    const std::size_t earlier = rows.size();
    ForEachLabel(found,
                 references,
                 [&](const LabelMeasure * first, const LabelMeasure * second)
                 {
                   if (const Scalar & label = (first != nullptr ? first : second)->Label; label != 0)
                   {
                     rows.push_back({ label, first });
                   }
                 });
    if (reference != nullptr)
    {
      Compare(evaluator, pair, references, rows.data() + earlier);
    }
    for (LabelMeasure & measure : found)
    {
      measure.Bounds.Index[3] += time;
    }
  }
  return Tabulate(rows, info, image != nullptr, reference != nullptr);
}

void Measurements::WriteCsv(std::ostream & stream) const
{
  std::vector<std::string> cells(Columns.size());
  std::transform(Columns.begin(), Columns.end(), cells.begin(), [](const Column & column) { return column.Name; });
  // Millimetres go without saying.
  const bool namesUnit = Unit == LengthUnit::Micrometre;
  stream << Join(cells, ",") << (namesUnit ? ",unit\n" : "\n");
  for (std::size_t row = 0; !Columns.empty() && row < Columns.front().Values.size(); ++row)
  {
    std::transform(Columns.begin(),
                   Columns.end(),
                   cells.begin(),
                   [row](const Column & column) { return column.Values[row].ToString(); });
    stream << Join(cells, ",") << (namesUnit ? ",um\n" : "\n");
  }
}
} // namespace itk::ocl::detail
