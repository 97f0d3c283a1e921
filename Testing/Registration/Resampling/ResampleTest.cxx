// Resampling in three dimensions, through each kind of transform.

#include "ResamplingFilters.h"
#include "Transforms.h"
#include "itkAzimuthElevationToCartesianTransform.h"
#include "itkBSplineDeformableTransform.h"
#include "itkCompositeTransform.h"
#include "itkEuler3DTransform.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkScaleTransform.h"
#include "itkStreamingImageFilter.h"
#include "itkTranslationTransform.h"
#include "itkVectorNearestNeighborInterpolateImageFunction.h"

namespace test
{
namespace
{
using ShortResampler = itk::OpenCLResampleImageFilter<Shorts3, Shorts3>;
using FloatResampler = itk::OpenCLResampleImageFilter<Floats3, Floats3>;
using Affine = itk::AffineTransform<double, 3>;
using Cubic = itk::BSplineTransform<double, 3, 3>;
using Grid = itk::ImageBase<3>;
using TransformMaker = std::function<itk::Transform<double, 3, 3>::Pointer(const Grid &)>;

template <typename TFilter>
void ExpectParityThrough(const TransformMaker & make,
                         const std::function<typename TFilter::InterpolatorPointerType()> & interpolator,
                         const ParityOptions & options)
{
  ExpectParity<TFilter>(
    [&](auto & filter)
    {
      OntoItself(filter);
      filter.SetTransform(make(*filter.GetInput()));
      filter.SetDefaultPixelValue(-1000);
      interpolator ? filter.SetInterpolator(interpolator()) : void();
    },
    options);
}

void ExpectSameLabels(const TransformMaker & make, const ParityOptions & options = OnOne({ 33, 31, 29 }))
{
  ExpectParityThrough<ShortResampler>(
    make, itk::NearestNeighborInterpolateImageFunction<Shorts3>::New, Exactly(options));
}

itk::Transform<double, 3, 3>::Pointer Everything(const Grid & image)
{
  const auto inner = itk::CompositeTransform<double, 3>::New();
  inner->AddTransform(Bent<Cubic>(image, 0.8));
  inner->AddTransform(Tilted<Affine>(image));
  const auto outer = itk::CompositeTransform<double, 3>::New();
  outer->AddTransform(Displaced<double>(image));
  outer->AddTransform(inner);
  outer->AddTransform(Tilted<itk::Euler3DTransform<double>>(image));
  return outer;
}

/** Half a pixel along each axis, so that every point lies on an edge between pixels, or on the image's. */
itk::Transform<double, 3, 3>::Pointer HalfAPixel(const Grid & image)
{
  const auto shift = itk::TranslationTransform<double, 3>::New();
  shift->Translate(image.GetDirection() * image.GetSpacing() * -0.5);
  return shift;
}

TEST(Resample, LinearlyThroughAnAffineTransform)
{
  ExpectParityThrough<FloatResampler>(Tilted<Affine, 3>, {}, {});
}

TEST(Resample, IntegersLinearlyThroughAnAffineTransform)
{
  ExpectParityThrough<ShortResampler>(Tilted<Affine, 3>, {}, Exactly({}));
}

TEST(Resample, CubicThroughAnAffineTransform)
{
  ExpectParityThrough<FloatResampler>(
    Tilted<Affine, 3>, itk::BSplineInterpolateImageFunction<Floats3>::New, WithLongAxes());
}

TEST(Resample, IntegersCubicThroughAnAffineTransform)
{
  ExpectParityThrough<ShortResampler>(HalfAPixel, itk::BSplineInterpolateImageFunction<Shorts3>::New, WithLongAxes());
}

TEST(Resample, PointsOnPixelEdgesFallAsInITK)
{
  ExpectSameLabels(HalfAPixel, {});
  ExpectParityThrough<FloatResampler>(HalfAPixel, {}, {});
  ExpectParityThrough<ShortResampler>(HalfAPixel, {}, Exactly({}));
  ExpectSameLabels(
    [](const Grid & image)
    {
      const auto scaling = itk::ScaleTransform<double, 3>::New();
      scaling->SetCenter(PointAt(image, 0.5));
      scaling->SetScale(itk::FixedArray<double, 3>(1.5));
      return scaling;
    });
  ExpectSameLabels(
    [](const Grid & image)
    {
      const auto chain = itk::CompositeTransform<double, 3>::New();
      chain->AddTransform(Tilted<Affine>(image));
      chain->AddTransform(Tilted<Affine>(image)->GetInverseTransform());
      chain->AddTransform(HalfAPixel(image));
      return chain;
    });
}

TEST(Resample, ThroughSplinesAndFields)
{
  ExpectSameLabels([](const Grid & image) { return Bent<Cubic>(image); }, {});
  ExpectSameLabels(Everything);
  ExpectParityThrough<FloatResampler>(Everything, {}, OnOne({ 24, 20, 16 }));
}

TEST(Resample, ThroughOlderAndRarerTransforms)
{
  ExpectSameLabels(Displaced<double, 3>);
  ExpectSameLabels(
    [](const Grid & image)
    {
      const auto transform = Displaced<double>(image);
      transform->SetInterpolator(
        itk::VectorNearestNeighborInterpolateImageFunction<itk::Image<itk::Vector<double, 3>, 3>>::New());
      return transform;
    });
  ExpectSameLabels(
    [](const Grid & image)
    {
      const auto spline = itk::BSplineDeformableTransform<double, 3, 3>::New();
      const auto model = Bent<Cubic>(image, 0.8);
      spline->SetFixedParameters(model->GetFixedParameters());
      spline->SetParametersByValue(model->GetParameters());
      spline->SetBulkTransform(Tilted<Affine>(image));
      return spline;
    });
}

TEST(Resample, OntoAnotherGridWithExtrapolation)
{
  for (const bool extrapolates : { false, true })
  {
    ExpectParity<ShortResampler>(
      [&](auto & filter)
      {
        OntoItself(filter);
        filter.SetSize({ 40, 17, 23 });
        filter.SetOutputStartIndex({ -4, 2, -6 });
        filter.SetOutputSpacing(itk::Vector<double, 3>(1.3));
        filter.SetOutputOrigin(PointAt(*filter.GetInput(), 0.2));
        filter.SetOutputDirection(Grid::DirectionType(filter.GetInput()->GetDirection().GetTranspose()));
        if (extrapolates)
        {
          filter.SetExtrapolator(itk::NearestNeighborExtrapolateImageFunction<Shorts3, double>::New());
        }
      },
      Exactly(OnOne({ 33, 31, 29 })));
  }
}

template <typename TFilter>
typename TFilter::Pointer NewResampler(const typename TFilter::InputImageType * image)
{
  const auto filter = TFilter::New();
  filter->SetInput(image);
  filter->SetOutputParametersFromImage(image);
  return filter;
}

/** The images are large enough for an item to take several pixels. */
template <typename TImage>
void ExpectExactOnAGpu(const Size & size, const std::vector<Content> & contents)
{
  using Filter = itk::OpenCLResampleImageFilter<TImage, TImage>;
  using Matrix = itk::AffineTransform<double, TImage::ImageDimension>;
  for (const Content & content : contents)
  {
    const auto image = ToImage<TImage>(Generate(Awkward(size, FormatOf<TImage>()), content));
    // Tenths of a pixel along x and none along the other axes give many values that are integers but for rounding.
    typename TImage::SpacingType tenths(0.0);
    tenths[0] = 0.3 * image->GetSpacing()[0];
    const auto shift = Matrix::New();
    shift->Translate(image->GetDirection() * tenths);
    for (const auto & transform : { Tilted<Matrix>(*image), shift })
    {
      Twins<Filter>(Picture::Of(image.GetPointer()), Through([&](const auto &) { return transform; }))
        .On(GpuLikeContext())
        .ExpectSame(Tolerance());
    }
  }
}

TEST(Resample, AnEstimateInFloatChangesNoInteger)
{
  ExpectExactOnAGpu<Shorts3>({ 131, 113, 107 }, { Values(-32768, 32767), Values(-3, 3), Mask(30000) });
  ExpectExactOnAGpu<itk::Image<unsigned char, 2>>({ 1301, 1213 }, { Values(0, 255), Mask(255) });
}

TEST(Resample, BetweenParallelGridsTiesFallAsInITK)
{
  // Every seventh or every second position is halfway between two pixels, but for rounding.
  ImageInfo info = Awkward({ 47, 41, 23 }, { ScalarType::Int16 });
  info.Direction = ImageInfo().Direction;
  info.Direction[1][1] = -1;
  for (const double step : { 1 / 0.7, 0.5, 3.0 })
  {
    const auto coarser = [&](auto & filter)
    {
      OntoItself(filter);
      const auto & image = *filter.GetInput();
      filter.SetOutputSpacing(image.GetSpacing() * step);
      filter.SetOutputOrigin(image.GetOrigin() - image.GetDirection() * image.GetSpacing() * 0.5);
      filter.SetDefaultPixelValue(-1000);
      filter.SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Shorts3>::New());
    };
    for (const auto & context : { BothContexts().back(), WithBudget(40000) })
    {
      Twins<ShortResampler>(Generate(info), coarser).On(context).ExpectSame(Tolerance());
    }
  }
}

TEST(Resample, AReferenceImageIsNotUploaded)
{
  const auto image = MakeImage<Shorts3>({ 20, 20, 20 });
  const auto reference = Floats3::New();
  reference->SetRegions(Floats3::SizeType{ 30, 25, 22 });
  const auto filter = NewResampler<ShortResampler>(image);
  filter->SetReferenceImage(reference);
  filter->UseReferenceImageOn();
  const Traffic traffic;
  EXPECT_EQ(Result(filter).Region, Box::Of(reference->GetLargestPossibleRegion()));
  EXPECT_EQ(traffic().UploadedBytes, 8000 * sizeof(short));
}

TEST(Resample, FollowsAChangedTransformInterpolatorAndInput)
{
  const auto image = MakeImage<Shorts3>({ 20, 18, 16 });
  const auto transform = Tilted<Affine>(*image);
  Twins<ShortResampler> twins(Sample({ 20, 18, 16 }), Through([&](const Grid &) { return transform; }));
  twins.ExpectSame(Tolerance());
  transform->Scale(0.9);
  twins.ExpectSame(Tolerance());
  twins.Set([](auto & filter) { filter.SetInterpolator(itk::BSplineInterpolateImageFunction<Shorts3>::New()); })
    .ExpectSame(Tolerance());
  twins.Image->SetPixel({ 8, 8, 8 }, 30000);
  twins.Image->Modified();
  twins.ExpectSame(Tolerance());
}

TEST(Resample, ADivisionTakesOnlyTheInputThatItMapsTo)
{
  const auto source = Source<Shorts3>::New(Sample({ 40, 40, 80 }, { ScalarType::Int16 }));
  source->UpdateOutputInformation();
  const auto filter = NewResampler<ShortResampler>(source->GetOutput());
  filter->SetTransform(Bent<Cubic>(*source->GetOutput()));
  filter->GetOutput()->SetRequestedRegion({ { 0, 0, 40 }, { 40, 40, 4 } });
  filter->Update();
  EXPECT_LE(source->Requests.at(0).Size[2], 4 + 2 * 3 + 2);
}

TEST(Resample, ThePrefilterRunsOnceForAStream)
{
  for (const std::uint64_t budget : { 0, 100000 })
  {
    const auto context = WithBudget(budget);
    context->SetProfiling(true);
    const auto filter = NewResampler<FloatResampler>(MakeImage<Floats3>({ 33, 31, 29 }));
    filter->SetContext(context);
    filter->SetInterpolator(itk::BSplineInterpolateImageFunction<Floats3>::New());
    const auto passes = [&](unsigned int divisions)
    {
      const auto streamer = itk::StreamingImageFilter<Floats3, Floats3>::New();
      filter->Modified();
      streamer->SetInput(filter->GetOutput());
      streamer->SetNumberOfStreamDivisions(divisions);
      streamer->Update();
      const auto events = context->TakeEvents();
      return std::count_if(
        events.begin(), events.end(), [](auto & event) { return event.GetKernelName() == "SplineWindows"; });
    };
    const auto once = passes(1);
    EXPECT_GE(once, 3);
    EXPECT_EQ(passes(7), once);
  }
}

TEST(Resample, NonFiniteValuesStayWhereTheyAre)
{
  const auto image = MakeImage<Floats3>({ 9, 9, 9 });
  image->SetPixel({ 2, 2, 2 }, NAN);
  image->SetPixel({ 6, 2, 4 }, INFINITY);
  image->SetPixel({ 4, 7, 7 }, -INFINITY);
  EXPECT_SAME(Result(NewResampler<FloatResampler>(image)), Result(NewResampler<FloatResampler::CPUFilterType>(image)));

  const auto field = Displaced<double>(*image);
  field->GetModifiableDisplacementField()->GetPixel({ 2, 2, 2 })[1] = NAN;
  Twins<ShortResampler>(Sample({ 9, 9, 9 }), Through([&](const Grid &) { return field; })).ExpectSame(Tolerance());
}

/** Like many users' classes, these keep their parent's GetNameOfClass(). */
template <typename TParent, bool VChangesTheMapping>
class Subclass : public TParent
{
public:
  using Self = Subclass;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  using TParent::TransformPoint;
  itk::Point<double, 3> TransformPoint(const itk::Point<double, 3> & point) const override
  {
    return TParent::TransformPoint(point) + itk::Vector<double, 3>(VChangesTheMapping && point[0] > 10 ? 1 : 0);
  }
};

class OwnInterpolator : public itk::LinearInterpolateImageFunction<Shorts3>
{
public:
  using Self = OwnInterpolator;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);
};

TEST(Resample, AnotherMappingOrInterpolatorFallsBack)
{
  const auto image = MakeImage<Shorts3>({ 20, 8, 6 });
  const auto filter = NewResampler<ShortResampler>(image);
  const ScopedVariable forbid("ITKCL_FALLBACK", "error");
  filter->SetTransform(Subclass<Affine, false>::New());
  EXPECT_SAME(Result(filter), Picture::Of(image.GetPointer()));
  filter->SetInterpolator(OwnInterpolator::New());
  EXPECT_ERROR(filter->Update(), "OwnInterpolator");
  filter->SetInterpolator(itk::LinearInterpolateImageFunction<Shorts3>::New());
  filter->SetTransform(itk::AzimuthElevationToCartesianTransform<double, 3>::New());
  EXPECT_ERROR(filter->Update(), "AzimuthElevationToCartesianTransform");
  filter->SetTransform(Subclass<Cubic, true>::New());
  EXPECT_ERROR(filter->Update(), "Subclass");
  const auto nested = itk::CompositeTransform<double, 3>::New();
  nested->AddTransform(Subclass<Affine, true>::New());
  filter->SetTransform(nested);
  EXPECT_ERROR(filter->Update(), "Subclass");

  const ScopedVariable allow("ITKCL_FALLBACK", "warn");
  const auto cpu = NewResampler<ShortResampler::CPUFilterType>(image);
  cpu->SetTransform(nested);
  EXPECT_SAME(Result(filter), Result(cpu));
  EXPECT_FALSE(filter->GetRanOnDevice());
}
} // namespace
} // namespace test
