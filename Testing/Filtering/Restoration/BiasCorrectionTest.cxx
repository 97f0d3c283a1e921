#include "Fixture.h"
#include "itkOpenCLN4BiasFieldCorrectionImageFilter.h"

namespace test
{
namespace
{
using Scan = itk::Image<float, 2>;
using DeviceN4 = itk::OpenCLN4BiasFieldCorrectionImageFilter<Scan>;

TEST(N4, FollowsItkThroughItsLevels)
{
  Picture scan = Generate(Awkward({ 61, 47 }, { ScalarType::Float }), Values(0, 3));
  for (std::size_t i = 0; i < scan.Scalars(); ++i)
  {
    scan.Set(i,
             (50 + 40 * std::floor(scan.At(i).As<double>()) + scan.At(i).As<double>()) *
               (1 + 0.006 * static_cast<double>(i % 61)));
  }
  const auto labels = ToImage<DeviceN4::MaskImageType>(Generate(Awkward({ 61, 47 }), Mask(2, 0.3), 2));
  const auto confidence = ToImage<Scan>(Generate(scan.Info, Values(-0.2, 1), 3));
  const auto run = [&](DeviceN4::CPUFilterType & filter, std::vector<double> & log)
  {
    filter.SetInput(ToImage<Scan>(scan));
    filter.SetMaskImage(labels);
    filter.SetMaskLabel(2);
    filter.SetUseMaskLabel(true);
    filter.SetConfidenceImage(confidence);
    filter.SetNumberOfFittingLevels(3);
    filter.SetMaximumNumberOfIterations(itk::Array<unsigned int>(3, 4U));
    const auto note = [&](const itk::EventObject &)
    {
      log.insert(log.end(),
                 { 1.0 * filter.GetCurrentLevel(),
                   1.0 * filter.GetElapsedIterations(),
                   filter.GetCurrentConvergenceMeasurement() });
    };
    filter.AddObserver(itk::IterationEvent(), note);
    const Picture corrected = Result(&filter);
    note(itk::EndEvent());
    return corrected;
  };
  const auto theirs = DeviceN4::CPUFilterType::New();
  std::vector<double> expectedLog;
  const Picture expected = run(*theirs, expectedLog);
  for (const auto & context : BothContexts())
  {
    const auto ours = DeviceN4::New();
    ours->SetContext(context);
    std::vector<double> log;
    EXPECT_SAME(run(*ours, log), expected, { 1e-3 });
    EXPECT_TRUE(ours->GetRanOnDevice());
    ASSERT_EQ(log.size(), expectedLog.size());
    for (std::size_t i = 0; i < log.size(); ++i)
    {
      EXPECT_NEAR(log[i], expectedLog[i], 0.01 * expectedLog[i]) << i;
    }
    const auto & lattice = *ours->GetLogBiasFieldControlPointLattice();
    const auto & reference = *theirs->GetLogBiasFieldControlPointLattice();
    ASSERT_EQ(lattice.GetBufferedRegion(), reference.GetBufferedRegion());
    for (std::size_t i = 0; i < reference.GetBufferedRegion().GetNumberOfPixels(); ++i)
    {
      EXPECT_NEAR(lattice.GetBufferPointer()[i][0], reference.GetBufferPointer()[i][0], 1e-3);
    }
  }
}
} // namespace
} // namespace test
