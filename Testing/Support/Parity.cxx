#include "Parity.h"

#include "Promise.h"

#include <filesystem>
#include <fstream>
#include <utility>

namespace test
{
namespace
{
struct Hooks : itk::OpenCLFilter
{
  static Request RequestOf(const itk::OpenCLFilter & filter)
  {
    Request request;
    (filter.*&Hooks::Describe)(request);
    return request;
  }
};

/** Odd sizes, whole packets and words, rows of several work-groups, and axes of one pixel. */
std::vector<Size> UsualSizes(unsigned int dimension)
{
  switch (dimension)
  {
    case 2:
      return { { 133, 131 }, { 64, 32 }, { 517, 9 }, { 7, 5 }, { 1, 9 }, { 40, 1 }, { 1, 1 } };
    case 3:
      return { { 33, 31, 29 }, { 64, 16, 8 }, { 261, 5, 4 }, { 5, 5, 1 }, { 1, 1, 40 }, { 1, 1, 1 } };
    default:
      return { { 17, 12, 11, 10 }, { 32, 4, 4, 4 }, { 3, 1, 2, 1 } };
  }
}

/** A real image, scaled to levels between 0 and 1. */
const Picture & RealLevels(unsigned int dimension)
{
  static std::map<unsigned int, Picture> pictures;
  if (pictures.count(dimension) == 0)
  {
    const char * const files[] = { "slices_2d/RatLungSlice1.mha",
                                   "mr_brain/aniso_vox.nii.gz",
                                   "mr_brain/example4d.nii.gz" };
    Picture picture = ReadRealImage(files[dimension - 2]).CastTo(ScalarType::Double);
    if (dimension == 4)
    {
      picture = picture.Cropped({ { 30, 20, 6, 0 }, { 50, 40, 12, 2 } });
      picture.Info.Largest = picture.Region;
    }
    auto * values = reinterpret_cast<double *>(picture.Bytes.data());
    const double highest = *std::max_element(values, values + picture.Scalars());
    std::transform(
      values, values + picture.Scalars(), values, [&](double value) { return std::sqrt(value / highest); });
    pictures[dimension] = picture;
  }
  return pictures[dimension];
}

/** One filter on one scene. */
class Trial
{
public:
  Trial(const Subject & subject, Scene scene, itk::OpenCLContext * context)
    : Inputs(std::move(scene))
    , Filter(subject.Make(context != nullptr, Inputs, false))
    , Device(dynamic_cast<itk::OpenCLFilter *>(Filter.GetPointer()))
    , m_Access(*subject.Output)
  {
    if (context != nullptr)
    {
      Device->SetContext(context);
    }
  }

  Picture Whole() const
  {
    Filter->UpdateLargestPossibleRegion();
    return Picture::Of(*Filter->GetIndexedOutputs().front(), m_Access);
  }

  Picture Part(const Box & part) const
  {
    itk::DataObject & output = *Filter->GetIndexedOutputs().front();
    output.UpdateOutputInformation();
    m_Access.SetRequested(output, part);
    output.Update();
    return Picture::Of(output, m_Access).Cropped(part);
  }

  Scene Inputs;
  itk::ProcessObject::Pointer Filter;
  itk::OpenCLFilter * Device;

private:
  const ImageAccess & m_Access;
};

void CheckStreaming(const Subject & subject, const Scene & scene, itk::OpenCLContext * context, const Picture & whole)
{
  const Box & all = whole.Region;
  const unsigned int last = whole.Info.Dimension - 1;
  for (const std::int64_t divisions : { 2, 7, 29 })
  {
    SCOPED_TRACE(Text(divisions, " divisions"));
    const Trial trial(subject, scene, context);
    Box part = all;
    part.Size[last] = DivideUp(all.Size[last], divisions);
    for (; part.Index[last] < all.End(last); part.Index[last] += part.Size[last])
    {
      ASSERT_EQ(Difference(trial.Part(part.Intersection(all)), whole.Cropped(part.Intersection(all))), "");
    }
    // The source holds no more than it was asked for, so a chunk's edge cannot pass for the image's.
    const Request request = Hooks::RequestOf(*trial.Device);
    const Description & description = DescriptionOf(*trial.Filter);
    part.Index[last] = all.Index[last];
    const Box needed = description.Create(request.ToCall())->InputBox(0, description.NeedsWholeImage ? all : part);
    EXPECT_TRUE(needed.IsEmpty() || trial.Inputs.Requests().front() == needed)
      << "The input was asked for more than is needed.";
  }
  Box inner = all;
  for (unsigned int axis = 0; axis <= last; ++axis)
  {
    inner.Index[axis] += all.Size[axis] / 3;
    inner.Size[axis] = DivideUp(all.Size[axis], 4);
  }
  EXPECT_SAME(Trial(subject, scene, context).Part(inner), whole.Cropped(inner)) << "for an inner block";
}

void CheckTiling(
  const Subject & subject, const Scene & scene, itk::OpenCLContext * context, const Picture & whole, bool expectsTiles)
{
  context->ReleaseIdleMemory();
  const Traffic traffic(context);
  const std::uint64_t heldByOthers = traffic().PeakDeviceBytes;
  EXPECT_SAME(Trial(subject, scene, context).Whole(), whole) << "when run again";

  const std::uint64_t budget = heldByOthers + (traffic().PeakDeviceBytes - heldByOthers) / 3;
  context->SetMemoryBudget(budget);
  const ScopeExit restore([&] { context->SetMemoryBudget(0); });
  context->ResetStatistics();
  const Trial trial(subject, scene, context);
  try
  {
    EXPECT_SAME(trial.Whole(), whole) << "in " << trial.Device->GetNumberOfTiles() << " tiles";
    EXPECT_LE(traffic().PeakDeviceBytes, budget);
  }
  catch (const itk::OpenCLOutOfMemoryError & error)
  {
    EXPECT_FALSE(expectsTiles && DescriptionOf(*trial.Filter).Tiles) << error.what();
  }
}

/** A class inherits its output's geometry from ITK, but the command line has only the operation's. */
void CheckOperationsGeometry(const Trial & trial, const ImageInfo & expected)
{
  const ImageInfo info = DescriptionOf(*trial.Filter).Create(Hooks::RequestOf(*trial.Device).ToCall())->Output();
  EXPECT_EQ(std::tie(info.Dimension, info.Spacing, info.Direction),
            std::tie(expected.Dimension, expected.Spacing, expected.Direction));
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    EXPECT_NEAR(info.Origin[axis], expected.Origin[axis], 1e-12);
  }
}

bool IsFirstCallInTest()
{
  static const testing::TestInfo * previous = nullptr;
  const testing::TestInfo * current = testing::UnitTest::GetInstance()->current_test_info();
  return std::exchange(previous, current) != current;
}

std::string ValueText(const Settings & settings, const std::string & name)
{
  if (!settings.Has(name) || !settings.IsNumeric(name))
  {
    return settings.Has(name) ? settings.String(name) : "unset";
  }
  std::vector<std::string> numbers;
  for (const Scalar & number : settings.List(name))
  {
    numbers.push_back(number.ToString());
  }
  return Join(numbers, ",");
}
} // namespace

Picture Scene::NextPicture(PixelFormat pixel, const Content & content, std::size_t number) const
{
  ImageInfo info = m_Info;
  info.Pixel = pixel;
  if (m_Levels == nullptr || number > 0)
  {
    return Generate(info, content, number + 1);
  }
  Picture picture(info);
  Random random(1);
  for (std::size_t i = 0; i < picture.Scalars(); ++i)
  {
    // Each further component is the image, shifted.
    const std::size_t from = (i / pixel.Components + 7 * (i % pixel.Components)) % m_Levels->Scalars();
    picture.Set(i, content(m_Levels->At(from).As<double>(), random, pixel.Type));
  }
  return picture;
}

Content ContentNamed(const std::string & name)
{
  return name == "mask"     ? Mask(1)
         : name == "labels" ? Values(0, 4)
         : name == "field"  ? Values(-3, 3)
                            : Values(-20, 120);
}

Picture Scene::NamedPicture(PixelFormat pixel, const std::string & name) const
{
  if (name == "@kernel")
  {
    return Generate(Awkward(Size(m_Info.Dimension, 2), pixel), Values(1, 20));
  }
  Picture picture = this->NextPicture(pixel, name == "@other" ? Other : ContentNamed(name.substr(1)), m_Sources.size());
  const Picture first = name == "@above" || name == "@below" ? this->NextPicture(pixel, First, 0) : Picture();
  for (std::size_t i = 0; i < first.Scalars(); ++i)
  {
    picture.Set(i, (picture.At(i) < first.At(i)) == (name == "@above") ? first.At(i) : picture.At(i));
  }
  return picture;
}

ParityOptions Centred(ParityOptions options, unsigned int axis)
{
  options.Correct = [axis](Picture & reference, const ImageInfo & input)
  {
    const double middle = input.Largest.Index[axis] + (input.Largest.Size[axis] - 1) / 2.0;
    for (unsigned int row = 0; row < Axes && reference.Info.Dimension == input.Dimension; ++row)
    {
      reference.Info.Origin[row] = input.Origin[row] + input.Direction[row][axis] * middle * input.Spacing[axis];
    }
  };
  return options;
}

void ExpectDefaults(const itk::ProcessObject & filter)
{
  Description description = DescriptionOf(filter);
  const Call given = Hooks::RequestOf(dynamic_cast<const itk::OpenCLFilter &>(filter)).ToCall();
  Call bare = given;
  bare.Parameters = {};
  for (Parameter parameter : std::vector(description.Parameters))
  {
    if (given.Parameters.Has(parameter.Name) && !parameter.ItkDefault.value_or(parameter.Default).empty())
    {
      // ITK's default may be a value that the user has to replace.
      parameter.IsRequired = false;
      description.Parameters = { parameter.Within(-HUGE_VAL, HUGE_VAL) };
      Settings ours = description.Complete(bare).Parameters;
      // ITK keeps some reals in the pixels' type.
      if (parameter.Type == Parameter::Real && parameter.Values == Parameter::One &&
          given.Parameters.Number(parameter.Name).Type() == ScalarType::Float)
      {
        ours.Set(parameter.Name, static_cast<double>(static_cast<float>(ours.Real(parameter.Name))));
      }
      EXPECT_EQ(ValueText(ours, parameter.Name), ValueText(description.Complete(given).Parameters, parameter.Name))
        << description.Name << "'s default " << parameter.Name << " is not ITK's.";
    }
  }
}

void ExpectItksResult(const itk::ProcessObject & filter,
                      const Picture & result,
                      const Picture & reference,
                      std::optional<Tolerance> tolerance)
{
  const Tolerance stated = StatedBound(filter, reference.Info.Pixel.Type);
  ASSERT_TRUE(dynamic_cast<const itk::OpenCLFilter &>(filter).GetRanOnDevice());
  ASSERT_EQ(Difference(result, reference, tolerance.value_or(stated)), "");
  const std::size_t size = SizeOf(reference.Info.Pixel.Type);
  const bool varies = reference.Scalars() > 1 &&
                      !std::equal(reference.Bytes.begin() + size, reference.Bytes.end(), reference.Bytes.begin());
  if (const std::filesystem::path record = Environment("ITKCL_TEST_RECORD"); !record.empty() && varies)
  {
    std::filesystem::create_directories(record);
    std::ofstream(record / DescriptionOf(filter).Name) << "compared\n";
  }
}

void CheckParity(const Subject & subject, const ParityOptions & options)
{
  std::vector<Scene> scenes;
  const auto add = [&](ImageInfo info, const Picture * levels)
  {
    info.Direction = options.IsUpright ? ImageInfo().Direction : info.Direction;
    scenes.emplace_back(info, levels).First = options.Input;
    scenes.back().Other = options.Other;
  };
  for (const auto & size : options.Sizes.empty() ? UsualSizes(subject.Dimension) : options.Sizes)
  {
    if (*std::min_element(size.begin(), size.end()) >= options.ShortestAxis)
    {
      add(scenes.size() % 2 == 0 ? Awkward(size) : Plain(size), nullptr);
    }
  }
  const std::size_t skipped = Environment("ITKCL_TEST_ONLY_REAL_IMAGES").empty() ? 0 : scenes.size();
  if (options.Sizes.empty() && HasRealImages() && (subject.Dimension < 4 || options.ShortestAxis <= 2))
  {
    add(RealLevels(subject.Dimension).Info, &RealLevels(subject.Dimension));
  }
  std::vector contexts = BothContexts();
  contexts.resize(IsFirstCallInTest() || IsFullRun() ? contexts.size() : 1);

  Scene bareScene = scenes.front();
  const auto bare = subject.Make(true, bareScene, true);
  ExpectDefaults(*bare);
  const Description & description = DescriptionOf(*bare);
  if (!HasDouble(*contexts.front()) &&
      ErrorOf([&] { Trial(subject, scenes.front(), contexts.front()).Whole(); }).find("has double (float64) pixels") !=
        std::string::npos)
  {
    return;
  }

  for (std::size_t number = skipped; number < scenes.size(); ++number)
  {
    const Scene & scene = scenes[number];
    SCOPED_TRACE(Text(description.Name, " on ", SizeText(scene.Info().Largest, subject.Dimension)));
    Picture reference;
    const std::string refusal = ErrorOf([&] { reference = Trial(subject, scene, nullptr).Whole(); });
    if (refusal != "no exception")
    {
      // Where ITK refuses a size, so may we; but not the main one, and not by a crash.
      ASSERT_NE(number, 0U) << "ITK's filter throws: " << refusal;
      ErrorOf([&] { Trial(subject, scene, contexts.front()).Whole(); });
      continue;
    }
    if (options.Correct)
    {
      options.Correct(reference, scene.Info());
    }
    for (const auto & context : contexts)
    {
      SCOPED_TRACE(Text(
        UserName(reference.Info.Pixel.Type), " output", context == contexts.front() ? "" : ", with the GPU's kernels"));
      Picture whole;
      {
        const Trial trial(subject, scene, context);
        whole = trial.Whole();
        ASSERT_NO_FATAL_FAILURE(ExpectItksResult(*trial.Filter, whole, reference, options.Bound));
        description.Family == "Grid" ? CheckOperationsGeometry(trial, whole.Info) : void();
      }
      if (number == 0)
      {
        CheckStreaming(subject, scene, context, whole);
        CheckTiling(subject, scene, context, whole, options.ExpectsTiles);
      }
    }
  }
}
} // namespace test
