#include "itkOpenCLMeasureColumns.h"

#include "itkOpenCLChunkedReductions.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <set>

namespace itk::ocl::detail
{
namespace
{
using Row = const MeasuredRow &;
using Columns = std::vector<MeasureColumn>;

/** In the table's order. */
class ColumnList
{
public:
  explicit ColumnList(const MeasureSubject & subject)
    : m_Subject(subject)
  {
    this->AddPlaces();
    this->AddIntensity("mean", [](const LabelMeasure & own) { return own.Mean(); });
    this->AddIntensity("sigma", [](const LabelMeasure & own) { return std::sqrt(own.Variance()); });
    // The extremes of nothing but NaN are the wrong way round.
    this->AddIntensity("minimum",
                       [](const LabelMeasure & own) { return own.Minimum <= own.Maximum ? own.Minimum : NAN; });
    this->AddIntensity("maximum",
                       [](const LabelMeasure & own) { return own.Minimum <= own.Maximum ? own.Maximum : NAN; });
    All.push_back({ "dice", MeasureColumn::Dice, [](Row row) { return row.Dice; } });
    All.push_back({ "hausdorff", MeasureColumn::Hausdorff, [](Row row) { return row.Scores.Hausdorff; } });
    for (const auto & [name, member] : { std::pair("hd95", &LabelScores::Hausdorff95),
                                         std::pair("mean_surface_distance", &LabelScores::MeanDistance),
                                         std::pair("surface_dice", &LabelScores::SurfaceDice) })
    {
      All.push_back(
        { name, MeasureColumn::SurfaceDistances, [member = member](Row row) { return row.Scores.*member; } });
    }
    this->ForChannels(
      [&](const std::string & suffix, unsigned int channel) {
        All.push_back(
          { "median" + suffix, MeasureColumn::Medians, [channel](Row row) { return row.Medians[channel]; } });
      });
    this->AddIntensity("sum", [](const LabelMeasure & own) { return own.Sum(); });
    this->AddShapes();
  }

  Columns All;

private:
  template <typename TAdd>
  void ForChannels(const TAdd & add) const
  {
    for (unsigned int channel = 0; channel < std::max(m_Subject.Channels, 1U); ++channel)
    {
      add(m_Subject.Channels > 1 ? Text('_', channel) : "", channel);
    }
  }

  void AddIntensity(const std::string & name, double (*value)(const LabelMeasure &))
  {
    this->ForChannels(
      [&](const std::string & suffix, unsigned int channel)
      {
        All.push_back({ name + suffix, MeasureColumn::Intensities, [=](Row row) {
                         return row.Channels[channel].Count > 0 ? value(row.Channels[channel]) : NAN;
                       } });
      });
  }

  void AddPlaces()
  {
    const ImageInfo & grid = m_Subject.Grid;
    const auto add = [&](const std::string & name, bool isInteger, double ofNothing, const auto & value)
    {
      const auto cell = [=](Row row)
      { return row.Channels[0].Count > 0 ? static_cast<double>(value(row.Channels[0])) : ofNothing; };
      All.push_back({ name, MeasureColumn::Places, cell, isInteger });
    };
    add("voxels", true, 0, [](const LabelMeasure & own) { return own.Count; });
    add("volume",
        false,
        0,
        [voxel = m_Subject.Voxel()](const LabelMeasure & own) { return static_cast<double>(own.Count) * voxel; });
    All[0].Needs = All[1].Needs = MeasureColumn::Counts;
    for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
    {
      const auto centroid = [grid, axis](const LabelMeasure & own)
      {
        double sum = 0;
        for (unsigned int i = 0; i < grid.Dimension; ++i)
        {
          const double index = static_cast<double>(own.Bounds.Index[i]) +
                               static_cast<double>(own.PositionSums[i]) / static_cast<double>(own.Count);
          sum += grid.Direction[axis][i] * grid.Spacing[i] * index;
        }
        return sum + grid.Origin[axis];
      };
      add(Text("centroid_", "xyzt"[axis]), false, NAN, centroid);
    }
    for (const auto & [stem, member] : { std::pair("bbox_start_", &Box::Index), std::pair("bbox_size_", &Box::Size) })
    {
      for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
      {
        add(Text(stem, "xyzt"[axis]),
            true,
            0,
            [member = member, axis](const LabelMeasure & own) { return (own.Bounds.*member)[axis]; });
      }
    }
  }

  void AddShapes()
  {
    const auto add = [&](const std::string & name, double LabelShape::*member)
    {
      All.push_back(
        { name, MeasureColumn::Shapes, [member](Row row) { return row.Shape.*member; }, member == &LabelShape::Euler });
    };
    const unsigned int axes = std::min(m_Subject.ShapeAxes(), 3U);
    add("surface", &LabelShape::Surface);
    add("sphericity", &LabelShape::Sphericity);
    for (unsigned int i = 0; i < axes; ++i)
    {
      All.push_back(
        { Text("principal_moment_", i + 1), MeasureColumn::Shapes, [i](Row row) { return row.Shape.Moments[i]; } });
    }
    for (unsigned int i = 0; i < axes; ++i)
    {
      All.push_back({ Text("principal_length_", i + 1), MeasureColumn::Shapes, [i, axes](Row row) {
                       return 2 * std::sqrt((axes + 2) * row.Shape.Moments[i]);
                     } });
    }
    for (unsigned int i = 0; i < axes; ++i)
    {
      for (unsigned int j = 0; j < std::min(m_Subject.Grid.Dimension, 3U); ++j)
      {
        All.push_back({ Text("principal_axis_", i + 1, '_', "xyz"[j]), MeasureColumn::Shapes, [i, j](Row row) {
                         return row.Shape.Directions[i][j];
                       } });
      }
    }
    add("elongation", &LabelShape::Elongation);
    add("flatness", &LabelShape::Flatness);
    All.push_back({ "feret", MeasureColumn::Ferets, [](Row row) { return row.Feret; } });
    add("euler", &LabelShape::Euler);
    const auto isOnBorder = [image = m_Subject.Grid.Largest, count = m_Subject.Grid.SpaceAxes()](Row row)
    {
      const Box & box = row.Channels[0].Bounds;
      bool isOn = false;
      for (unsigned int axis = 0; axis < count; ++axis)
      {
        isOn =
          isOn || (image.Size[axis] > 1 && (box.Index[axis] == image.Index[axis] || box.End(axis) == image.End(axis)));
      }
      return isOn && row.Channels[0].Count > 0 ? 1.0 : 0.0;
    };
    All.push_back({ "on_border", MeasureColumn::Places, isOnBorder, true });
  }

  const MeasureSubject & m_Subject;
};

/** What the subject lacks for a column; null if nothing. */
const char * Lack(const MeasureSubject & subject, MeasureColumn::Need need)
{
  if ((need == MeasureColumn::Intensities || need == MeasureColumn::Medians) && subject.Channels == 0)
  {
    return "an image of intensities";
  }
  if (need >= MeasureColumn::Dice && !subject.HasReference)
  {
    return "a reference to compare with";
  }
  if (need == MeasureColumn::Shapes && subject.ShapeAxes() != 2 && subject.ShapeAxes() != 3)
  {
    return "two or three axes of space";
  }
  const bool hasDistances = need >= MeasureColumn::Ferets && need != MeasureColumn::Dice;
  if (hasDistances && ChunkedReductions::Current() != nullptr)
  {
    return "the whole image in one place, so it cannot be found chunk by chunk";
  }
  const bool hasLengths = need >= MeasureColumn::Shapes && need != MeasureColumn::Dice;
  return hasLengths && subject.Grid.Shear() > 1e-4 ? "axes at right angles, but the grid is sheared. Resample it first"
                                                   : nullptr;
}

/** The columns of a name, or else those that it is the stem of. */
Columns Named(const Columns & all, const std::string & name)
{
  Columns found;
  std::copy_if(all.begin(),
               all.end(),
               std::back_inserter(found),
               [&](const MeasureColumn & column) { return column.Name == name; });
  const bool isStem = found.empty();
  for (const MeasureColumn & column : all)
  {
    // mean_surface_distance is no channel's mean.
    if (isStem && column.Name.rfind(name + '_', 0) == 0 && column.Needs != MeasureColumn::SurfaceDistances)
    {
      found.push_back(column);
    }
  }
  if (found.empty())
  {
    std::vector<std::string> known(all.size());
    std::transform(all.begin(), all.end(), known.begin(), [](const MeasureColumn & column) { return column.Name; });
    throw OpenCLArgumentError(Text("There is no measure \"", name, "\". ", Suggestion(name, known)));
  }
  return found;
}
} // namespace

double MeasureSubject::Voxel() const
{
  double voxel = Grid.Shear() > 1e-4 ? std::abs(Determinant(Grid.Direction)) : 1;
  std::for_each_n(Grid.Spacing.begin(), Grid.SpaceAxes(), [&](double spacing) { voxel *= spacing; });
  return voxel;
}

std::vector<MeasureColumn> ChooseColumns(const MeasureSubject & subject, std::vector<std::string> names)
{
  names.resize(std::max<std::size_t>(names.size(), 1), "default");
  const Columns all = ColumnList(subject).All;
  Columns chosen;
  std::set<std::string> seen;
  for (const std::string & given : names)
  {
    const std::string name = Lowercase(Join(Words(given), " "));
    const bool isMany = name == "all" || name == "default";
    if (isMany && subject.HasReference)
    {
      RequireRightAngles("The Hausdorff distance", subject.Grid);
    }
    for (const MeasureColumn & column : isMany ? all : name == "label" ? Columns() : Named(all, name))
    {
      const char * lack = Lack(subject, column.Needs);
      if (lack != nullptr && !isMany)
      {
        throw OpenCLArgumentError(Text("The measure ", name, " needs ", lack, "."));
      }
      const bool isCostly = column.Needs == MeasureColumn::Medians || column.Needs == MeasureColumn::Ferets;
      if (lack == nullptr && !(isCostly && name == "default") && seen.insert(column.Name).second)
      {
        chosen.push_back(column);
      }
    }
  }
  return chosen;
}
} // namespace itk::ocl::detail
