// A rigid, affine and B-spline registration, from images in memory to the warped image, and ITK's v4 classes beside it.
// Usage: itkcl-benchmark-registration [EDGE [SECONDS [FOLDER]]]. The default is 256^3, and ITK is stopped after 60
// seconds. The folder gets the pair, the true points and the figures, for registration.py; without it, dense metrics
// are timed too.

#include "Inputs.h"
#include "itkBSplineTransform.h"
#include "itkBSplineTransformInitializer.h"
#include "itkEuler3DTransform.h"
#include "itkImageRegistrationMethodv4.h"
#include "itkOpenCLMattesMutualInformationImageToImageMetricv4.h"
#include "itkOpenCLOperationFilter.h"
#include "itkOpenCLRegistration.h"

#include <chrono>
#include <fstream>

namespace test
{
namespace
{
using Image = itk::Image<float, 3>;
using Transform = itk::Transform<double, 3, 3>;
using Spline = itk::BSplineTransform<double, 3, 3>;
using DeviceMattes = itk::OpenCLMattesMutualInformationImageToImageMetricv4<Image, Image>;
using Mattes = DeviceMattes::CPUMetricType;

/** As the registration chooses them. */
constexpr unsigned int Bins = 32;

double FinestCells(double edge)
{
  return std::min(20.0, edge / 6);
}

double Now()
{
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/** Below 1 inside the phantom. */
double Radius(const Image::PointType & point, double edge)
{
  return std::hypot((point[0] / edge - 0.5) / 0.33, (point[1] / edge - 0.5) / 0.42, (point[2] / edge - 0.5) / 0.37);
}

Image::PointType PointOf(std::int64_t pixel, std::int64_t edge)
{
  const std::array<std::int64_t, 3> index{ pixel % edge, pixel / edge % edge, pixel / edge / edge };
  Image::PointType point;
  std::copy(index.begin(), index.end(), point.Begin());
  return point;
}

/** The benchmark's volume inside an ellipsoid. */
AnyImage::Pointer Phantom(std::int64_t edge)
{
  const auto * texture = reinterpret_cast<const short *>(Volume({ edge, edge, edge }).Bytes.data());
  auto image = AnyImage::Allocated(Plain({ edge, edge, edge }, { ScalarType::Float }));
  auto * pixels = reinterpret_cast<float *>(image->GetBufferPointer());
  for (std::int64_t i = 0; i < edge * edge * edge; ++i)
  {
    const double inside = std::clamp(40 * (1 - Radius(PointOf(i, edge), edge)), 0.0, 1.0);
    pixels[i] = static_cast<float>(inside * (1000 + texture[i]));
  }
  return image;
}

Image::Pointer Typed(AnyImage & any)
{
  auto image = Image::New();
  image->SetRegions(any.GetInfo().Largest.ToRegion<3>());
  image->GetPixelContainer()->SetImportPointer(reinterpret_cast<float *>(any.GetBufferPointer()),
                                               any.GetInfo().Largest.Pixels());
  return image;
}

Spline::Pointer NewSpline(const Image * image, unsigned int cells)
{
  auto spline = Spline::New();
  const auto initializer = itk::BSplineTransformInitializer<Spline, Image>::New();
  initializer->SetTransform(spline);
  initializer->SetImage(image);
  initializer->SetTransformDomainMeshSize(Spline::MeshSizeType::Filled(cells));
  initializer->InitializeTransform();
  spline->SetIdentity();
  return spline;
}

Transform::Pointer NewTruth(const Image * image, double edge)
{
  const auto affine = itk::AffineTransform<double, 3>::New();
  affine->SetCenter(Image::PointType(edge / 2));
  affine->Rotate(0, 1, 0.12);
  affine->Rotate(1, 2, -0.08);
  affine->Shear(0, 2, 0.04);
  affine->Scale(1.04);
  affine->Translate(itk::Vector<double, 3>(edge / 40));
  const auto spline = NewSpline(image, 4);
  auto parameters = spline->GetParameters();
  Random random(1);
  std::generate(parameters.begin(), parameters.end(), [&] { return std::normal_distribution(0.0, edge / 40)(random); });
  spline->SetParametersByValue(parameters);
  const auto truth = itk::CompositeTransform<double, 3>::New();
  truth->AddTransform(affine);
  truth->AddTransform(spline);
  return truth.GetPointer();
}

using Points = std::vector<Image::PointType>;

/** Where the error is measured: points of the fixed image inside the phantom. */
Points Probes(const Transform & truth, std::int64_t edge)
{
  Points probes;
  for (std::int64_t i = 0; i < edge * edge * edge; i += 997)
  {
    if (const auto point = PointOf(i, edge); Radius(truth.TransformPoint(point), edge) < 1)
    {
      probes.push_back(point);
    }
  }
  return probes;
}

double MeanError(const Transform & found, const Transform & truth, const Points & probes)
{
  double sum = 0;
  for (const auto & point : probes)
  {
    sum += found.TransformPoint(point).EuclideanDistanceTo(truth.TransformPoint(point));
  }
  return sum / static_cast<double>(probes.size());
}

std::ofstream NewFile(const std::string & path)
{
  std::ofstream stream(path, std::ios::binary);
  if (!stream)
  {
    throw std::runtime_error("Cannot write " + path + ".");
  }
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  return stream;
}

void WriteMetaImage(AnyImage & image, const std::string & path)
{
  const ImageInfo & info = image.GetInfo();
  const Extent & size = info.Largest.Size;
  std::ofstream stream = NewFile(path);
  stream << "ObjectType = Image\nNDims = 3\nDimSize = " << size[0] << ' ' << size[1] << ' ' << size[2]
         << "\nElementType = MET_FLOAT\nElementDataFile = LOCAL\n";
  stream.write(reinterpret_cast<const char *>(image.GetBufferPointer()),
               static_cast<std::streamsize>(info.Pixel.Bytes(info.Largest)));
}

/** A line for each probe: its point, and where that truly maps to. */
void WriteTruth(const Transform & truth, const Points & probes, const std::string & path)
{
  std::ofstream stream = NewFile(path);
  stream.precision(10);
  for (const auto & from : probes)
  {
    const auto to = truth.TransformPoint(from);
    stream << from[0] << ' ' << from[1] << ' ' << from[2] << ' ' << to[0] << ' ' << to[1] << ' ' << to[2] << '\n';
  }
}

/** Has ITK's method do one of the registration's levels, with as many points, parameters and evaluations. The steps are
 * left out, which only saves it time. Gives the evaluations that it made before the deadline. */
unsigned int RunItk(
  const Image * fixed, const Image * moving, const RegistrationLevel & level, unsigned int levels, double deadline)
{
  const unsigned int factor = 1U << (levels - level.Level);
  const auto metric = Mattes::New();
  metric->SetNumberOfHistogramBins(Bins);
  metric->UseFixedImageGradientFilterOff();
  metric->UseMovingImageGradientFilterOff();
  const auto optimizer = itk::GradientDescentOptimizerv4::New();
  optimizer->SetLearningRate(0);
  optimizer->SetMinimumConvergenceValue(-HUGE_VAL);
  optimizer->SetNumberOfIterations(level.Evaluations);
  unsigned int evaluations = 0;
  optimizer->AddObserver(itk::IterationEvent(),
                         [&](const itk::EventObject &)
                         {
                           ++evaluations;
                           Now() > deadline ? optimizer->StopOptimization() : void();
                         });

  const double edge = fixed->GetLargestPossibleRegion().GetSize(0);
  Transform::Pointer transform = itk::AffineTransform<double, 3>::New();
  if (level.Stage != "affine")
  {
    transform = level.Stage == "rigid" ? Transform::Pointer(itk::Euler3DTransform<double>::New())
                                       : Transform::Pointer(NewSpline(fixed, std::ceil(FinestCells(edge) / factor)));
  }
  using Method = itk::ImageRegistrationMethodv4<Image, Image>;
  const auto method = Method::New();
  method->SetFixedImage(fixed);
  method->SetMovingImage(moving);
  method->SetMetric(metric);
  method->SetOptimizer(optimizer);
  method->SetInitialTransform(transform);
  method->SetNumberOfLevels(1);
  method->SetShrinkFactorsPerLevel(Method::ShrinkFactorsArrayType(1, factor));
  method->SetSmoothingSigmasPerLevel(Method::SmoothingSigmasArrayType(1, factor > 1 ? factor / 2.0 : 0));
  method->SetMetricSamplingStrategy(Method::MetricSamplingStrategyEnum::REGULAR);
  method->SetMetricSamplingPercentage(std::min(1.0, static_cast<double>(level.Samples) / std::pow(edge / factor, 3)));
  method->Update();
  return evaluations;
}

/** One value and derivative over all pixels, with ITK's default settings. */
void TimeMetric(const char * name, Mattes * metric, const Image * fixed, const Image * moving, Transform * transform)
{
  metric->SetFixedImage(fixed);
  metric->SetMovingImage(moving);
  metric->SetMovingTransform(transform);
  double value = 0;
  Mattes::DerivativeType derivative;
  std::array<double, 3> times{};
  for (int run = 0; run < (dynamic_cast<DeviceMattes *>(metric) != nullptr ? 3 : 1); ++run)
  {
    times[0] = Now();
    metric->Initialize();
    times[1] = Now();
    metric->GetValueAndDerivative(value, derivative);
    times[2] = Now();
  }
  std::cout << name << ": Initialize " << 1000 * (times[1] - times[0]) << " ms, an evaluation "
            << 1000 * (times[2] - times[1]) << " ms, value " << value << std::endl;
}

void TimeDenseMetrics(const Image * fixed, const Image * moving, bool withItk)
{
  const auto affine = itk::AffineTransform<double, 3>::New();
  affine->Rotate(0, 1, 0.02);
  TimeMetric("Dense Mattes, affine", DeviceMattes::New(), fixed, moving, affine);
  TimeMetric("Dense Mattes, B-spline", DeviceMattes::New(), fixed, moving, NewSpline(fixed, 16));
  if (withItk)
  {
    TimeMetric("ITK's dense Mattes, affine", Mattes::New(), fixed, moving, affine);
  }
}

bool Measure(std::int64_t edge, double limit, const std::string & folder)
{
  const auto moving = Phantom(edge);
  const auto truth = NewTruth(Typed(*moving), edge);
  Step step("Resample");
  step.Parameters.SetObject("Transform", itk::TransformBase::ConstPointer(truth));
  const auto resample = OperationFilter::New(step);
  resample->SetInput(moving);
  resample->Update();
  const AnyImage::Pointer fixed = resample->GetOutput();

  RegistrationOptions options;
  options.Stages = { "rigid", "affine", "bspline" };
  options.WantsImage = true;
  RegistrationResult result;
  std::vector<double> times;
  std::cout << itk::OpenCLContext::GetDefault()->GetDevice() << ", " << edge
            << "^3 float\nSeconds, the first with any compiling:";
  for (int run = 0; run < 4; ++run)
  {
    const double start = Now();
    result = Register(*fixed, *moving, options);
    std::cout << ' ' << times.emplace_back(Now() - start);
  }
  std::sort(times.begin() + 1, times.end());
  const Points probes = Probes(*truth, edge);
  const double error = MeanError(static_cast<const Transform &>(*result.Transform), *truth, probes);
  std::cout << "\nMedian " << times[2] << " s, mean error " << error << " pixels" << std::endl;

  const double start = Now();
  unsigned int done = 0;
  unsigned int all = 0;
  for (const RegistrationLevel & level : result.Levels)
  {
    std::cout << "  " << level.Stage << ' ' << level.Level << ": " << level.Samples << " points, " << level.Evaluations
              << " evaluations, " << level.Milliseconds << " ms";
    all += level.Evaluations;
    if (const double before = Now(); before < start + limit)
    {
      const unsigned int made = RunItk(Typed(*fixed), Typed(*moving), level, result.Levels.back().Level, start + limit);
      std::cout << "; ITK made " << made << " in " << 1000 * (Now() - before) << " ms";
      done += made;
    }
    std::cout << std::endl;
  }
  const double itkSeconds = Now() - start;
  std::cout << "ITK made " << done << " of " << all << " evaluations in " << itkSeconds << " s, which is "
            << itkSeconds / times[2] << " times as long" << std::endl;

  if (!folder.empty())
  {
    WriteMetaImage(*fixed, folder + "/fixed.mha");
    WriteMetaImage(*moving, folder + "/moving.mha");
    WriteTruth(*truth, probes, folder + "/truth.txt");
    NewFile(folder + "/figures.txt") << "cold " << times[0] << "\nwarm " << times[2] << "\nerror " << error
                                     << "\nlevels " << result.Levels.back().Level << "\nspacing "
                                     << static_cast<double>(edge) / FinestCells(static_cast<double>(edge))
                                     << "\nevaluations " << all << "\nitk_evaluations " << done << "\nitk "
                                     << itkSeconds << std::endl;
  }
  else
  {
    TimeDenseMetrics(Typed(*fixed), Typed(*moving), limit > 0);
  }
  return error < 0.5;
}
} // namespace
} // namespace test

int main(int argc, char ** argv)
try
{
  return test::Measure(argc > 1 ? std::stol(argv[1]) : 256, argc > 2 ? std::stod(argv[2]) : 60, argc > 3 ? argv[3] : "")
           ? 0
           : 1;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
