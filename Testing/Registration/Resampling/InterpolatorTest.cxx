// Resampling with each interpolator, and in other types and dimensions.

#include "ResamplingFilters.h"
#include "Transforms.h"
#include "itkBSplineResampleImageFunction.h"
#include "itkConstantBoundaryCondition.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkPeriodicBoundaryCondition.h"
#include "itkVectorImage.h"
#include "itkWindowedSincInterpolateImageFunction.h"

/** ITK's own does not compile between dimensions. */
template <>
auto itk::MatrixOffsetTransformBase<double, 2, 3>::GetInverseTransform() const -> InverseTransformBasePointer
{
  return nullptr;
}

namespace test
{
namespace
{
using PlaneAffine = itk::AffineTransform<double, 2>;

template <typename TOutput, typename TMake>
void ExpectParityWith(const TMake & interpolator, const ParityOptions & options = OnOne({ 133, 131 }))
{
  ExpectParity<itk::OpenCLResampleImageFilter<Bytes2, TOutput>>(
    [&](auto & filter)
    {
      OntoItself(filter);
      filter.SetTransform(Tilted<PlaneAffine>(*filter.GetInput()));
      filter.SetInterpolator(interpolator());
    },
    options);
}

template <typename TInterpolator = itk::BSplineInterpolateImageFunction<Bytes2>>
auto SplineOfOrder(unsigned int order)
{
  return [order]
  {
    const auto spline = TInterpolator::New();
    spline->SetSplineOrder(order);
    return spline;
  };
}

TEST(Interpolators, SplinesOfEachOrder)
{
  for (unsigned int order = 0; order <= 5; ++order)
  {
    SCOPED_TRACE(Text("order ", order));
    ExpectParityWith<Doubles2>(SplineOfOrder(order), WithLongAxes());
    if (order == 1 || order == 2 || IsFullRun())
    {
      ExpectParityWith<Floats2>(SplineOfOrder(order), WithLongAxes());
    }
  }
  ExpectParityWith<Doubles2>(SplineOfOrder<itk::BSplineInterpolateImageFunction<Bytes2, double, float>>(3));

  // A spline overshoots a sharp edge, past the type's range.
  ExpectParityWith<Bytes2>(SplineOfOrder(3), WithLongAxes(Mask(255)));
}

TEST(Interpolators, ASplineOfGivenCoefficients)
{
  ExpectParity<itk::OpenCLResampleImageFilter<Floats2, Floats2>>(
    [](auto & filter)
    {
      OntoItself(filter);
      filter.SetTransform(Bent<itk::BSplineTransform<double, 2, 2>>(*filter.GetInput()));
      filter.SetInterpolator(itk::BSplineResampleImageFunction<Floats2, double>::New());
    },
    OnOne({ 133, 131 }));
}

template <unsigned int VRadius, typename TWindow, typename TBorder = itk::ZeroFluxNeumannBoundaryCondition<Bytes2>>
using Sinc = itk::WindowedSincInterpolateImageFunction<Bytes2, VRadius, TWindow, TBorder>;

TEST(Interpolators, SincsOfEachWindowAndBorder)
{
  using namespace itk::Function;
  ExpectParityWith<Floats2>(itk::WindowedSincInterpolateImageFunction<Bytes2, 4>::New, {});
  ExpectParityWith<Doubles2>(Sinc<3, CosineWindowFunction<3>, itk::ConstantBoundaryCondition<Bytes2>>::New);
  ExpectParityWith<Bytes2>(Sinc<5, LanczosWindowFunction<5>>::New);
  ExpectParityWith<Doubles2>(Sinc<3, BlackmanWindowFunction<3>>::New);

  // ITK's periodic border reads outside the image for a point below the first pixel's centre, so all lie above it.
  ExpectParity<itk::OpenCLResampleImageFilter<Bytes2, Doubles2>>(
    [](auto & filter)
    {
      OntoItself(filter);
      filter.SetOutputOrigin(filter.GetOutputOrigin() + filter.GetOutputDirection() * filter.GetOutputSpacing() * 0.3);
      filter.SetInterpolator(Sinc<2, WelchWindowFunction<3>, itk::PeriodicBoundaryCondition<Bytes2>>::New());
    },
    OnOne({ 133, 131 }));
}

TEST(Interpolators, ConstantImagesOfEachValueRoundAsInITK)
{
  Twins<itk::OpenCLResampleImageFilter<Bytes2, Bytes2>> twins(Generate(Awkward({ 12, 9 })),
                                                              Through(Tilted<PlaneAffine, 2>));
  for (int run = 0; run < 2; ++run)
  {
    for (int value = 1; value <= 255; ++value)
    {
      twins.Image->FillBuffer(value);
      twins.Image->Modified();
      ASSERT_NO_FATAL_FAILURE(twins.ExpectSame(Tolerance())) << value;
    }
    twins.Set([](auto & filter) { filter.SetInterpolator(SplineOfOrder(3)()); });
  }
}

template <typename TInterpolation, typename TTransformation>
void ExpectParityInPrecision()
{
  for (const int kind : { 0, 1, 2 })
  {
    SCOPED_TRACE(Text("transform ", kind));
    ExpectParity<itk::OpenCLResampleImageFilter<Floats2, Floats2, TInterpolation, TTransformation>>(
      [&](auto & filter)
      {
        const Floats2 & image = *filter.GetInput();
        OntoItself(filter);
        kind == 0   ? filter.SetTransform(Tilted<itk::AffineTransform<TTransformation, 2>>(image))
        : kind == 1 ? filter.SetTransform(Bent<itk::BSplineTransform<TTransformation, 2, 1>>(image))
                    : filter.SetTransform(Displaced<TTransformation>(image));
      },
      OnOne({ 517, 90 }));
  }
}

TEST(Interpolators, WithPointsOrIndicesInFloat)
{
  ExpectParityInPrecision<float, float>();
  ExpectParityInPrecision<float, double>();
}

TEST(Interpolators, VectorsInFourDimensions)
{
  using Vectors = itk::VectorImage<unsigned char, 4>;
  ExpectParity<itk::OpenCLResampleImageFilter<Vectors, Vectors>>(
    [](auto & filter)
    {
      OntoItself(filter);
      filter.SetTransform(Tilted<itk::AffineTransform<double, 4>>(*filter.GetInput()));
      std::array<unsigned char, 3> outside{ 1, 20, 200 };
      filter.SetDefaultPixelValue(Vectors::PixelType(outside.data(), 3));
    },
    OnOne({ 17, 12, 11, 10 }));
}

TEST(Interpolators, AnObliqueSliceOfAVolume)
{
  const auto plane = itk::MatrixOffsetTransformBase<double, 2, 3>::New();
  const std::array<double, 9> values{ 0.9, 0.1, -0.2, 0.8, 0.4, 0.3, 1, 2, 3 };
  plane->CopyInParameters(values.begin(), values.end());
  const auto slice = [&](auto & filter)
  {
    filter.SetSize({ 25, 22 });
    filter.SetTransform(plane);
  };
  Twins<itk::OpenCLResampleImageFilter<Bytes3, Bytes2>>(Sample({ 20, 18, 16 }, {}), slice).ExpectSame(Tolerance());
}
} // namespace
} // namespace test
