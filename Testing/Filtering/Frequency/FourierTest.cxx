#include "FrequencyFilters.h"
#include "itkOpenCLComposeImageFilter.h"
#include "itkOpenCLFilterFactory.h"
#include "itkOpenCLFourier.h"
#include "itkOpenCLMultiplyImageFilter.h"

#include <clocale>

namespace test
{
namespace
{
using Forward = itk::OpenCLForwardFFTImageFilter<Floats3>;
using Inverse = itk::OpenCLInverseFFTImageFilter<Spectra3>;
using ToHalf = itk::OpenCLRealToHalfHermitianForwardFFTImageFilter<Floats3>;
using FromHalf = itk::OpenCLHalfHermitianToRealInverseFFTImageFilter<Spectra3>;

constexpr Tolerance FloatBound{ 1e-5 };

/** Without FFTW, ITK takes only lengths of the factors 2, 3 and 5. */
const ParityOptions FewSizes = Of().On({ { 18, 15, 10 }, { 19, 7, 11 }, { 5, 1, 3 } }, true);

TEST(Fourier, EqualsITK)
{
  ExpectParity<Forward>("", FewSizes);
  ExpectParity<ToHalf>("", FewSizes);
}

TEST(Fourier, TheComplexTransformTurnsAsTheOthersDo)
{
  const Picture image = Generate(Awkward({ 18, 5, 10 }, { ScalarType::Float }));
  const Picture complex =
    After(image, "ShiftScale Scale=0 Compose Input2=@input AsComplex=true Multiply Constant=0,-1");
  const Picture spectrum = Result(Twins<Forward>(image).Parent);
  using Transform = itk::OpenCLComplexToComplexFFTImageFilter<Spectra3>;
  const Twins<Transform> forward(complex);
  ExpectItksResult(*forward.Device, forward.Ours(), spectrum);
  const auto turnBack = [](auto & filter) { filter.SetTransformDirection(Transform::TransformDirectionEnum::INVERSE); };
  EXPECT_SAME(Twins<Transform>(spectrum, turnBack).Ours(), complex, FloatBound);
}

TEST(Fourier, InversesEqualITKAndGiveTheImageBack)
{
  for (const Size & size : { Size{ 18, 15, 10 }, Size{ 9, 4, 5 } })
  {
    const Picture image = Sample(size, { ScalarType::Float });
    const Twins<Inverse> whole(Twins<Forward>(image).Ours());
    whole.ExpectSame();
    EXPECT_SAME(whole.Ours(), image, FloatBound);
    const Twins<ToHalf> half(image);
    const Twins<FromHalf> back(half.Ours(), Text("ActualXDimensionIsOdd=", size[0] % 2));
    EXPECT_EQ(half.Device->GetActualXDimensionIsOdd(), size[0] % 2 == 1);
    back.ExpectSame();
    EXPECT_SAME(back.Ours(), image, FloatBound);
  }
}

/** Compares VkFFT with the sums of the definition, both ways. */
void ExpectFft(itk::OpenCLContext * context, ScalarType type, const Extent & size, unsigned int axis, bool isReal)
{
  SCOPED_TRACE(Text(SizeText({ {}, size }, Axes), " along ", axis, isReal ? ", real " : ", complex ", UserName(type)));
  const Queue queue(*context);
  const Picture values = Sample({ Product(size, 0, Axes) * (isReal ? 1 : 2), 1 }, { type }, Values(-100, 100));
  const auto run = [&](const Picture & input, bool isBackward, bool bySums)
  {
    const auto way = isReal ? (isBackward ? FourierLines::HalfToReal : FourierLines::RealToHalf)
                            : (isBackward ? FourierLines::Backward : FourierLines::Forward);
    const std::int64_t half = Product(size, 1, Axes) * (size[0] / 2 + 1) * 2;
    Picture output(way == FourierLines::RealToHalf ? Plain({ half, 1 }, { type }) : values.Info);
    const itk::OpenCLBuffer from = queue.Table(input.Bytes);
    const itk::OpenCLBuffer to = queue.Allocate(output.Bytes.size());
    FourierLines{ way, type, size, axis, bySums }.Run(queue, from, to);
    output.Bytes = queue.Read<char>(to, output.Bytes.size());
    EXPECT_TRUE(queue.Read<char>(from, input.Bytes.size()) == input.Bytes) << "The input has changed.";
    return output;
  };
  const Tolerance bound{ type == ScalarType::Float ? 3e-6 : 1e-13 };
  const Picture spectrum = run(values, false, false);
  EXPECT_SAME(spectrum, run(values, false, true), bound);
  EXPECT_SAME(run(spectrum, true, false), values, bound);
}

TEST(Fourier, TheFftEqualsTheSums)
{
  const auto context = BothContexts().back();
  ExpectFft(context, ScalarType::Float, { 60, 7, 3, 1 }, 0, true);
  ExpectFft(context, ScalarType::Float, { 19, 5, 1, 1 }, 0, true);
  ExpectFft(context, ScalarType::Double, { 17, 3, 14, 2 }, 2, false);
  // Its tables depend on how many lines a group takes.
  ExpectFft(context, ScalarType::Float, { 37, 362, 2, 1 }, 1, false);
  // It takes two passes.
  ExpectFft(context, ScalarType::Float, { 9, 2048, 1, 1 }, 1, false);
}

TEST(Fourier, TheFftTakesAnyLength)
{
  if (!IsFullRun())
  {
    GTEST_SKIP() << "Each length takes seconds to compile.";
  }
  for (const std::int64_t length :
       { 2, 3, 49, 143, 181, 362, 480, 509, 769, 1021, 1553, 3375, 4096, 4116, 8191, 20000 })
  {
    const auto context = BothContexts().back();
    const ScalarType type = length % 3 == 0 ? ScalarType::Double : ScalarType::Float;
    ExpectFft(context, type, { length, 7, 3, 1 }, 0, true);
    ExpectFft(context,
              type,
              length % 2 == 0 ? Extent{ 37, length, 2, 1 } : Extent{ 5, 32, length, 1 },
              length % 2 == 0 ? 1 : 2,
              false);
  }
}

TEST(Fourier, KeepsTheLocaleAndDoesNotDependOnIt)
{
  const std::string before = std::setlocale(LC_ALL, nullptr);
  const ScopeExit restore([&] { std::setlocale(LC_ALL, before.c_str()); });
  const char * name = std::setlocale(LC_ALL, "de_DE.UTF-8");
  const std::string chosen = name != nullptr ? name : std::setlocale(LC_ALL, "C.UTF-8");
  ExpectFft(NewContext(), ScalarType::Float, { 21, 2, 1, 1 }, 0, false);
  EXPECT_EQ(std::setlocale(LC_ALL, nullptr), chosen);
}

TEST(Fourier, ADeviceWithSmallGroupsTakesTheSums)
{
  ExpectFft(
    NewContext([](Capabilities & caps) { caps.MaximumGroupSize = 1; }), ScalarType::Float, { 3, 700, 1, 1 }, 1, false);
}

TEST(Fourier, ShiftsAndTransformsPastTheBudget)
{
  const Picture image = Sample({ 30, 28, 27 }, { ScalarType::Float });
  for (const char * steps : { "ForwardFFT FFTShift",
                              "FFTPad SizeGreatestPrimeFactor=2 BoundaryCondition=Periodic",
                              "RealToHalfHermitianForwardFFT HalfHermitianToRealInverseFFT" })
  {
    EXPECT_SAME(After(image, steps, WithBudget(40000)), After(image, steps)) << steps;
  }
}

TEST(Fourier, TheFactoryPutsItBehindITKsClass)
{
  using Abstract = itk::ForwardFFTImageFilter<Floats3>;
  itk::OpenCLFilterFactory::RegisterOnly<Forward>();
  const auto filter = Abstract::New();
  itk::OpenCLFilterFactory::UnRegister();
  EXPECT_EQ(filter->GetReferenceCount(), 1);
  const Picture image = Sample({ 64, 64, 30 }, { ScalarType::Float });
  filter->SetInput(ToImage<Floats3>(image));
  const ScopedVariable anySize("ITKCL_MINIMUM_PIXELS", "0");
  EXPECT_SAME(Result(filter), Result(Twins<Forward>(image).Parent), FloatBound);
  EXPECT_TRUE(dynamic_cast<itk::OpenCLFilter &>(*filter).GetRanOnDevice());
}

TEST(Complex, FiltersEqualITK)
{
  ExpectParity<itk::OpenCLMultiplyImageFilter<Spectra3, Spectra3, Spectra3>>("Input2=@other", Of().Within(1e-6));
  ExpectParity<itk::OpenCLComposeImageFilter<Floats3, Spectra3>>([](auto & filter, Scene & scene)
                                                                 { filter.SetInput(1, scene.Image<Floats3>()); });
}
} // namespace
} // namespace test
