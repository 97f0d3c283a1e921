// The filters that put an image together from several.

#include "itkOpenCLGridGeometry.h"
#include "itkOpenCLGridValues.h"
#include "itkOpenCLPatch.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** The least type that holds the values of all inputs, or double if there is none. */
ScalarType TypeForAll(const std::vector<ImageInfo> & inputs)
{
  const auto holdsAll = [&](ScalarType wide)
  {
    return std::all_of(inputs.begin(),
                       inputs.end(),
                       [&](const ImageInfo & input)
                       {
                         const ScalarType type = input.Pixel.Type;
                         return IsReal(wide) ? FloatHolds(type)
                                             : !IsReal(type) && Scalar::Lowest(type).FitsIn(wide) &&
                                                 Scalar::Highest(type).FitsIn(wide);
                       });
  };
  return *std::find_if(std::begin(AllScalarTypes), std::end(AllScalarTypes) - 1, holdsAll);
}

void RequireSameComponents(const Operation & operation)
{
  const PixelFormat first = operation.Input().Pixel;
  for (std::size_t input = 1; input < operation.InputCount(); ++input)
  {
    const PixelFormat other = operation.Input(input).Pixel;
    if (other.Components != first.Components || other.IsComplex() != first.IsComplex())
    {
      const auto text = [](PixelFormat pixel)
      { return pixel.IsComplex() ? "complex pixels" : Text(pixel.Components, " components per pixel"); };
      operation.Reject(Text("the first image has ", text(first), ", but image ", input + 1, " has ", text(other), "."));
    }
  }
}

/** A block of the output, and what fills it. */
struct Piece
{
  Box Place;

  /** Without one, the constant. */
  std::optional<std::size_t> Input{};

  /** The input's pixel at the start of the place. */
  Extent Start{};

  /** The output's axes that the input's pass over. The place is one pixel thick along them. */
  Extent Skips{};
};

/** Draws pieces in order, each over those before it. An input has at most one. */
class Mosaic : public Operation
{
public:
  Mosaic(const Call & call, const ImageInfo & output, std::vector<Piece> pieces, Settings::Numbers constant)
    : Operation(call)
    , m_Pieces(std::move(pieces))
    , m_Constant(std::move(constant))
  {
    m_Output = output;
    CheckOutputSize(call, m_Output);
    RequireSameComponents(*this);
    m_Constant.resize(m_Output.Pixel.Components, m_Constant.empty() ? Scalar() : Scalar(m_Constant.front()));
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    const auto piece =
      std::find_if(m_Pieces.begin(), m_Pieces.end(), [&](const Piece & one) { return one.Input == input; });
    const Box part = piece != m_Pieces.end() ? piece->Place.Intersection(output) : Box();
    Box box{ this->Input(input).Largest.Index };
    for (unsigned int axis = 0, from = 0; axis < Axes && !part.IsEmpty(); ++axis)
    {
      if (piece->Skips[axis] == 0)
      {
        box.Index[from] = piece->Start[from] + part.Index[axis] - piece->Place.Index[axis];
        box.Size[from++] = part.Size[axis];
      }
    }
    return box;
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { m_Output.Pixel.Size() };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Extent pitches = PitchesOf(output);
    for (const Piece & piece : m_Pieces)
    {
      const Box part = piece.Place.Intersection(output.Region);
      if (part.IsEmpty())
      {
        continue;
      }
      ScalarType to = output.Pixel.Type;
      ScalarType from = piece.Input ? inputs[*piece.Input].Pixel.Type : to;
      if (from == to)
      {
        // Types of one size share a program.
        from = to = IntegerType(SizeOf(to), false);
      }
      OpenCLDefines defines;
      defines.SetType("INPUT", from).SetType("OUTPUT", to).Set("FILLS", piece.Input ? 0 : output.Pixel.Components);
      const OpenCLBuffer source =
        piece.Input ? OpenCLBuffer(inputs[*piece.Input]) : queue.Table(m_Constant, output.Pixel.Type);
      const Extent size = SizeInScalars(part, output.Pixel);
      const Extent start = part.OffsetIn(output.Region);
      const auto first =
        static_cast<cl_int>(std::inner_product(start.begin(), start.end(), pitches.begin(), std::int64_t{ 0 }));
      LaunchPatches(
        queue, { "PasteBlock", defines }, size, 16, { source, output, ToInt4(size), first, ToInt4(pitches) });
    }
  }

private:
  std::vector<Piece> m_Pieces;
  Settings::Numbers m_Constant;
};

OperationPointer MakePaste(const Call & call)
{
  const Settings & given = call.Parameters;
  const ImageInfo output = LikeInput(call);
  const bool hasImage = call.Inputs.size() > 1;
  if (hasImage == given.Has("Constant") || (!hasImage && !given.Has("SourceRegion")))
  {
    throw OpenCLArgumentError(call.Name + " needs either SourceImage, or Constant and SourceRegion.");
  }
  Piece source{ { given.PerAxis("DestinationIndex"), { 1, 1, 1, 1 } } };
  ImageInfo image = call.Inputs.back();
  if (image.Dimension > output.Dimension)
  {
    throw OpenCLArgumentError(
      Text(call.Name, ": SourceImage has ", image.Dimension, " axes, but the input has only ", output.Dimension, "."));
  }
  if (given.Has("DestinationSkipAxes"))
  {
    source.Skips = given.PerAxis("DestinationSkipAxes");
    const auto kept =
      output.Dimension - static_cast<unsigned int>(std::count(source.Skips.begin(), source.Skips.end(), 1));
    if (hasImage && kept != image.Dimension)
    {
      RejectValue(call, "DestinationSkipAxes", Text("it must leave the ", image.Dimension, " axes of SourceImage"));
    }
    image.Dimension = kept;
  }
  if (!hasImage)
  {
    // A constant has pixels everywhere.
    image.Largest = Box::Around(Extent{ 1LL << 52, 1LL << 52, 1LL << 52, 1LL << 52 });
  }
  const Box region = given.Has("SourceRegion") ? RegionOf(call, "SourceRegion", image, 0) : image.Largest;
  source.Input = hasImage ? std::optional<std::size_t>(1) : std::nullopt;
  source.Start = region.Index;
  for (unsigned int axis = 0, from = 0; axis < Axes; ++axis)
  {
    source.Place.Size[axis] = source.Skips[axis] != 0 ? 1 : region.Size[from++];
  }
  const Piece destination{ output.Largest, 0, output.Largest.Index };
  return std::make_shared<Mosaic>(
    call, output, std::vector{ destination, source }, hasImage ? Settings::Numbers() : PixelOf(call, "Constant"));
}

OperationPointer MakeJoinSeries(const Call & call)
{
  ImageInfo output = LikeInput(call);
  const unsigned int axis = output.Dimension++;
  if (axis == Axes)
  {
    throw OpenCLUnsupportedError(Text(
      call.Name,
      " adds an axis, but its input has the most that an image can have. Tile joins images along one that they have."));
  }
  if (!(call.Parameters.Real("Spacing") > 0))
  {
    RejectValue(call, "Spacing", "a length above 0");
  }
  std::vector<Piece> pieces;
  for (const ImageInfo & input : call.Inputs)
  {
    if (!input.Largest.Contains(call.Inputs[0].Largest))
    {
      throw OpenCLArgumentError(
        Text(call.Name, ": image ", pieces.size() + 1, " lacks part of the first one's region."));
    }
    Piece piece{ output.Largest, pieces.size(), output.Largest.Index };
    piece.Place.Index[axis] = static_cast<std::int64_t>(pieces.size());
    piece.Skips[axis] = 1;
    pieces.push_back(piece);
  }
  output.Largest.Size[axis] = static_cast<std::int64_t>(pieces.size());
  output.Spacing[axis] = call.Parameters.Real("Spacing");
  output.Origin[axis] = call.Parameters.Real("Origin");
  output.HasTime = output.Dimension == Axes && !call.FollowsItk;
  return std::make_shared<Mosaic>(call, output, pieces, Settings::Numbers());
}

/** The number of cells along each axis. */
Extent LayoutOf(const Call & call)
{
  const auto count = static_cast<double>(call.Inputs.size());
  const Settings::Numbers given = call.Parameters.Has("Layout") ? call.Parameters.List("Layout")
                                                                : Settings::Numbers{ std::ceil(std::sqrt(count)), 0 };
  const auto isZero = [](const Scalar & number) { return number == 0; };
  if (given.size() > Axes || std::any_of(given.begin(), given.end() - 1, isZero))
  {
    RejectValue(call, "Layout", Text("up to ", Axes, " counts, of which only the last may be 0"));
  }
  Extent layout{ 1, 1, 1, 1 };
  double cells = 1;
  for (std::size_t axis = 0; axis < given.size(); ++axis)
  {
    layout[axis] =
      isZero(given[axis]) ? static_cast<std::int64_t>(std::ceil(count / cells)) : given[axis].As<std::int64_t>();
    cells *= static_cast<double>(layout[axis]);
  }
  if (cells < count && !call.FollowsItk)
  {
    RejectValue(call, "Layout", Text("it has ", cells, " cells for ", count, " images"));
  }
  return layout;
}

OperationPointer MakeTile(const Call & call)
{
  const Extent layout = LayoutOf(call);
  ImageInfo output = LikeInput(call);
  const std::size_t named = call.Parameters.Has("Layout") ? call.Parameters.List("Layout").size() : 2;
  output.Dimension = std::max(output.Dimension, static_cast<unsigned int>(named));
  output.Origin = call.FollowsItk ? output.Origin : PointOfIndex(output, output.Largest.Index);
  output.Direction = (call.FollowsItk ? ImageInfo() : output).Direction;

  // Each row of cells is as wide as its widest image, and at least one pixel.
  std::array<std::vector<std::int64_t>, Axes> edges;
  std::transform(layout.begin(),
                 layout.end(),
                 edges.begin(),
                 [](std::int64_t count) { return std::vector<std::int64_t>(count + 1, 1); });
  std::vector<Piece> pieces;
  for (const ImageInfo & input : call.Inputs)
  {
    Piece piece{ input.Largest, pieces.size(), input.Largest.Index };
    auto number = static_cast<std::int64_t>(pieces.size());
    for (unsigned int axis = 0; axis < Axes; number /= layout[axis++])
    {
      piece.Place.Index[axis] = number % layout[axis];
    }
    if (number > 0)
    {
      break;
    }
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      std::int64_t & width = edges[axis][piece.Place.Index[axis] + 1];
      width = std::max(width, input.Largest.Size[axis]);
    }
    output.Dimension = std::max(output.Dimension, input.Dimension);
    pieces.push_back(piece);
  }
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    edges[axis].front() = 0;
    std::partial_sum(edges[axis].begin(), edges[axis].end(), edges[axis].begin());
    output.Largest.Index[axis] = 0;
    output.Largest.Size[axis] = edges[axis].back();
    for (Piece & piece : pieces)
    {
      piece.Place.Index[axis] = edges[axis][piece.Place.Index[axis]];
    }
  }
  CheckOutputSize(call, output);
  const auto add = [](std::int64_t sum, const Piece & piece) { return sum + piece.Place.Pixels(); };
  if (std::accumulate(pieces.begin(), pieces.end(), std::int64_t{ 0 }, add) < output.Largest.Pixels())
  {
    pieces.insert(pieces.begin(), Piece{ output.Largest });
  }
  return std::make_shared<Mosaic>(call, output, pieces, PixelOf(call, "DefaultPixelValue"));
}

class CheckerBoard : public Operation
{
public:
  explicit CheckerBoard(const Call & call)
    : Operation(call)
    , m_Pattern(call.Parameters.PerAxis("CheckerPattern", 1))
  {
    RequireSameComponents(*this);
  }

  /** Not cropped, so that the pipeline refuses a second input that lacks part of the region. */
  Box InputBox(std::size_t /*input*/, const Box & output) const override { return output; }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    return { TableEntries(output, m_Output.Pixel) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    std::vector<cl_uchar> odd;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const std::int64_t side = std::max<std::int64_t>(1, this->Input(1).Largest.Size[axis] / m_Pattern[axis]);
      for (std::int64_t index = output.Region.Index[axis]; index < output.Region.End(axis); ++index)
      {
        odd.insert(odd.end(), axis == 0 ? output.Pixel.Components : 1, index / side % 2 != 0 ? 1 : 0);
      }
    }
    const Extent size = SizeInScalars(output.Region, output.Pixel);
    LaunchPatches(queue,
                  { "CheckerBoard", this->TypeDefines() },
                  size,
                  16,
                  { inputs[0], inputs[1], output, queue.Table(odd), ToInt4(size) });
  }

private:
  Extent m_Pattern;
};
} // namespace

void DescribeMosaicOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name,
                       const std::string & summary,
                       std::vector<Parameter> list,
                       Description::Factory make) -> Description &
  {
    Description & filter = AddMover(catalogue,
                                    name,
                                    summary + " The output's type holds the values of all inputs.",
                                    std::move(list),
                                    std::move(make));
    filter.OutputType = TypeForAll;
    return filter.KeepingMask(Description::AllInputs);
  };
  const Parameter inputs =
    Parameter(
      "Inputs", Parameter::Image, "", "The images that follow the first. Repeat it for each, or in Python give a list.")
      .AsList();

  add("Paste",
      "Pastes an image, part of one, or a constant over the input, by index. What falls outside is left out.",
      { { "SourceImage", Parameter::Image, "", "The image to paste." },
        RegionParameter("SourceRegion", "The part to paste: its start indices, then its sizes. By default all."),
        Parameter("DestinationIndex", Parameter::Integer, "0", "Where its first pixel goes.")
          .PerAxis()
          .Within(-FarthestIndex, FarthestIndex),
        Parameter(
          "DestinationSkipAxes", Parameter::Flag, "", "The axes that a source with fewer lacks; by default the last.")
          .PerAxis(),
        Parameter("Constant", Parameter::OutputPixel, "", "In place of SourceImage: one value, or one per component.")
          .AsList() },
      MakePaste)
    .Example("SourceImage=@other DestinationIndex=2,3,1")
    .Example("Constant=7 SourceRegion=0,0,0,3,2,2 DestinationIndex=1,2,1")
    .InSimpleItkOrder("DestinationIndex DestinationSkipAxes")
    .NeedsSameGrid = false;
  add("JoinSeries",
      "Stacks images of one grid along a new last axis. A fourth axis is time.",
      { inputs,
        { "Origin", Parameter::Real, "0", "The first image's place on the new axis." },
        Parameter("Spacing", Parameter::Real, "1", "The step along the new axis.").Within(0, 1e100) },
      MakeJoinSeries)
    .Example("Inputs=@other Origin=5 Spacing=2")
    .SpanningTime();
  add("Tile",
      "Lays images of any sizes side by side in a grid of cells, x fastest, with the first one's geometry.",
      { inputs,
        Parameter("Layout",
                  Parameter::Integer,
                  "",
                  "The cells along x, y and so on. The last may be 0, for as many as are needed. By default they make "
                  "about a square.")
          .AsList()
          .Within(0, 1 << 20)
          .InSimpleItk("100"),
        Parameter(
          "DefaultPixelValue", Parameter::OutputPixel, "0", "What fills the gaps: one value, or one per component.")
          .AsList() },
      MakeTile)
    .Example("Inputs=@other Layout=1,3,1 DefaultPixelValue=7")
    .SpanningTime()
    .NeedsSameGrid = false;
  add("CheckerBoard",
      "Takes squares from two images by turns, which shows how well they are aligned.",
      { Parameter("Input2", Parameter::Image, "", "The second image.").Required(),
        Parameter("CheckerPattern",
                  Parameter::Integer,
                  "4",
                  "The squares along each axis. Their side is rounded down, to no less than a pixel.")
          .PerAxis()
          .Within(1, LongestLength) },
      MakeOperation<CheckerBoard>)
    .Example("Input2=@other CheckerPattern=3,2,1")
    .Corrects = [](const Call & call)
  {
    // ITK divides by a side of 0.
    const Extent pattern = call.Parameters.PerAxis("CheckerPattern", 1);
    return !std::equal(pattern.begin(), pattern.end(), call.Inputs.back().Largest.Size.begin(), std::less_equal<>());
  };
}
} // namespace itk::ocl::detail
