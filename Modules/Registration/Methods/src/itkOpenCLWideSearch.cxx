#include "itkOpenCLWideSearch.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLFields.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLRegistrationImages.h"
#include "itkOpenCLSummary.h"
#include "vnl/vnl_quaternion.h"

namespace itk::ocl::detail
{
namespace
{
constexpr double Degree = Math::pi / 180;

/** The coarsest level whose pixels are no larger than this, or else the finest. */
const WholeImage & LevelFor(const std::vector<WholeImage> & pyramid, double pixel)
{
  return *std::find_if(pyramid.rbegin(),
                       pyramid.rend() - 1,
                       [&](const WholeImage & level) { return FinestSpacing(level.Info) <= 1.2 * pixel; });
}

/** With its middle at `centre`. */
ImageInfo Centred(ImageInfo grid, const Coordinates & centre)
{
  grid.Origin = {};
  const Coordinates middle = MiddleOf(grid);
  std::transform(centre.begin(), centre.end(), middle.begin(), grid.Origin.begin(), std::minus<>());
  return grid;
}

using Turn = vnl_quaternion<double>;

struct ScoredTurn
{
  Turn Rotation;
  double Score = 0;
};

double AngleBetween(const Turn & a, const Turn & b)
{
  return 2 * std::acos(std::min(1.0, std::abs(dot_product(a.as_ref(), b.as_ref()))));
}

/** The best ones, each at least 25 degrees from those before it. */
std::vector<ScoredTurn> BestApart(std::vector<ScoredTurn> turns, std::size_t count)
{
  std::stable_sort(turns.begin(), turns.end(), [](const auto & a, const auto & b) { return a.Score > b.Score; });
  std::vector<ScoredTurn> best;
  for (const ScoredTurn & turn : turns)
  {
    const auto isNear = [&](const ScoredTurn & other)
    { return AngleBetween(turn.Rotation, other.Rotation) < 25 * Degree; };
    if (best.size() < count && std::none_of(best.begin(), best.end(), isNear))
    {
      best.push_back(turn);
    }
  }
  return best;
}

/** 888 turns, from the quaternions of whole numbers on the faces of a cube. They include all quarter turns. */
std::vector<ScoredTurn> EvenTurns()
{
  constexpr int reach = 3;
  constexpr int side = 2 * reach + 1;
  std::vector<ScoredTurn> turns;
  // The second half are the same turns, negated.
  for (int i = 0; i < side * side * side * side / 2; ++i)
  {
    const auto digit = [&](int unit)
    {
      const int place = i / unit % side;
      return place - reach;
    };
    Turn turn(digit(1), digit(side), digit(side * side), digit(side * side * side));
    if (turn.inf_norm() == reach)
    {
      turn.normalize();
      turns.push_back({ turn });
    }
  }
  return turns;
}

/** Two cubes of binned values, and their mutual information in the ball that they hold. */
class BinnedCubes
{
public:
  static constexpr int Side = 48;
  static constexpr int Bins = 10;

  BinnedCubes(const std::vector<float> & fixed, const std::vector<float> & moving)
    : m_Moving(Binned(moving))
  {
    const std::vector<int> bins = Binned(fixed);
    for (int z = 1; z < Side; z += 3)
    {
      for (int y = 1; y < Side; y += 3)
      {
        for (int x = 1; x < Side; x += 3)
        {
          if (const Point arm(x - Middle, y - Middle, z - Middle); arm.magnitude() < Middle)
          {
            m_Points.emplace_back(arm, bins[x + Side * (y + Side * z)]);
          }
        }
      }
    }
  }

  double Score(const Turn & turn) const
  {
    const auto transposed = turn.rotation_matrix_transpose();
    std::array<std::array<int, Bins + 1>, Bins + 1> counts{};
    for (const auto & [arm, bin] : m_Points)
    {
      const Point at = arm * transposed + (Middle + 0.5);
      const int other =
        m_Moving[static_cast<int>(at[0]) + Side * (static_cast<int>(at[1]) + Side * static_cast<int>(at[2]))];
      ++counts[bin][other];
      ++counts[bin][Bins];
      ++counts[Bins][other];
    }
    const auto total = static_cast<double>(m_Points.size());
    double information = 0;
    for (int i = 0; i < Bins * Bins; ++i)
    {
      const double joint = counts[i / Bins][i % Bins];
      information +=
        joint > 0 ? joint / total * std::log(joint * total / counts[i / Bins][Bins] / counts[Bins][i % Bins]) : 0;
    }
    return information;
  }

  /** By a compass search. */
  ScoredTurn Refined(Turn turn) const
  {
    ScoredTurn best{ turn, this->Score(turn) };
    for (double angle = 16 * Degree; angle > 3 * Degree;)
    {
      turn = best.Rotation;
      for (int way = 0; way < 6; ++way)
      {
        Point axis(0.0);
        axis[way / 2] = way % 2 == 0 ? 1 : -1;
        const Turn next = Turn(axis, angle) * best.Rotation;
        const double score = this->Score(next);
        best = score > best.Score ? ScoredTurn{ next, score } : best;
      }
      angle /= best.Rotation == turn ? 2 : 1;
    }
    return best;
  }

private:
  using Point = vnl_vector_fixed<double, 3>;
  static constexpr double Middle = (Side - 1) / 2.0;

  static std::vector<int> Binned(const std::vector<float> & values)
  {
    const auto range = std::minmax_element(values.begin(), values.end());
    const double perValue = Bins / std::max<double>(*range.second - *range.first, 1e-6);
    std::vector<int> bins(values.size());
    std::transform(values.begin(),
                   values.end(),
                   bins.begin(),
                   [&](float value)
                   { return std::min(static_cast<int>((value - *range.first) * perValue), Bins - 1); });
    return bins;
  }

  std::vector<std::pair<Point, int>> m_Points;
  std::vector<int> m_Moving;
};
} // namespace

std::vector<WideSearch::Peak> WideSearch::Correlate(const std::vector<AffineMap> & turns, std::int64_t longest) const
{
  constexpr ScalarType real = ScalarType::Float;
  // The canvas is as long as both images together, so that no shift is taken for its wrapped twin.
  ImageInfo canvas = m_Fixed.front().Info;
  const unsigned int dimension = canvas.Dimension;
  Coordinates lengths{};
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    for (unsigned int other = 0; other < dimension && canvas.Largest.Size[axis] > 1; ++other)
    {
      lengths[axis] = std::max(lengths[axis], LengthOf(canvas, axis) + LengthOf(m_Moving.front().Info, other));
    }
  }
  const double pixel =
    std::max(FinestSpacing(canvas), *std::max_element(lengths.begin(), lengths.end()) / static_cast<double>(longest));
  canvas.Largest = { {}, { 1, 1, 1, 1 } };
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    canvas.Spacing[axis] = pixel;
    canvas.Largest.Size[axis] =
      lengths[axis] > 0
        ? std::min(longest,
                   std::int64_t{ 1 } << static_cast<int>(std::ceil(std::log2(std::max(2.0, lengths[axis] / pixel)))))
        : 1;
  }
  const Coordinates from = MiddleOf(m_Fixed.front().Info);
  canvas = Centred(canvas, from);

  Evaluator evaluator(&m_Context);
  // Without their mean, the edges leave little of a step at the image's border.
  const auto edgesOf = [&](const std::vector<WholeImage> & pyramid)
  {
    WholeImage level = LevelFor(pyramid, pixel);
    const auto direction = std::exchange(level.Info.Direction, ImageInfo().Direction);
    Reducer edges(evaluator, ApplyStep(evaluator, "GradientMagnitude", { level.AsNode() }, real));
    const auto mean = static_cast<float>(Summary::Moments(edges).Mean());
    level =
      WholeImage::Of(m_Context, ApplyFormula("Edges", { edges.Image() }, real, { "a - mean", { { "mean", mean } } }));
    level.Info.Direction = direction;
    return level;
  };
  const auto spectrumOf = [&](const WholeImage & edges, const AffineMap & map)
  {
    const Settings onCanvas =
      Settings()
        .SetObject("OutputGrid", canvas)
        .SetObject("DeviceTransform", DeviceTransform(*NewLinear(dimension, LinearKind::Affine, map, {})));
    return ApplyStep(evaluator,
                     "RealToHalfHermitianForwardFFT",
                     { ApplyStep(evaluator, "Resample", { edges.AsNode() }, real, onCanvas) },
                     real);
  };
  const WholeImage fixed = WholeImage::Of(m_Context, spectrumOf(edgesOf(m_Fixed), {}));
  const WholeImage moving = edgesOf(m_Moving);
  // Whitening only half way spares the peak some noise, and keeps it for a turn that is a little off.
  const Formula whitened =
    ComplexFormula("const float2 c = (float2)(a[0] * b[0] + a[1] * b[1], a[0] * b[1] - a[1] * b[0]);"
                   "const float root = sqrt(hypot(c.x, c.y)) + 1e-10f; out[0] = c.x / root; out[1] = c.y / root;");
  std::vector<Peak> peaks;
  for (AffineMap map : turns)
  {
    map.Before = from;
    map.Offset = MiddleOf(m_Moving.front().Info);
    const NodePointer product =
      ApplyFormula("PhaseCorrelation", { fixed.AsNode(), spectrumOf(moving, map) }, real, whitened, 2);
    const Settings parity = Settings().Set("ActualXDimensionIsOdd", canvas.Largest.Size[0] == 1);
    const WholeImage surface =
      WholeImage::Of(m_Context, ApplyStep(evaluator, "HalfHermitianToRealInverseFFT", { product }, real, parity));
    const HostImage host = HostImage::Allocate(evaluator.MainQueue(), surface.Pixels.Pixel, surface.Pixels.Region);
    evaluator.MainQueue().Read(surface.Pixels, host.Data.get(), host.Pixel.Bytes(host.Region));
    const auto * heights = static_cast<const float *>(host.Data.get());
    const std::int64_t top = std::max_element(heights, heights + canvas.Largest.Pixels()) - heights;
    Coordinates shift{};
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      const std::int64_t length = canvas.Largest.Size[axis];
      const std::int64_t stride = Product(canvas.Largest.Size, 0, axis);
      const std::int64_t place = top / stride % length;
      const auto drop = [&](std::int64_t step)
      { return heights[top] - heights[top + ((place + step + length) % length - place) * stride]; };
      const double fraction = drop(-1) + drop(1) > 0 ? (drop(-1) - drop(1)) / (drop(-1) + drop(1)) / 2 : 0;
      shift[axis] = static_cast<double>(2 * place < length ? place : place - length) + fraction;
    }
    AffineMap shifting;
    shifting.Offset = AffineMap::IndexToPoint(canvas).Turn(shift);
    peaks.push_back({ shifting.Then(map), heights[top] });
  }
  return peaks;
}

std::vector<AffineMap> WideSearch::Shifts() const
{
  return { this->Correlate({ AffineMap() }, m_Fixed.front().Info.Dimension == 2 ? 512 : 128).front().Map };
}

std::vector<AffineMap> WideSearch::TurnsInPlane() const
{
  constexpr std::size_t count = 72;
  std::vector<AffineMap> turns(count);
  for (std::size_t i = 0; i < count; ++i)
  {
    const double angle = 360 * Degree * static_cast<double>(i) / count;
    turns[i].Matrix[0] = { std::cos(angle), -std::sin(angle), 0, 0 };
    turns[i].Matrix[1] = { std::sin(angle), std::cos(angle), 0, 0 };
  }
  const std::vector<Peak> peaks = this->Correlate(turns, 128);
  std::vector<Peak> tops;
  for (std::size_t i = 0; i < count; ++i)
  {
    if (peaks[i].Height >= std::max(peaks[(i + 1) % count].Height, peaks[(i + count - 1) % count].Height))
    {
      tops.push_back(peaks[i]);
    }
  }
  std::stable_sort(tops.begin(), tops.end(), [](const Peak & a, const Peak & b) { return a.Height > b.Height; });
  std::vector<AffineMap> maps(std::min<std::size_t>(tops.size(), 3));
  std::transform(tops.begin(),
                 tops.begin() + static_cast<std::ptrdiff_t>(maps.size()),
                 maps.begin(),
                 [](const Peak & peak) { return peak.Map; });
  return maps;
}

std::vector<AffineMap> WideSearch::TurnsInSpace(const MetricSampler::Moments & fixed,
                                                const MetricSampler::Moments & moving) const
{
  const Extent & size = m_Fixed.front().Info.Largest.Size;
  if (std::count(size.begin(), size.begin() + 3, 1) > 0)
  {
    return {};
  }
  // A solid body reaches about 2.2 deviations from its centre.
  const double pixel = 5 * *std::max_element(fixed.Deviation.begin(), fixed.Deviation.end()) / BinnedCubes::Side;
  const auto cubeOf = [&](const std::vector<WholeImage> & pyramid, const Coordinates & centre)
  {
    const ImageInfo cube{
      {}, 3, { {}, { BinnedCubes::Side, BinnedCubes::Side, BinnedCubes::Side, 1 } }, { pixel, pixel, pixel, 1 }
    };
    const MetricSampler points(m_Context, { Centred(cube, centre) }, m_Precision);
    const PointValues samples =
      points.Sample(points.Prepare(MetricImage{ LevelFor(pyramid, 2 * pixel) }), points.Prepare(DeviceTransform(3)));
    return points.Lane().Read<float>(samples.Values, points.Count());
  };
  if (!(pixel > 0))
  {
    return {};
  }
  const BinnedCubes cubes(cubeOf(m_Fixed, fixed.Centre), cubeOf(m_Moving, moving.Centre));
  const auto threads = MultiThreaderBase::New();
  std::vector<ScoredTurn> turns = EvenTurns();
  threads->ParallelizeArray(
    0, turns.size(), [&](SizeValueType i) { turns[i].Score = cubes.Score(turns[i].Rotation); }, nullptr);
  turns = BestApart(turns, 15);
  turns.push_back({ Turn(0, 0, 0, 1) });
  threads->ParallelizeArray(
    0, turns.size(), [&](SizeValueType i) { turns[i] = cubes.Refined(turns[i].Rotation); }, nullptr);

  std::vector<AffineMap> maps;
  for (const ScoredTurn & turn : BestApart(turns, 4))
  {
    if (turn.Score > turns.back().Score)
    {
      AffineMap & map = maps.emplace_back();
      for (unsigned int row = 0; row < 3; ++row)
      {
        std::copy_n(turn.Rotation.rotation_matrix_transpose().get_column(row).begin(), 3, map.Matrix[row].begin());
      }
      map.Before = fixed.Centre;
      map.Offset = moving.Centre;
    }
  }
  return maps;
}
} // namespace itk::ocl::detail
