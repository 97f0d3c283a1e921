#ifndef Demons_h
#define Demons_h

#include "Parity.h"

namespace test
{
using SliceField = itk::Image<itk::Vector<double, 2>, 2>;

/** ExpectParity() with a moving image, and three iterations. */
template <typename TFilter, typename TSetup>
void ExpectDemonsParity(const TSetup & setup, const ParityOptions & options = {})
{
  ExpectParity<TFilter>(std::make_pair("MovingImage=@other NumberOfIterations=3", setup), options);
}

/** One small oblique grid, for trying a setter. */
inline ParityOptions Small(unsigned int dimension)
{
  return ParityOptions().On(
    { dimension == 2 ? std::vector<std::int64_t>{ 23, 18 } : std::vector<std::int64_t>{ 13, 11, 7 } });
}

/** Gives the filter a moving image with another size, spacing, start and direction, which covers part of the fixed one.
 */
template <typename TFilter>
void MoveToAnotherGrid(TFilter & filter, const Scene & scene)
{
  using Moving = typename TFilter::MovingImageType;
  ImageInfo info = scene.Info();
  info.Pixel = FormatOf<Moving>();
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    const double x = info.Direction[axis][0];
    const double y = info.Direction[axis][1];
    info.Direction[axis][0] = std::cos(0.1) * x + std::sin(0.1) * y;
    info.Direction[axis][1] = std::cos(0.1) * y - std::sin(0.1) * x;
    info.Spacing[axis] *= 0.99;
    info.Largest.Index[axis] += 1;
    info.Largest.Size[axis] += axis == 0 ? 4 : -2;
  }
  filter.SetMovingImage(ToImage<Moving>(Generate(info, Values(), 5)));
  // Otherwise ITK's symmetric filters refuse it.
  filter.SetCoordinateTolerance(1e6);
  filter.SetDirectionTolerance(1e6);
}

/** The setters that all three filters have. */
template <typename TFilter>
void ExpectCommonSettersWork()
{
  using Cpu = typename TFilter::CPUFilterType;
  const ParityOptions small = Small(Cpu::ImageDimension);
  for (const char * words : { "SmoothDisplacementField=false",
                              "SmoothUpdateField=true UpdateFieldStandardDeviations=4,0",
                              "StandardDeviations=1.5 MaximumError=0.0001 MaximumKernelWidth=4",
                              "IntensityDifferenceThreshold=150",
                              "MaximumRMSError=100",
                              "NumberOfIterations=0" })
  {
    SCOPED_TRACE(words);
    ExpectDemonsParity<TFilter>(words, small);
  }
  ExpectDemonsParity<TFilter>(
    [](Cpu & filter, Scene & scene)
    { filter.SetInitialDisplacementField(scene.Image<typename Cpu::DisplacementFieldType>(Values(-4, 4))); },
    small);
  ExpectDemonsParity<TFilter>([](Cpu & filter) { filter.UseImageSpacingOff(); }, small);
  ExpectDemonsParity<TFilter>(MoveToAnotherGrid<Cpu>, small);
}

/** A run on a real image and a smoothly deformed copy. It logs what an observer sees. */
template <typename TBase>
struct DemonsRun
{
  explicit DemonsRun(TBase * filter)
    : Filter(filter)
  {
    constexpr unsigned int dimension = TBase::ImageDimension;
    // ITK's MultiResolutionPDEDeformableRegistration takes only images that start at index 0.
    ImageInfo generated = Awkward(std::vector<std::int64_t>(dimension, 30), { ScalarType::Int16 });
    generated.Largest.Index = {};
    const Picture fixed = !HasRealImages() ? Generate(generated)
                          : dimension == 2 ? ReadRealImage("slices_2d/RatLungSlice1.mha")
                                           : ReadRealImage("mr_brain/aniso_vox.nii.gz");
    Picture moving = fixed;
    const auto width = static_cast<std::size_t>(fixed.Region.Size[0]);
    for (std::size_t i = 0; i < fixed.Scalars(); ++i)
    {
      const std::size_t y = i / width % static_cast<std::size_t>(fixed.Region.Size[1]);
      const auto shift = static_cast<std::size_t>(2 + 2 * std::sin(0.1 * static_cast<double>(y)));
      moving.Set(i, fixed.At((i + shift + width) % fixed.Scalars()));
    }
    Filter->SetFixedImage(ToImage<typename TBase::FixedImageType>(fixed));
    Filter->SetMovingImage(ToImage<typename TBase::MovingImageType>(moving));
    Filter->SetNumberOfIterations(20);
    Filter->AddObserver(itk::IterationEvent(),
                        [this](const itk::EventObject &)
                        {
                          this->Note();
                          Observer(*Filter);
                        });
  }

  Picture Field()
  {
    Picture field = Result(Filter);
    this->Note();
    return field;
  }

  void Note()
  {
    Log.insert(Log.end(),
               { static_cast<double>(Filter->GetElapsedIterations()), Filter->GetMetric(), Filter->GetRMSChange() });
  }

  typename TBase::Pointer Filter;
  std::function<void(TBase &)> Observer = [](TBase &) {};
  std::vector<double> Log;
};

/** Runs ITK's filter and the device's, the latter through a pointer to ITK's class. Gives the iterations taken. */
template <typename TFilter>
itk::IdentifierType ExpectSameRun(const std::function<void(DemonsRun<typename TFilter::CPUFilterType> &)> & setup)
{
  using Cpu = typename TFilter::CPUFilterType;
  DemonsRun<Cpu> cpu(Cpu::New());
  DemonsRun<Cpu> device(TFilter::New());
  setup(cpu);
  setup(device);
  EXPECT_SAME(device.Field(), cpu.Field());
  EXPECT_EQ(device.Log.size(), cpu.Log.size());
  for (std::size_t i = 0; i < std::min(device.Log.size(), cpu.Log.size()); ++i)
  {
    // ITK's threads add up their sums in any order, and the squared changes are rounded to the field's type.
    EXPECT_NEAR(device.Log[i], cpu.Log[i], 1e-7 * cpu.Log[i]) << "entry " << i;
  }
  return device.Filter->GetElapsedIterations();
}
} // namespace test

#endif
