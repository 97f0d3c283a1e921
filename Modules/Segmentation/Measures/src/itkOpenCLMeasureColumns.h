#ifndef itkOpenCLMeasureColumns_h
#define itkOpenCLMeasureColumns_h

#include "itkOpenCLLabelDistances.h"
#include "itkOpenCLLabelShapes.h"

namespace itk::ocl::detail
{
/** All that is found of one label. Where it has no pixels, its measures have no count. */
struct MeasuredRow
{
  /** One for each channel, or one without an image. The first has the position sums. */
  std::vector<LabelMeasure> Channels;
  std::vector<double> Medians;
  LabelShape Shape;
  double Feret = LabelShape::Unknown;
  double Dice = 0;
  LabelScores Scores;
};

/** A column of the table, other than the label. */
struct MeasureColumn
{
  /** The work that it takes. */
  enum Need : std::uint8_t
  {
    Counts,
    Places,
    Intensities,
    Medians,
    Shapes,
    Ferets,
    Dice,
    Hausdorff,
    SurfaceDistances
  };

  std::string Name;
  Need Needs;
  std::function<double(const MeasuredRow &)> Value;
  bool IsInteger = false;
};

/** What is measured. */
struct MeasureSubject
{
  /** The axes that shapes have. A series of single slices has two. */
  unsigned int ShapeAxes() const { return Grid.HasTime && Grid.Largest.Size[2] == 1 ? 2 : Grid.SpaceAxes(); }

  /** The physical volume of a pixel. */
  double Voxel() const;

  ImageInfo Grid;
  /** 0 without an image. */
  unsigned int Channels = 0;
  bool HasReference = false;
};

/** The columns with these names, as OpenCLMeasureOptions has them. Throws for one that the subject cannot have. */
std::vector<MeasureColumn> ChooseColumns(const MeasureSubject & subject, std::vector<std::string> names);
} // namespace itk::ocl::detail

#endif
