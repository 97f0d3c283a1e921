#include "MeasuresFilters.h"
#include "itkOpenCLClearBorderImageFilter.h"
#include "itkOpenCLExpandLabelsImageFilter.h"
#include "itkOpenCLKeepLargestComponentImageFilter.h"
#include "itkOpenCLMeasure.h"
#include "itkOpenCLMorphologicalWatershedImageFilter.h"

#include <numeric>

namespace test
{
namespace
{
/** Rows of digits. */
Bytes2::Pointer Drawn(const std::vector<std::string> & rows)
{
  auto image = MakeImage<Bytes2>({ static_cast<std::int64_t>(rows[0].size()), static_cast<std::int64_t>(rows.size()) });
  const std::string digits = std::accumulate(rows.begin(), rows.end(), std::string());
  std::transform(digits.begin(), digits.end(), image->GetBufferPointer(), [](char digit) { return digit - '0'; });
  const double spacing[] = { 2, 2 };
  image->SetSpacing(spacing);
  return image;
}

TEST(Measure, TakesTheEndOfAChainOfLabelTools)
{
  const auto labels = Drawn({ "400000000", "001100200", "001100000", "000000030", "010000330", "000000000" });
  const auto inner = itk::OpenCLClearBorderImageFilter<Bytes2>::New();
  inner->SetInput(labels);
  const auto largest = itk::OpenCLKeepLargestComponentImageFilter<Bytes2>::New();
  largest->SetInput(inner->GetOutput());
  const auto large = itk::OpenCLSelectLabelsImageFilter<Bytes2>::New();
  large->SetInput(largest->GetOutput());
  large->SetMeasure("voxels");
  large->SetMinimum(2);

  itk::OpenCLMeasureOptions options;
  options.Image = options.Reference = labels;
  options.Columns = { "volume", "median", "dice" };
  const itk::OpenCLTable table = itk::OpenCLMeasure(large->GetOutput(), options);
  EXPECT_EQ(table.Get<int>("label"), (std::vector{ 1, 2, 3, 4 }));
  EXPECT_EQ(table.Get("volume"), (std::vector{ 16.0, 0.0, 12.0, 0.0 }));
  EXPECT_EQ(table.Get("dice"), (std::vector{ 8.0 / 9, 0.0, 1.0, 0.0 }));
  EXPECT_EQ(table.Get("median")[2], 3);
  EXPECT_EQ(large->GetNumberOfObjects(), 2U);
  EXPECT_THROW(table.Get("feret"), itk::ExceptionObject);
  EXPECT_THROW(itk::OpenCLMeasure(nullptr), itk::ExceptionObject);

  const auto grown = itk::OpenCLExpandLabelsImageFilter<Bytes2>::New();
  grown->SetInput(Drawn({ "10002", "10002" }));
  grown->SetDistance(4);
  EXPECT_EQ(itk::OpenCLTouchingPairs(grown->GetOutput()).Get("area"), std::vector{ 4.0 });
}

TEST(Measure, FindsTheBasinsInAMask)
{
  const auto heights = Drawn({ "1230321" });
  const auto basins = itk::OpenCLMorphologicalWatershedImageFilter<Bytes2, Bytes2>::New();
  basins->SetInput(heights);
  basins->SetMaskImage(heights);
  EXPECT_EQ(itk::OpenCLMeasure(basins->GetOutput()).Get<int>("voxels"), (std::vector{ 3, 3 }));
}
} // namespace
} // namespace test
