#include "itkOpenCLSymmetricNormalization.h"

#include "itkGaussianOperator.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
struct SymmetricNormalization::Work
{
  Level Given;
  Fields Arithmetic;
  MetricSampler Middle;
  std::array<MetricImage, 2> Images{};
  std::array<MetricSampler::Mapping, 2> Mappings;
  /** For each side, one that moves it; null if the images are resampled in each iteration. */
  std::array<std::unique_ptr<MetricEngine>, 2> Engines{};
};

SymmetricNormalization::SymmetricNormalization(OpenCLContext & context, ScalarType type)
  : m_Context(&context)
  , m_Queue(context)
  , m_Type(m_Queue.Capabilities().HasDouble ? type : ScalarType::Float)
{
}

SymmetricNormalization::~SymmetricNormalization() = default;

bool SymmetricNormalization::IsGrid(const Array<double> & parameters, const ImageInfo & grid)
{
  const unsigned int n = grid.Dimension;
  bool isSame = parameters.size() == n * (n + 3);
  const auto expect = [&](unsigned int place, double value, double unit)
  { isSame = isSame && std::abs(parameters[place] - value) <= 1e-6 * unit; };
  for (unsigned int row = 0; row < n; ++row)
  {
    expect(row, static_cast<double>(grid.Largest.Size[row]), 1);
    expect(n + row, grid.Origin[row], grid.Spacing[0]);
    expect(2 * n + row, grid.Spacing[row], grid.Spacing[0]);
    for (unsigned int column = 0; column < n; ++column)
    {
      expect((3 + row) * n + column, grid.Direction[row][column], 1);
    }
  }
  return isSame;
}

MetricSetup SymmetricNormalization::SetupFor(const MetricImage & still, const MetricImage & moved) const
{
  MetricSetup setup = m_Work->Given.Metric;
  const MetricImage::GradientKind gradient = setup.Moving.Gradient;
  setup.Fixed = still;
  setup.Moving = moved;
  setup.Moving.Gradient = gradient;
  if (gradient == MetricImage::FromImage)
  {
    setup.Moving.GradientImage = DefaultGradientOf(*m_Context, moved.Image);
  }
  if (setup.Kind == MetricKind::Mattes)
  {
    setup.FixedRange = MetricSampler::RangeOf(*m_Context, still, setup.Precision);
    setup.MovingRange = MetricSampler::RangeOf(*m_Context, moved, setup.Precision);
  }
  return setup;
}

void SymmetricNormalization::Begin(Level level)
{
  const ImageInfo domain = level.Metric.Points.Lattice;
  const TransformPrecision precision = level.Metric.Precision;
  m_Work = std::make_unique<Work>(
    Work{ std::move(level), { m_Queue, domain, m_Type }, { *m_Context, { domain }, precision }, {}, {} });
  const Level & given = m_Work->Given;
  Evaluator evaluator(m_Context);
  for (const Side side : { FixedSide, MovingSide })
  {
    for (WholeImage & field : m_Halves[side])
    {
      field =
        field.Pixels.IsNull()
          ? WholeImage{ m_Work->Arithmetic.Grid(), m_Work->Arithmetic.Identity() }
          : WholeImage::Of(
              *m_Context,
              ApplyStep(evaluator, "Resample", { field.AsNode() }, m_Type, Settings().SetObject("OutputGrid", domain)));
    }
    MetricImage & image = m_Work->Images[side] = side == FixedSide ? given.Metric.Fixed : given.Metric.Moving;
    if (!given.Sigmas[side].empty())
    {
      image.Image = WholeImage::Of(*m_Context,
                                   ApplyStep(evaluator,
                                             "SmoothingRecursiveGaussian",
                                             { image.Image.AsNode() },
                                             image.Image.Info.Pixel.Type,
                                             Settings().Set("Sigma", given.Sigmas[side])));
    }
    m_Work->Mappings[side] = m_Work->Middle.Prepare(given.InitialTransforms[side]);
  }
  for (int side = 0; side < 2 && !given.ResamplesImages; ++side)
  {
    m_Work->Engines[side] = std::make_unique<MetricEngine>(
      *m_Context, this->SetupFor(m_Work->Images[1 - side], m_Work->Images[side]), DeviceTransform(domain.Dimension));
  }
}

void SymmetricNormalization::End()
{
  m_Queue.Drain();
  m_Work.reset();
}

double SymmetricNormalization::ForcesInMiddle(const std::array<DeviceImage, 2> & forces,
                                              const Coordinates & weights) const
{
  const MetricSampler & middle = m_Work->Middle;
  std::array<MetricSampler::Mapping, 2> mappings = m_Work->Mappings;
  std::array<MetricImage, 2> resampled;
  for (const Side side : { FixedSide, MovingSide })
  {
    mappings[side].Displacements = this->Half(side, true).Pixels;
    if (!m_Work->Given.ResamplesImages)
    {
      continue;
    }
    const MetricImage & image = m_Work->Images[side];
    const auto inMiddle = [&](const OpenCLBuffer & buffer, PixelFormat pixel)
    {
      ImageInfo grid = middle.Points().Lattice;
      grid.Pixel = pixel;
      return WholeImage{ grid, { buffer, pixel, grid.Largest } };
    };
    resampled[side].Image = inMiddle(middle.Sample(middle.Prepare(MetricImage{ image.Image }), mappings[side]).Values,
                                     image.Image.Info.Pixel);
    resampled[side].IsNearest = true;
    if (!image.Mask.Pixels.IsNull())
    {
      // ITK resamples a mask's image, wherever its object lies.
      const MetricImage mask{ image.Mask, true, {}, {}, image.Mask };
      resampled[side].Mask = inMiddle(middle.Sample(middle.Prepare(mask), mappings[side]).Counts, {});
    }
  }
  double value = 0;
  for (const Side side : { FixedSide, MovingSide })
  {
    MetricOutcome outcome;
    if (MetricEngine * engine = m_Work->Engines[side].get())
    {
      engine->SetFixedMapping(mappings[1 - side]);
      outcome = engine->Forces(mappings[side], forces[side], weights);
    }
    else
    {
      const DeviceTransform identity(middle.Dimension());
      outcome = MetricEngine(*m_Context, this->SetupFor(resampled[1 - side], resampled[side]), identity)
                  .Forces(middle.Prepare(identity), forces[side], weights);
    }
    if (outcome.Count == 0)
    {
      throw OpenCLError("SyN: the images do not overlap. Start from a transform that brings them together.");
    }
    value += outcome.Value / 2;
  }
  return value;
}

DeviceImage SymmetricNormalization::Smoothed(const DeviceImage & field, double variance) const
{
  if (variance <= 0)
  {
    return field;
  }
  const Fields & fields = m_Work->Arithmetic;
  std::vector<std::vector<double>> weights;
  for (unsigned int axis = 0; axis < fields.Grid().Dimension; ++axis)
  {
    GaussianOperator<double, 1> gaussian;
    gaussian.SetVariance(variance);
    gaussian.SetMaximumError(0.001);
    gaussian.SetMaximumKernelWidth(static_cast<unsigned int>(field.Region.Size[axis]));
    gaussian.CreateDirectional();
    weights.emplace_back(gaussian.Begin(), gaussian.End());
  }
  DeviceImage smooth = fields.Copy(field);
  fields.Smooth(smooth, weights);
  // As in ITK, a small variance is mixed with the field itself.
  const double weight = variance < 0.5 ? 1 - 2 * variance : 1;
  fields.Mix(smooth, weight, field, 1 - weight, true);
  return smooth;
}

double SymmetricNormalization::Iterate(const Rule & rule)
{
  const Fields & fields = m_Work->Arithmetic;
  std::array<DeviceImage, 2> updates{ fields.New(), fields.New() };
  const double value = this->ForcesInMiddle(updates, rule.Weights);

  std::array<double, 2> scales{};
  for (const Side side : { FixedSide, MovingSide })
  {
    updates[side] = this->Smoothed(updates[side], rule.UpdateVariance);
    const double longest = fields.Lengths(updates[side]).Largest;
    scales[side] = rule.LearningRate / (longest > 0 ? longest : 1);
  }
  // A half leads to the middle, which is the other way than an image is looked up. So it takes the other's update.
  std::swap(updates[0], updates[1]);
  std::swap(scales[0], scales[1]);
  if (rule.AveragesUpdates)
  {
    fields.Mix(updates[FixedSide], scales[FixedSide], updates[MovingSide], -scales[MovingSide]);
    updates[MovingSide] = updates[FixedSide];
    scales = { 1, -1 };
  }
  for (const Side side : { FixedSide, MovingSide })
  {
    auto & [field, inverse] = m_Halves[side];
    field.Pixels =
      this->Smoothed(fields.Composed(field.Pixels, updates[side], Fields::Zero, scales[side]), rule.TotalVariance);
    fields.InvertByFixedPoint(field.Pixels, inverse.Pixels, {});
    fields.InvertByFixedPoint(inverse.Pixels, field.Pixels, {});
  }
  return value;
}

WholeImage SymmetricNormalization::Across(Side from) const
{
  const WholeImage & first = this->Half(from, false);
  return { first.Info, Fields(m_Queue, first.Info, m_Type).Composed(first.Pixels, m_Halves[1 - from][1].Pixels) };
}

void SymmetricNormalization::Download(const WholeImage & field, void * vectors, ScalarType type) const
{
  const std::size_t count = field.Pixels.Scalars();
  if (type == m_Type)
  {
    HostImage{ { std::shared_ptr<void>(), vectors }, field.Pixels.Pixel, field.Pixels.Region }.Download(m_Queue,
                                                                                                        field.Pixels);
    return;
  }
  std::copy_n(m_Queue.Read<float>(field.Pixels, count).begin(), count, static_cast<double *>(vectors));
}
} // namespace itk::ocl::detail
