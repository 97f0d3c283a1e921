#include "MeasuresFilters.h"
#include "itkOpenCLLabelTable.h"
#include "itkShiftScaleImageFilter.h"

namespace test
{
namespace
{
using FloatStatistics = itk::OpenCLLabelStatisticsImageFilter<Floats3, Labels3>;
using ShortStatistics = itk::OpenCLLabelStatisticsImageFilter<Shorts3, Labels3>;

/** Blobs with labels that are far apart, down from the type's highest value. */
Content SparseLabels(int count)
{
  return [count](double level, Random &, ScalarType type)
  {
    const auto rank = static_cast<std::uint64_t>(level * count);
    return Scalar(rank == 3 ? 0 : Scalar::Highest(type).As<std::uint64_t>() - rank * rank * 65536).CastTo(type);
  };
}

/** What the getters of ITK's own class give: first the numbers that are exact, then each kind of sum. */
template <typename TFilter>
std::vector<Picture> NumbersOf(TFilter & filter)
{
  filter.Update();
  auto labels = filter.GetValidLabelValues();
  std::sort(labels.begin(), labels.end());
  std::vector<std::vector<double>> kinds(5);
  kinds[0] = { double(filter.GetNumberOfLabels()), double(filter.HasLabel(12345)), filter.GetMean(12345) };
  for (const auto label : labels)
  {
    kinds[0].insert(kinds[0].end(),
                    { double(label % 1000003),
                      double(filter.GetCount(label)),
                      filter.GetMinimum(label),
                      filter.GetMaximum(label),
                      filter.GetMedian(label),
                      double(filter.GetRegion(label).GetNumberOfPixels()) });
    const auto box = filter.GetBoundingBox(label);
    kinds[0].insert(kinds[0].end(), box.begin(), box.end());
    const auto histogram = filter.GetHistogram(label);
    for (std::size_t bin = 0; histogram && bin < histogram->Size(); ++bin)
    {
      kinds[0].push_back(double(histogram->GetFrequency(bin)));
    }
    kinds[1].push_back(filter.GetSum(label));
    kinds[2].push_back(filter.GetMean(label));
    kinds[3].push_back(filter.GetVariance(label));
    kinds[4].push_back(filter.GetSigma(label));
  }
  std::vector<Picture> pictures(kinds.size());
  std::transform(kinds.begin(), kinds.end(), pictures.begin(), NumbersIn);
  return pictures;
}

void ExpectNumbers(const std::vector<Picture> & numbers, const std::vector<Picture> & reference, double bound = 0)
{
  for (std::size_t kind = 0; kind < numbers.size(); ++kind)
  {
    EXPECT_SAME(numbers[kind], reference[kind], Tolerance{ kind == 0 ? 0 : bound }) << "kind " << kind;
  }
}

/** Compares with ITK, and then expects the very same from the GPU's kernels, streamed, and under a budget. */
template <typename TFilter>
void ExpectStatistics(
  const Picture & image,
  const Picture & labels,
  const std::function<void(typename TFilter::CPUFilterType &)> & setup = [](auto &) {},
  std::uint64_t budget = 40000)
{
  SCOPED_TRACE(SizeText(image.Region, image.Info.Dimension));
  const auto cpu = TFilter::CPUFilterType::New();
  const auto device = TFilter::New();
  const auto source = Source<typename TFilter::InputImageType>::New(image);
  const auto labelSource = Source<typename TFilter::LabelImageType>::New(labels);
  cpu->SetInput(ToImage<typename TFilter::InputImageType>(image));
  cpu->SetLabelInput(ToImage<typename TFilter::LabelImageType>(labels));
  device->SetInput(cpu->GetInput());
  device->SetLabelInput(cpu->GetLabelInput());
  ExpectDefaults(*device);
  setup(*cpu);
  setup(*device);
  typename TFilter::CPUFilterType & asParent = *device;
  const auto numbers = NumbersOf(asParent);
  ExpectItksResult(*device, numbers.front(), NumbersOf(*cpu).front(), Tolerance());
  ExpectNumbers(numbers, NumbersOf(*cpu), 1e-12);

  device->SetContext(WithBudget(budget));
  ExpectNumbers(NumbersOf(asParent), numbers);
  EXPECT_TRUE(device->GetNumberOfTiles() > 1 || image.Bytes.size() < budget);

  device->SetInput(source->GetOutput());
  device->SetLabelInput(labelSource->GetOutput());
  device->SetNumberOfStreamDivisions(3);
  device->SetContext(GpuLikeContext());
  ExpectNumbers(NumbersOf(asParent), numbers);
  EXPECT_EQ(labelSource->Requests.size() > 1, image.Region.Pixels() > 1);
}

template <typename TFilter>
void ExpectOnSize(
  const Size & size,
  const Content & values,
  const Content & labels,
  const std::function<void(typename TFilter::CPUFilterType &)> & setup = [](auto &) {})
{
  ExpectStatistics<TFilter>(Generate(Awkward(size, FormatOf<typename TFilter::InputImageType>()), values),
                            Generate(Awkward(size, FormatOf<typename TFilter::LabelImageType>()), labels, 2),
                            setup);
}

TEST(LabelStatistics, EqualsITKOnSparseLabels)
{
  for (const auto & size : { Size{ 33, 131, 9 }, { 2100, 3, 2 }, { 1, 1, 40 }, { 1, 1, 1 } })
  {
    ExpectOnSize<ShortStatistics>(size, AnyBits(), SparseLabels(9));
    ExpectOnSize<FloatStatistics>(size, Values(), SparseLabels(200));
  }
  ExpectOnSize<FloatStatistics>({ 33, 31, 9 }, AnyBits(), AnyBits());
  using LongStatistics = itk::OpenCLLabelStatisticsImageFilter<Longs4, Longs4>;
  ExpectOnSize<LongStatistics>({ 17, 12, 11, 5 }, AnyBits(), SparseLabels(20));
  ExpectOnSize<LongStatistics>({ 17, 12, 11, 5 }, Values(), Values(-9, 9));
}

TEST(LabelStatistics, HasITKsHistogramsAndMedians)
{
  const auto some = [](auto & filter) { filter.SetHistogramParameters(37, 0.1, 800); };
  const auto all = [](auto & filter) { filter.UseHistogramsOn(); };
  const auto none = [](auto & filter) { filter.SetHistogramParameters(1, 5000, 6000); };
  ExpectOnSize<ShortStatistics>({ 33, 31, 19 }, Values(), SparseLabels(9), some);
  ExpectOnSize<ShortStatistics>({ 33, 31, 19 }, AnyBits(), SparseLabels(9), all);
  ExpectOnSize<ShortStatistics>({ 9, 8, 7 }, Values(), SparseLabels(9), none);
  ExpectOnSize<FloatStatistics>({ 33, 31, 19 }, Values(), SparseLabels(9), some);
  ExpectOnSize<FloatStatistics>({ 9, 8, 7 }, Values(), SparseLabels(9), all);
}

TEST(LabelStatistics, KeepsEachLabelsOwnMagnitudeAndItsOwnNaN)
{
  Picture image = Sample({ 40, 30, 20 }, FormatOf<Floats3>());
  Picture labels(Plain({ 40, 30, 20 }, FormatOf<Labels3>()));
  for (std::size_t i = 0; i < image.Scalars(); ++i)
  {
    labels.Set(i, i / 7 % 6);
    image.Set(i, image.At(i).As<double>() * (i / 7 % 6 == 0 ? 1e-30 : 1));
  }
  image = image.With({ { 7, NAN }, { 14, INFINITY }, { 21, -INFINITY }, { 28, INFINITY }, { 29, -INFINITY } });
  ExpectStatistics<FloatStatistics>(image, labels);

  for (const bool hasDouble : { true, false })
  {
    const auto filter = FloatStatistics::New();
    filter->SetInput(ToImage<Floats3>(image));
    filter->SetLabelInput(ToImage<Labels3>(labels));
    filter->SetContext(NewContext(
      [=](Capabilities & caps)
      {
        caps.HasDouble = caps.HasDouble && hasDouble;
        caps.HasAtomics64 = caps.HasAtomics64 && hasDouble;
      }));
    filter->Update();
    double sum = 0;
    for (std::size_t i = 0; i < image.Scalars(); ++i)
    {
      sum += i / 7 % 6 == 0 ? image.At(i).As<double>() : 0;
    }
    EXPECT_NEAR(filter->GetSum(0) / sum, 1, hasDouble ? 1e-12 : 1e-6);
  }
}

TEST(LabelStatistics, NeedsNoSecondPassForUsualMagnitudes)
{
  Picture image = Sample({ 40, 30, 20 }, FormatOf<Floats3>());
  Picture labels(Plain({ 40, 30, 20 }, FormatOf<Labels3>()));
  for (std::size_t i = 0; i < image.Scalars(); ++i)
  {
    // Small values, small ones that meet large ones in some tiles, zeros, and large ones.
    const double scales[] = { 1e-5, i > 20000 ? 1 : 1e-5, 0, 100 };
    labels.Set(i, i / 7 % 4);
    image.Set(i, image.At(i).As<double>() * scales[i / 7 % 4]);
  }
  ExpectStatistics<FloatStatistics>(image, labels);

  const auto filter = FloatStatistics::New();
  filter->SetInput(ToImage<Floats3>(image));
  filter->SetLabelInput(ToImage<Labels3>(labels));
  const Traffic traffic;
  const Picture variances = NumbersOf(*filter)[3];
  const std::uint64_t launches = traffic().Launches;
  image.Set(21, 1e20);
  filter->SetInput(ToImage<Floats3>(image));
  const Picture again = NumbersOf(*filter)[3];
  EXPECT_EQ(traffic().Launches, 2 * launches + 1);
  for (const std::size_t label : { 0, 1, 2 })
  {
    EXPECT_EQ(again.At(label), variances.At(label));
  }
}

TEST(LabelStatistics, CarriesAlikeWithoutWideAtomics)
{
  const auto filter = FloatStatistics::New();
  filter->SetInput(MakeImage<Floats3>({ 40, 30, 20 }, Values(-1e6, 1e6)));
  filter->SetLabelInput(MakeImage<Labels3>({ 40, 30, 20 }, Values(0, 5)));
  const auto numbers = NumbersOf(*filter);
  filter->SetContext(NewContext([](Capabilities & caps) { caps.HasAtomics64 = false; }));
  ExpectNumbers(NumbersOf(*filter), numbers);
}

TEST(LabelStatistics, HoldsTheSumsOfALargeCheckerboard)
{
  const auto image = Floats3::New();
  const auto labels = Labels3::New();
  image->SetRegions(itk::Size<3>{ 129, 127, 64 });
  labels->SetRegions(image->GetLargestPossibleRegion());
  image->Allocate();
  labels->Allocate();
  const float value = -0x1.fffffep40F;
  image->FillBuffer(value);
  std::generate_n(labels->GetBufferPointer(), 129 * 127 * 64, [i = 0U]() mutable { return i++ % 2; });
  const auto filter = FloatStatistics::New();
  filter->SetInput(image);
  filter->SetLabelInput(labels);
  filter->Update();
  EXPECT_EQ(filter->GetSum(1), 129.0 * 127 * 32 * value);
  EXPECT_EQ(filter->GetMean(0), value);
}

TEST(LabelStatistics, TakesAMillionLabels)
{
  const Size size{ 100, 100, 101 };
  const auto image = MakeImage<Shorts3>(size);
  const auto labels = MakeImage<Labels3>(size, Values(0, 0));
  std::generate_n(labels->GetBufferPointer(), 1010000, [i = 0U]() mutable { return ~(i++ % 1000000 * 4096); });
  const auto filter = ShortStatistics::New();
  filter->SetInput(image);
  filter->SetLabelInput(labels);
  filter->SetContext(WithBudget(IsFullRun() ? 0 : 2000000));
  filter->Update();
  ASSERT_EQ(filter->GetNumberOfLabels(), 1000000U);
  const short * pixels = image->GetBufferPointer();
  for (unsigned int i = 0; i < 1000000; i += 97)
  {
    ASSERT_EQ(filter->GetSum(~(i * 4096)), pixels[i] + (i < 10000 ? pixels[i + 1000000] : 0));
  }
}

TEST(LabelStatistics, FollowsItsInputsAndSettingsWithoutModified)
{
  const auto image = MakeImage<Shorts3>({ 8, 8, 8 }, Values(5, 5));
  const auto shift = itk::ShiftScaleImageFilter<Shorts3, Labels3>::New();
  shift->SetInput(image);
  const auto filter = ShortStatistics::New();
  filter->SetInput(image);
  filter->SetLabelInput(shift->GetOutput());
  filter->SetNumberOfStreamDivisions(2);
  filter->Update();
  EXPECT_EQ(filter->GetCount(5), 512U);

  image->Graft(MakeImage<Shorts3>({ 9, 9, 9 }, Values(6, 6)));
  image->Modified();
  filter->SetHistogramParameters(2, 0, 10);
  filter->Update();
  EXPECT_FALSE(filter->HasLabel(5));
  EXPECT_EQ(filter->GetCount(6), 729U);
  EXPECT_EQ(filter->GetMedian(6), 7.5);

  filter->SetHistogramParameters(0, 0, 10);
  EXPECT_ERROR(filter->Update(), "how many bins");
  filter->UseHistogramsOff();
  filter->SetLabelInput(nullptr);
  EXPECT_ERROR(filter->Update(), "LabelInput");

  filter->SetInput(ToImage<Shorts3>(Picture(Plain({ 0, 0, 40 }, FormatOf<Shorts3>()))));
  filter->SetLabelInput(ToImage<Labels3>(Picture(Plain({ 0, 0, 40 }, FormatOf<Labels3>()))));
  filter->Update();
  EXPECT_EQ(filter->GetNumberOfLabels(), 0U);
}

TEST(LabelTable, SortsAndCountsAnyValues)
{
  for (const auto & context : BothContexts())
  {
    for (const ScalarType type : { ScalarType::Int8, ScalarType::UInt32, ScalarType::Int64, ScalarType::Float })
    {
      Picture picture = Sample({ 131, 257 }, { type }, AnyBits());
      picture.Set(5, -0.0);
      picture.Set(6, 0);
      std::map<Scalar, std::uint64_t> counts;
      for (std::size_t i = 0; i < picture.Scalars(); ++i)
      {
        ++counts[picture.At(i)];
      }
      const Queue queue(*context);
      const DeviceImage image(queue.Table(picture.Bytes), picture.Info.Pixel, picture.Region);
      const LabelTable table = LabelTable::Of(queue, image);
      ASSERT_EQ(table.Size(), counts.size());
      std::size_t slot = 0;
      for (const auto & [label, count] : counts)
      {
        ASSERT_TRUE(table.Label(slot) == label && table.Count(slot) == count && table.Find(label) == slot);
        ++slot;
      }
      EXPECT_FALSE(table.Find(0.123456789));
    }
  }
}
} // namespace
} // namespace test
