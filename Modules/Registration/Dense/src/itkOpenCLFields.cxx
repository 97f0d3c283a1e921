#include "itkOpenCLFields.h"

#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLSeparableConvolution.h"
#include "itkOpenCLText.h"

#include <numeric>

namespace itk::ocl::detail
{
Fields::Fields(Queue queue, const ImageInfo & grid, ScalarType type)
  : m_Queue(std::move(queue))
  , m_Grid(grid)
{
  m_Grid.Pixel = { type, grid.Dimension };
  if (static_cast<std::uint64_t>(grid.Largest.Pixels()) > m_Queue.Capabilities().MaximumElements / grid.Dimension)
  {
    throw OpenCLOutOfMemoryError(Text("A displacement field of ",
                                      SizeText(grid.Largest, grid.Dimension),
                                      " pixels is too large to lie whole on the device."));
  }
  std::vector<double> map;
  AffineMap::PointToIndex(grid).AppendTo(map);
  m_ToIndex = m_Queue.RealTable(map, type);
}

KernelSource Fields::Source(const char * file) const
{
  return { file, OpenCLDefines().SetType("FIELD", m_Grid.Pixel.Type).Set("DIMENSION", m_Grid.Dimension) };
}

void Fields::Launch(const char * file,
                    const char * kernel,
                    const MetricSampler::Arguments & arguments,
                    const Box * over) const
{
  KernelSource source = this->Source(file);
  // An inverse takes many steps for a voxel.
  source.ItemsPerLaunch = 1 << 25;
  m_Queue.Kernel(source, kernel)
    .Launch(VoxelItems(m_Queue, over != nullptr ? *over : m_Grid.Largest),
            Joined({ { ToInt4(m_Grid.Largest.Size), m_ToIndex }, arguments }));
}

DeviceImage Fields::Identity() const
{
  DeviceImage field = this->New();
  m_Queue.Fill(field, 0.0F);
  return field;
}

DeviceImage Fields::Copy(const DeviceImage & field) const
{
  DeviceImage copy = this->New();
  field.CopyPartTo(m_Queue, copy);
  return copy;
}

DeviceImage Fields::Composed(const DeviceImage & first, const DeviceImage & then, Outside outside, double scale) const
{
  DeviceImage output = this->New();
  this->Launch("FieldArithmetic",
               "composeFields",
               { first,
                 then,
                 then.Size4(),
                 this->Real(1),
                 RealVector({}, m_Grid.Pixel.Type),
                 this->Real(scale),
                 outside == Continued,
                 output });
  return output;
}

void Fields::Mix(
  const DeviceImage & field, double own, const DeviceImage & other, double others, bool zeroesFaces) const
{
  this->Launch("FieldArithmetic", "mixFields", { field, this->Real(own), other, this->Real(others), zeroesFaces });
}

void Fields::Smooth(DeviceImage & field, const std::vector<std::vector<double>> & weights) const
{
  DeviceImage spare = this->New();
  ConvolveInTurns(m_Queue, field, spare, weights);
}

Fields::Totals Fields::TotalsOf(const OpenCLBuffer & floats) const
{
  OpenCLBuffer values = floats;
  auto count = static_cast<cl_int>(m_Grid.Largest.Pixels());
  cl_int width = 1;
  for (const cl_int items : { m_Queue.Capabilities().IsCpu ? 4096 : 65536, 1024 })
  {
    const OpenCLBuffer pairs = m_Queue.Allocate(items * sizeof(cl_float2));
    m_Queue.Kernel(this->Source("FieldArithmetic"), "totalUp")(items, values, count, width, items, pairs);
    std::tie(values, count, width) = std::tuple(pairs, items, 2);
  }
  Totals totals{ 0, -HUGE_VAL };
  for (const cl_float2 & pair : m_Queue.Read<cl_float2>(values, count))
  {
    totals.Mean += pair.s[0] / static_cast<double>(m_Grid.Largest.Pixels());
    totals.Largest = std::max<double>(totals.Largest, pair.s[1]);
  }
  return totals;
}

OpenCLBuffer Fields::LengthsOf(const DeviceImage & field, bool squares) const
{
  Coordinates perSpacing;
  std::transform(
    m_Grid.Spacing.begin(), m_Grid.Spacing.end(), perSpacing.begin(), [](double spacing) { return 1 / spacing; });
  OpenCLBuffer lengths = m_Queue.Allocate(m_Grid.Largest.Pixels() * sizeof(float));
  this->Launch(
    "FieldArithmetic", "measureLengths", { field, RealVector(perSpacing, m_Grid.Pixel.Type), squares, lengths });
  return lengths;
}

Fields::Totals Fields::Lengths(const DeviceImage & field) const
{
  return this->TotalsOf(this->LengthsOf(field));
}

double Fields::TypicalLength(const DeviceImage & field) const
{
  const double mean = this->Lengths(field).Mean;
  return mean > 0 ? this->TotalsOf(this->LengthsOf(field, true)).Mean / mean : 0;
}

Fields::Totals Fields::InvertByFixedPoint(const DeviceImage & field,
                                          const DeviceImage & inverse,
                                          const FixedPointRule & rule) const
{
  const double most =
    m_Grid.Pixel.Type == ScalarType::Float ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  Totals error{ most, most };
  for (std::int64_t done = 0;
       done < rule.Iterations && error.Largest > rule.LargestError && error.Mean > rule.MeanError;
       ++done)
  {
    const DeviceImage errors = this->Composed(inverse, field);
    const OpenCLBuffer lengths = this->LengthsOf(errors);
    error = this->TotalsOf(lengths);
    const double share = done == 0 ? 0.75 : 0.5;
    this->Launch("FieldArithmetic",
                 "correctInverse",
                 { inverse, errors, lengths, this->Real(share), this->Real(share * error.Largest), rule.ZeroesFaces });
  }
  return error;
}

DeviceImage Fields::Inverse(const DeviceImage & field, const Box & box, int zoom) const
{
  Box finer = box;
  Coordinates first{};
  for (unsigned int axis = 0; axis < m_Grid.Dimension; ++axis)
  {
    finer.Size[axis] *= zoom;
    first[axis] = static_cast<double>(box.Index[axis] - m_Grid.Largest.Index[axis]) + 0.5 / zoom - 0.5;
  }
  DeviceImage inverse(m_Queue, m_Grid.Pixel, finer);
  this->Launch("FieldInverse",
               "invertField",
               { field, inverse.Size4(), this->Real(1.0 / zoom), RealVector(first, m_Grid.Pixel.Type), inverse },
               &finer);
  return inverse;
}

Fields::Totals Fields::RoundTrip(const DeviceImage & field,
                                 const DeviceImage & inverse,
                                 const Box & box,
                                 int zoom) const
{
  Coordinates shift{};
  for (unsigned int axis = 0; axis < m_Grid.Dimension; ++axis)
  {
    shift[axis] = (static_cast<double>(m_Grid.Largest.Index[axis] - box.Index[axis]) + 0.5) * zoom - 0.5;
  }
  const DeviceImage errors = this->New();
  this->Launch("FieldArithmetic",
               "composeFields",
               { field,
                 inverse,
                 inverse.Size4(),
                 this->Real(zoom),
                 RealVector(shift, m_Grid.Pixel.Type),
                 this->Real(1),
                 true,
                 errors });
  return this->Lengths(errors);
}

DeviceImage Fields::Unfolded(DeviceImage field, double leastVolume) const
{
  // Smoothing all of it now and then makes sure that this ends.
  constexpr int localRounds = 32;
  const OpenCLBuffer folds = m_Queue.Allocate(m_Grid.Largest.Pixels() * sizeof(float));
  for (int round = 1;; ++round)
  {
    this->Launch("FieldFolds", "measureFolds", { field, folds });
    if (!(-this->TotalsOf(folds).Largest < leastVolume))
    {

      return field;
    }
    const DeviceImage relaxed = this->New();
    this->Launch("FieldFolds", "relaxFolds", { field, folds, static_cast<float>(1.5 * leastVolume), relaxed });
    field = relaxed;
    if (round % localRounds == 0)
    {
      this->Smooth(field, IsotropicGaussian(m_Grid, 0.5 * round / localRounds));
    }
  }
}

double FinestSpacing(const ImageInfo & grid)
{
  double finest = HUGE_VAL;
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    finest = grid.Largest.Size[axis] > 1 ? std::min(finest, grid.Spacing[axis]) : finest;
  }
  return std::isfinite(finest) ? finest : grid.Spacing[0];
}

std::vector<std::vector<double>> IsotropicGaussian(const ImageInfo & grid, double deviation)
{
  std::vector<std::vector<double>> all;
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    const double sigma = std::max(deviation * FinestSpacing(grid) / grid.Spacing[axis], std::min(deviation, 0.5));
    const auto radius = static_cast<int>(std::ceil(2.3 * sigma));
    std::vector<double> & weights = all.emplace_back();
    for (int offset = -radius; offset <= radius; ++offset)
    {
      weights.push_back(std::exp(-0.5 * offset * offset / (sigma * sigma)));
    }
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::transform(weights.begin(), weights.end(), weights.begin(), [&](double weight) { return weight / sum; });
  }
  return all;
}

TransformBase::Pointer FieldTransform(const Queue & queue, const WholeImage & field)
{
  const HostImage vectors = HostImage::Allocate(queue, field.Pixels.Pixel, field.Pixels.Region);
  vectors.Download(queue, field.Pixels);
  return NewField(field.Info, vectors.Data.get(), queue.AllocateHost(sizeof(double) * field.Pixels.Scalars()));
}
} // namespace itk::ocl::detail
