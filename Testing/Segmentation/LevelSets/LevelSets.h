#ifndef LevelSets_h
#define LevelSets_h

#include "Chain.h"
#include "Parity.h"

#include <cmath>

namespace test
{
/** The signed distance to balls that lie `pitch` pixels apart along each axis, in units of the finest spacing. */
inline Picture Balls(ImageInfo info, std::int64_t pitch, double radius)
{
  info.Pixel = { ScalarType::Float };
  Picture picture(info);
  const double unit = *std::min_element(info.Spacing.begin(), info.Spacing.begin() + info.Dimension);
  for (std::size_t i = 0; i < picture.Scalars(); ++i)
  {
    double squares = 0;
    auto rest = static_cast<std::int64_t>(i);
    for (unsigned int axis = 0; axis < info.Dimension; rest /= info.Largest.Size[axis++])
    {
      const std::int64_t period = std::min(pitch, info.Largest.Size[axis]);
      squares += std::pow((rest % info.Largest.Size[axis] % period - 0.49 * period) * info.Spacing[axis], 2);
    }
    picture.Set(i, std::sqrt(squares) - radius * unit);
  }
  return picture;
}

/** The overlap of two level sets' insides. */
inline double Dice(const Picture & a, const Picture & b)
{
  double both = 0;
  double sum = 0;
  for (std::size_t i = 0; i < a.Scalars(); ++i)
  {
    const bool inA = a.At(i).As<double>() < 0;
    const bool inB = b.At(i).As<double>() < 0;
    both += inA && inB ? 2 : 0;
    sum += (inA ? 1 : 0) + (inB ? 1 : 0);
  }
  return both / sum;
}

/** For settings whose speed and advection are ITK's to the last bit. */
inline ParityOptions Exactly()
{
  return Of(Values(-3, 3)).Within(0);
}

/** A device filter and its CPU parent with the same inputs and settings. */
template <typename TFilter>
struct Evolution : Twins<TFilter>
{
  using Cpu = typename TFilter::CPUFilterType;
  using Twins<TFilter>::Device;
  using Twins<TFilter>::Parent;

  Evolution(const Picture & start, const Picture & feature, const std::function<void(Cpu &)> & setup)
    : Twins<TFilter>(start,
                     std::pair([&](Cpu & filter)
                               { filter.SetFeatureImage(ToImage<typename Cpu::FeatureImageType>(feature)); },
                               setup))
  {
  }

  void ExpectSameRun() const
  {
    this->ExpectSame(Tolerance());
    EXPECT_EQ(Device->GetElapsedIterations(), Parent->GetElapsedIterations());
    EXPECT_NEAR(Device->GetRMSChange(), Parent->GetRMSChange(), 1e-4 * Parent->GetRMSChange());
  }

  /** The surface must also have moved, or any filter would pass. */
  void ExpectOverlap(const std::string & name) const
  {
    const Picture reference = Result(Parent);
    const double dice = Dice(Result(Device), reference);
    testing::Test::RecordProperty(
      name, Text(dice, " after ", Device->GetElapsedIterations(), " and ", Parent->GetElapsedIterations()));
    EXPECT_GE(dice, 0.98) << name;
    EXPECT_LT(Dice(Picture::Of(Parent->GetInput()), reference), 0.95) << name;
  }
};

/** A real image, the range of a tissue in it, and the gradient's length at an edge. */
struct Specimen
{
  std::string Path;
  float Lower;
  float Upper;
  double Edge;

  /** For two dimensions, a volume gives its middle slice. */
  Picture Read(unsigned int dimension) const
  {
    Picture picture = ReadRealImage(Path).CastTo(ScalarType::Float);
    if (picture.Info.Dimension > dimension)
    {
      Box slice = picture.Region;
      slice.Index[2] = slice.Size[2] / 2;
      slice.Size[2] = 1;
      picture = picture.Cropped(slice);
      const ImageInfo volume = picture.Info;
      picture.Info = Plain({ slice.Size[0], slice.Size[1] }, volume.Pixel);
      std::copy_n(volume.Spacing.begin(), 2, picture.Info.Spacing.begin());
      picture.Region = picture.Info.Largest;
    }
    return picture;
  }
};

/** Calls `check` with each real image, a first level set for it, and an iteration count: early and late. */
inline void ForRealImages(
  unsigned int dimension,
  const std::function<void(const Specimen &, const Picture & image, const Picture & start, unsigned int iterations)> &
    check)
{
  std::vector<Specimen> specimens{ { "mr_brain/HeadMRVolume.mha", 50, 120, 6 },
                                   { "mr_brain/aniso_vox.nii.gz", 120, 500, 20 } };
  if (dimension == 2 || IsFullRun())
  {
    specimens.push_back({ "ct_lung/3DCT_lung_baseline_small.mha", -1000, -400, 40 });
    specimens.push_back({ "ct_abdomen/example_ct_sm.nii.gz", 0, 200, 15 });
  }
  if (dimension == 2)
  {
    specimens.push_back({ "slices_2d/RatLungSlice1.mha", 20, 120, 8 });
    specimens.push_back({ "mr_brain/ch2.nii.gz", 95, 130, 6 });
  }
  for (const Specimen & specimen : HasRealImages() ? specimens : std::vector<Specimen>())
  {
    const Picture image = specimen.Read(dimension);
    const Picture start = Balls(image.Info, dimension == 2 ? 20 : 30, dimension == 2 ? 4 : 6);
    check(specimen, image, start, 25);
    if (dimension == 2 || IsFullRun())
    {
      check(specimen, image, start, dimension == 2 ? 300 : 150);
    }
  }
}
} // namespace test

#endif
