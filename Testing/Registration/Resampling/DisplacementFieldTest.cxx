#include "ResamplingFilters.h"
#include "Transforms.h"
#include "itkImageRegionIteratorWithIndex.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using PlaneField = itk::Image<itk::Vector<double, 2>, 2>;
using Warp = itk::OpenCLWarpImageFilter<Shorts3, Shorts3, Field3>;

TEST(Warp, WithAFieldOnTheOutputsGrid)
{
  for (const int method : { 0, 1, 2 })
  {
    ExpectParity<Warp>(
      [&](auto & filter, Scene & scene)
      {
        OntoItself(filter);
        filter.SetDisplacementField(scene.Image<Field3>(Values(-3, 3)));
        filter.SetEdgePaddingValue(-1000);
        method == 1 ? filter.SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Shorts3>::New()) : void();
        method == 2 ? filter.SetInterpolator(itk::BSplineInterpolateImageFunction<Shorts3>::New()) : void();
      },
      Exactly(method == 0 ? Of() : OnOne({ 33, 31, 29 })));
  }
}

TEST(Warp, WithAFieldOnAnotherGrid)
{
  ExpectParity<Warp>(
    [](auto & filter)
    {
      OntoItself(filter);
      filter.SetDisplacementField(CoarseField<Field3>(*filter.GetInput()));
    },
    Exactly({}));
}

TEST(Warp, VectorsOntoTheFieldsRegion)
{
  using Vectors = itk::VectorImage<double, 2>;
  ExpectParity<itk::OpenCLWarpImageFilter<Vectors, Vectors, PlaneField>>(
    [](auto & filter, Scene & scene)
    {
      OntoItself(filter);
      filter.SetOutputSize({ 0, 0 });
      filter.SetDisplacementField(scene.Image<PlaneField>(Values(-3, 3)));
      std::array outside{ 5.0, -7.0, 1.5 };
      filter.SetEdgePaddingValue(Vectors::PixelType(outside.data(), 3));
    },
    OnOne({ 133, 131 }));
}

TEST(DisplacementFieldJacobianDeterminant, EqualsITKs)
{
  using Filter = itk::OpenCLDisplacementFieldJacobianDeterminantFilter<Field3>;
  const auto upright = [](ParityOptions options)
  {
    options.IsUpright = true;
    return options;
  };
  ExpectParity<Filter>("", upright(Values(-2, 2)));
  ExpectParity<Filter>([](auto & filter) { filter.UseImageSpacingOff(); }, upright(OnOne({ 33, 31, 29 })));
  ExpectParity<itk::OpenCLDisplacementFieldJacobianDeterminantFilter<PlaneField, double>>(
    [](auto & filter) {
      filter.SetDerivativeWeights(itk::FixedArray<double, 2>(std::array{ 0.3, 2.0 }));
    },
    upright({}));
  ExpectParity<itk::OpenCLDisplacementFieldJacobianDeterminantFilter<itk::Image<itk::Vector<float, 4>, 4>>>(
    "", upright(OnOne({ 17, 12, 11, 10 })));

  const auto filter = Filter::New();
  filter->SetInput(ToImage<Field3>(Generate(Awkward({ 5, 5, 5 }, FormatOf<Field3>()))));
  filter->Update();
  EXPECT_FLOAT_EQ(filter->GetDerivativeWeights()[2], 1 / filter->GetInput()->GetSpacing()[2]);
}

TEST(DisplacementFieldJacobianDeterminant, FollowsTheDirectionAndNeverFallsBack)
{
  const auto field = ToImage<Field3>(Generate(Awkward({ 7, 6, 5 }, FormatOf<Field3>())));
  for (itk::ImageRegionIteratorWithIndex<Field3> pixel(field, field->GetBufferedRegion()); !pixel.IsAtEnd(); ++pixel)
  {
    // A stretch by 1.2, 1.5 and 0.5 along the physical axes.
    const auto point = field->TransformIndexToPhysicalPoint<double>(pixel.GetIndex()) - field->GetOrigin();
    pixel.Set(itk::Vector<double, 3>(std::array{ 0.2 * point[0], 0.5 * point[1], -0.5 * point[2] }.data()));
  }
  const auto filter = itk::OpenCLDisplacementFieldJacobianDeterminantFilter<Field3>::New();
  filter->SetInput(field);
  filter->Update();
  EXPECT_NEAR(filter->GetOutput()->GetPixel({ -2, 10, 102 }), 1.2 * 1.5 * 0.5, 1e-4);

  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  const auto precise = itk::OpenCLDisplacementFieldJacobianDeterminantFilter<PlaneField, double>::New();
  precise->SetContext(WithoutDouble());
  precise->SetInput(ToImage<PlaneField>(Generate(Awkward({ 7, 6 }, FormatOf<PlaneField>()))));
  EXPECT_ERROR(precise->Update(), "does not fall back");
  precise->SetInput(MakeImage<PlaneField>({ 7, 6 }));
  precise->UpdateLargestPossibleRegion();
  EXPECT_FALSE(precise->GetRanOnDevice());
}

TEST(TransformToDisplacementField, EqualsITKs)
{
  using Filter = itk::OpenCLTransformToDisplacementFieldFilter<Field3>;
  ExpectDefaults(*Filter::New());
  const auto grid = ToImage<Shorts3>(Generate(Awkward({ 33, 31, 29 })));
  for (const int kind : { 0, 1, 2 })
  {
    const auto context = NewContext();
    const auto device = Filter::New();
    const auto cpu = Filter::CPUFilterType::New();
    device->SetContext(context);
    for (Filter::CPUFilterType * filter : std::array<Filter::CPUFilterType *, 2>{ device, cpu })
    {
      kind == 0   ? filter->SetTransform(Tilted<itk::AffineTransform<double, 3>>(*grid))
      : kind == 1 ? filter->SetTransform(Bent<itk::BSplineTransform<double, 3, 3>>(*grid))
                  : filter->SetTransform(Displaced<double>(*grid));
      filter->SetReferenceImage(grid);
      filter->SetUseReferenceImage(kind != 1);
      filter->SetSize({ 40, 17, 23 });
      filter->SetOutputStartIndex({ -4, 2, -6 });
      filter->SetOutputSpacing(grid->GetSpacing() * 0.8);
      filter->SetOutputOrigin(PointAt(*grid, 0.2));
      filter->SetOutputDirection(grid->GetDirection());
    }
    const Picture reference = Result(cpu);
    ExpectItksResult(*device, Result(device), reference, Tolerance());
    context->SetMemoryBudget(40000);
    device->Modified();
    EXPECT_SAME(Result(device), reference);
    EXPECT_GT(device->GetNumberOfTiles(), 1U);
  }
}

TEST(TransformToDisplacementField, StaysOnTheDeviceForAWarp)
{
  const auto image = MakeImage<Shorts3>({ 20, 18, 16 });
  const auto field = itk::OpenCLTransformToDisplacementFieldFilter<Field3>::New();
  field->SetTransform(Tilted<itk::AffineTransform<double, 3>>(*image));
  field->SetSize({ 20, 18, 16 });
  const auto warped = [&](const Warp::CPUFilterType::Pointer & warp)
  {
    warp->SetInput(image);
    warp->SetDisplacementField(field->GetOutput());
    return Result(warp);
  };
  const Traffic traffic;
  const Picture result = warped(Warp::New());
  EXPECT_EQ(traffic().Uploads, 1U);
  EXPECT_EQ(traffic().Downloads, 1U);
  EXPECT_SAME(result, warped(Warp::CPUFilterType::New()));
}
} // namespace
} // namespace test
