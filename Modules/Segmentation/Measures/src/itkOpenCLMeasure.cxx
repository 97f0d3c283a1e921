#include "itkOpenCLMeasure.h"

#include "itkOpenCLMeasureNodes.h"
#include "itkOpenCLMeasureTable.h"
#include "itkOpenCLResidency.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"

#include <ostream>

namespace itk
{
using namespace ocl::detail;

namespace
{
constexpr const char * LabelsRole = "the label image";
constexpr const char * ImageRole = "the intensity image";
constexpr const char * ReferenceRole = "the reference";

void RequireMeasurable(const ImageInfo & info, const char * role, bool hasChannels)
{
  if (info.Pixel.IsComplex() || (info.Pixel.Components != 1 && !hasChannels))
  {
    throw OpenCLUnsupportedError(
      Text("Measuring takes scalar pixels, but ", role, " has ", info.Pixel.Components, " components per pixel."));
  }
}

ImageInfo CheckedInfo(const OpenCLMeasuredImage & image, const char * role, bool hasChannels)
{
  if (image.Image == nullptr)
  {
    throw OpenCLArgumentError(Text("Cannot measure: ", role, " is null."));
  }
  image.Image->UpdateOutputInformation();
  const ImageInfo info = image.Access->Info(*image.Image);
  if (info.Dimension > Axes)
  {
    throw OpenCLUnsupportedError(
      Text("Measuring takes at most ", Axes, " dimensions, but ", role, " has ", info.Dimension, "."));
  }
  RequireMeasurable(info, role, hasChannels);
  return info;
}

/** The intensity image, or else the reference. `own` is the labels'. */
void AddToSubject(MeasureSubject & subject, const ImageInfo & own, const ImageInfo & info, bool isImage)
{
  const char * role = isImage ? ImageRole : ReferenceRole;
  RequireMeasurable(info, role, isImage);
  RequireSameGrid(Text("Cannot measure: ", role), info, LabelsRole, own);
  ImageInfo & grid = subject.Grid;
  const ImageInfo series = info.InUnit(grid.Unit);
  grid = series.HasTime && !grid.HasTime ? series : grid.Unit == LengthUnit::Unknown ? grid.InUnit(series.Unit) : grid;
  subject.Channels = isImage ? info.Pixel.Components : subject.Channels;
}

void RequireWholeLabelsOf(Evaluator & evaluator, MeasuredNodes & nodes)
{
  RequireWholeLabels(evaluator, nodes.Labels, LabelsRole);
  if (nodes.Reference)
  {
    RequireWholeLabels(evaluator, nodes.Reference, ReferenceRole);
  }
}

/** Pulls the images of one call, and holds them on the device. */
class Measuring
{
public:
  explicit Measuring(const OpenCLMeasureOptions & options)
    : m_Context(options.Context ? options.Context : OpenCLContext::GetDefault())
  {
  }

  NodePointer Pull(const OpenCLMeasuredImage & image)
  {
    if (image.Image == nullptr)
    {
      return nullptr;
    }
    if (const ImageInfo info = image.Access->Info(*image.Image); info.Largest.IsEmpty())
    {
      return Node::Own(info, {});
    }
    image.Image->SetRequestedRegionToLargestPossibleRegion();
    image.Image->PropagateRequestedRegion();
    return Residency::Pull(*image.Image, *image.Access, *m_Context, m_Leases);
  }

  const OpenCLContext::Pointer & Context() const { return m_Context; }

private:
  OpenCLContext::Pointer m_Context;
  Leases m_Leases;
};
} // namespace

OpenCLTable ocl::detail::MeasureNodes(Evaluator & evaluator,
                                      const NodePointer & labels,
                                      const NodePointer & image,
                                      const NodePointer & reference,
                                      const std::vector<std::string> & columns)
{
  RequireMeasurable(labels->Info(), LabelsRole, false);
  MeasureSubject subject{ labels->Info(), 0, reference != nullptr };
  if (image)
  {
    AddToSubject(subject, labels->Info(), image->Info(), true);
  }
  if (reference)
  {
    AddToSubject(subject, labels->Info(), reference->Info(), false);
  }
  const std::vector<MeasureColumn> chosen = ChooseColumns(subject, columns);
  MeasuredNodes nodes{ labels, image, reference };
  RequireWholeLabelsOf(evaluator, nodes);
  return MeasureTable(evaluator, nodes, subject, chosen);
}

inline namespace ocl_v1
{
OpenCLTable OpenCLMeasure(const OpenCLMeasuredImage & labels, const OpenCLMeasureOptions & options)
{
  const ImageInfo own = CheckedInfo(labels, LabelsRole, false);
  MeasureSubject subject{ own, 0, options.Reference.Image != nullptr };
  for (const OpenCLMeasuredImage * other : { &options.Image, &options.Reference })
  {
    if (other->Image != nullptr)
    {
      const bool isImage = other == &options.Image;
      AddToSubject(subject, own, CheckedInfo(*other, isImage ? ImageRole : ReferenceRole, isImage), isImage);
    }
  }
  if (options.Tolerance && !(*options.Tolerance >= 0))
  {
    throw OpenCLArgumentError(
      Text("The tolerance ", *options.Tolerance, " is not valid. It is a distance of 0 or more."));
  }
  const std::vector<MeasureColumn> columns = ChooseColumns(subject, options.Columns);
  Measuring measuring(options);
  MeasuredNodes nodes{ measuring.Pull(labels), measuring.Pull(options.Image), measuring.Pull(options.Reference) };
  Evaluator evaluator(measuring.Context(), options.Monitor, "Measure");
  RequireWholeLabelsOf(evaluator, nodes);
  return WithFittingGroups([&] { return MeasureTable(evaluator, nodes, subject, columns, options.Tolerance); });
}

OpenCLTable OpenCLTouchingPairs(const OpenCLMeasuredImage & labels, const OpenCLMeasureOptions & options)
{
  RequireRightAngles("The area between labels", CheckedInfo(labels, LabelsRole, false));
  Measuring measuring(options);
  NodePointer node = measuring.Pull(labels);
  Evaluator evaluator(measuring.Context(), options.Monitor, "Measure");
  RequireWholeLabels(evaluator, node, LabelsRole);
  return WithFittingGroups([&] { return ContactTable(evaluator, node); });
}

const OpenCLTable::Column & OpenCLTable::Find(const std::string & name) const
{
  std::vector<std::string> names;
  for (const Column & column : Columns)
  {
    if (names.emplace_back(column.Name) == name)
    {
      return column;
    }
  }
  throw OpenCLArgumentError(Text("The table has no column \"", name, "\". ", Suggestion(name, names)));
}

void OpenCLTable::WriteCsv(std::ostream & stream) const
{
  std::vector<std::string> cells(Columns.size());
  std::transform(Columns.begin(), Columns.end(), cells.begin(), [](const Column & column) { return column.Name; });
  // Millimetres go without saying.
  const bool namesUnit = Unit == LengthUnit::Micrometre;
  stream << Join(cells, ",") << (namesUnit ? ",unit\n" : "\n");
  for (std::size_t row = 0; row < Rows; ++row)
  {
    std::transform(
      Columns.begin(), Columns.end(), cells.begin(), [row](const Column & column) { return column[row].ToString(); });
    stream << Join(cells, ",") << (namesUnit ? ",um\n" : "\n");
  }
}
} // namespace ocl_v1
} // namespace itk
