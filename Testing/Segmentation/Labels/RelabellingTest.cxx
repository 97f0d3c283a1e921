#include "LabelsFilters.h"

namespace test
{
namespace
{
using Relabel = itk::OpenCLRelabelComponentImageFilter<Labels3, Labels3>;

/** 41 labels, `step` apart and counted down from `top`, and a background. */
template <typename T>
Content Spaced(T top, T step)
{
  return [=](double level, Random &, ScalarType)
  { return Scalar(level < 0.3 ? T{} : static_cast<T>(top - static_cast<T>(level * 40) * step)); };
}

/** Checks pixels and getters through ITK's class, and gives the number of objects. */
std::uint64_t CountAsITK(const Picture & labels, std::uint64_t minimumSize = 0, std::uint64_t budget = 0)
{
  Twins<Relabel> twins(labels, Text("MinimumObjectSize=", minimumSize));
  twins.On(WithBudget(budget)).ExpectSame();
  const Relabel::CPUFilterType::Pointer device = twins.Device;
  const auto cpu = twins.Parent;
  EXPECT_EQ(twins.Device->GetNumberOfTiles() > 1, budget > 0);
  EXPECT_EQ(device->GetNumberOfObjects(), cpu->GetNumberOfObjects());
  EXPECT_EQ(device->GetOriginalNumberOfObjects(), cpu->GetOriginalNumberOfObjects());
  EXPECT_EQ(device->GetNumberOfObjectsToPrint(), cpu->GetNumberOfObjectsToPrint());
  EXPECT_TRUE(device->GetSizeOfObjectsInPixels() == cpu->GetSizeOfObjectsInPixels());
  EXPECT_TRUE(device->GetSizeOfObjectsInPhysicalUnits() == cpu->GetSizeOfObjectsInPhysicalUnits());
  for (const unsigned int label : { 0, 1, 2, 5000000 })
  {
    EXPECT_EQ(device->GetSizeOfObjectInPixels(label), cpu->GetSizeOfObjectInPixels(label));
    EXPECT_EQ(device->GetSizeOfObjectInPhysicalUnits(label), cpu->GetSizeOfObjectInPhysicalUnits(label));
  }
  return device->GetNumberOfObjects();
}

Picture Fill(const Size & size, const std::function<std::uint32_t(std::uint32_t)> & labelAt)
{
  Picture picture(Awkward(size, { ScalarType::UInt32 }));
  for (std::uint32_t i = 0; i < picture.Scalars(); ++i)
  {
    picture.Set(i, labelAt(i));
  }
  return picture;
}

TEST(RelabelComponent, EqualsITK)
{
  ExpectParity<Relabel>("| MinimumObjectSize=60", Values(0, 300));
  ExpectParity<Relabel>("MinimumObjectSize=3 SortByObjectSize=false", Values(0, 9000));
}

TEST(RelabelComponent, TakesSparseLabelsAtTheEndsOfTheType)
{
  using Wide = itk::OpenCLRelabelComponentImageFilter<Longs2, Shorts2>;
  ExpectParity<Relabel>("", Spaced<std::uint32_t>(0xFFFFFFFF + 12 * 100003U, 100003));
  ExpectParity<Relabel>("", Spaced<std::uint32_t>(0xFFFFFFFF + 12 * 3U, 3));
  ExpectParity<Wide>("", Spaced<std::int64_t>(INT64_MAX, 1));
  ExpectParity<Wide>("", AnyBits());
  ExpectParity<Wide>("", Values(-20, 20));
}

TEST(RelabelComponent, ReportsWhatITKReports)
{
  EXPECT_GT(CountAsITK(Generate(Awkward({ 33, 31, 29 }, { ScalarType::UInt32 }), Values(0, 300)), 60), 2U);
  EXPECT_GT(CountAsITK(Generate(Awkward({ 70, 31, 29 }, { ScalarType::UInt32 }), Values(0, 9))), 5U);
  EXPECT_EQ(CountAsITK(Fill({ 9, 8, 7 }, [](auto) { return 0; })), 0U);
  EXPECT_EQ(CountAsITK(Fill({ 9, 8, 7 }, [](auto) { return 4; }), UINT64_MAX), 0U);
}

TEST(RelabelComponent, TakesAMillionLabelsWhoseTableExceedsTheBudget)
{
  const Picture sparse = Fill({ 128, 128, 72 }, [](auto i) { return ~(i % 1000000 * 4001); });
  EXPECT_EQ(CountAsITK(sparse, 0, 2 << 20), 1000000U);
  if (IsFullRun())
  {
    EXPECT_EQ(CountAsITK(sparse), 1000000U);
    EXPECT_EQ(CountAsITK(sparse, 2), 128 * 128 * 72 - 1000000U);
  }
}

TEST(RelabelComponent, KeepsTheOrderOfACheckerboardsComponents)
{
  const Picture board = Fill({ 127, 127, 127 }, [](auto i) { return i % 2; });
  const Picture components = After(board, "ConnectedComponent");
  const Chain chain(board, "ConnectedComponent RelabelComponent");
  EXPECT_SAME(chain.Result(), components);
  EXPECT_EQ(chain.Last().GetResults().Number("NumberOfObjects"), 127 * 127 * 127 / 2);
  EXPECT_SAME(After(components, "RelabelComponent", WithBudget(2 << 20)), components);
}

TEST(RelabelComponent, RefusesMoreObjectsThanTheOutputHolds)
{
  const Picture labels = Fill({ 257, 1, 1 }, [](auto i) { return i; });
  EXPECT_ERROR(After(labels, "RelabelComponent Type=uint8"), "256 objects remain");
  EXPECT_EQ(After(Fill({ 256, 1, 1 }, [](auto i) { return i; }), "RelabelComponent Type=uint8").At(255), 255);
}

TEST(ChangeLabel, EqualsITK)
{
  using Change = itk::OpenCLChangeLabelImageFilter<Longs2, Shorts2>;
  const auto changing = [](const Change::ChangeMapType & map)
  { return [map](auto & filter) { filter.SetChangeMap(map); }; };
  ExpectParity<Change>(changing({ { -2, 3 }, { 3, -2 }, { 5, 0 } }), Values(-20, 20));
  ExpectParity<Change>(changing({ { INT64_MAX - 21, 1 }, { INT64_MAX - 20, 2 }, { INT64_MIN, 4 }, { 0, 3 } }),
                       Spaced<std::int64_t>(INT64_MAX, 1));
  ExpectParity<Change>(std::pair(changing({ { 5, 6 } }), [](auto & filter) { filter.ClearChangeMap(); }),
                       Values(-20, 20));
}

TEST(ChangeLabel, RealLabelsActAsIntegersDo)
{
  const Picture labels = Sample({ 33, 31 }, { ScalarType::Int16 }, Values(-4, 6));
  for (const std::string step :
       { "ChangeLabel ChangeMap=-2:5,0:1,3:0", "RelabelComponent", "LabelContour BackgroundValue=1" })
  {
    EXPECT_SAME(After(labels.CastTo(ScalarType::Float), step), After(labels, step).CastTo(ScalarType::Float));
  }
}

TEST(ChangeLabel, NamesWhatIsWrong)
{
  const Picture labels = Generate(Plain({ 9, 8 }));
  EXPECT_ERROR(After(labels, "ChangeLabel ChangeMap=1,5"), "such as 1:5,2:0");
  EXPECT_ERROR(After(labels, "ChangeLabel ChangeMap=1:300"), "\"300\" is not a value of the output");
  EXPECT_ERROR(After(labels, "ChangeLabel ChangeMap=1:2,1:3"), "changes 1 twice");
}
} // namespace
} // namespace test
