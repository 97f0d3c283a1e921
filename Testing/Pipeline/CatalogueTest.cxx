// Properties that hold for every filter in the catalogue.

#include "Chain.h"
#include "Fixture.h"

namespace test
{
namespace
{
// Each entry takes int16 values up to about 1000, and a cast to int16 follows it, so that any order is valid.
const std::vector<std::string> SameGrid{
  "Abs Add Input2=input Subtract Constant=3 Multiply Constant=2 Divide Constant=4",
  "AbsoluteValueDifference Input2=input Minimum Constant=900 Maximum Input2=input",
  "And Constant=1021 Or Constant=16 Xor Input2=input",
  "Atan2 Input2=input Type=float Sin Cos Exp Log Square Sqrt Pow Constant=2 ShiftScale Scale=900 Round",
  "Clamp LowerBound=200 UpperBound=800 InvertIntensity Maximum=1000 Threshold Upper=700",
  "IntensityWindowing WindowMinimum=100 WindowMaximum=900 OutputMinimum=0 OutputMaximum=1000",
  "Sigmoid Alpha=90 Beta=500 OutputMinimum=0 OutputMaximum=1000",
  "SquaredDifference Constant=-2 Type=float Log10 ShiftScale Scale=150",
  "BinaryThreshold LowerThreshold=500 Not Type=int16 MaskNegated MaskImage=input MaskingValue=7",
  "Mask MaskImage=input MaskingValue=500 OutsideValue=300",
  "Compose Input2=input Input3=input RGBToLuminance",
  "Compose Input2=input VectorIndexSelectionCast Index=1 Expression Formula=a/2+b/2 Input2=input",
  "Statistics MinimumMaximum RescaleIntensity OutputMinimum=0 OutputMaximum=1000",
  "Normalize Type=float ShiftScale Shift=2 Scale=200",
  "HistogramMatching ReferenceImage=input NumberOfMatchPoints=5",
  "Median Radius=1",
  "Rank Rank=0.3",
  "Mean Radius=1",
  "BoxMean Radius=1",
  "BoxSigma Radius=1",
  "Noise Radius=1",
  "Bilateral DomainSigma=0.5 RangeSigma=100",
  "NeighborhoodOperator Radius=0 Operator=0.75",
  "DiscreteGaussian Variance=4 UseImageSpacing=false Type=float",
  "RecursiveGaussian Sigma=2 Direction=1 Type=float",
  "SmoothingRecursiveGaussian Sigma=2",
  "UnsharpMask Clamp=true",
  "Cast GradientAnisotropicDiffusion NumberOfIterations=2 TimeStep=0.02",
  "Cast CurvatureAnisotropicDiffusion NumberOfIterations=2 TimeStep=0.02",
  "Cast CurvatureFlow NumberOfIterations=2 Type=float",
  "Cast Derivative Direction=1",
  "Gradient VectorMagnitude",
  "GradientMagnitude",
  "GradientRecursiveGaussian VectorMagnitude",
  "GradientMagnitudeRecursiveGaussian",
  "Cast Laplacian ZeroCrossing ForegroundValue=200",
  "LaplacianRecursiveGaussian",
  "Cast SobelEdgeDetection ShiftScale Scale=0.03125",
  "Cast CannyEdgeDetection Variance=1 LowerThreshold=20 UpperThreshold=60 ShiftScale Scale=900",
  "HessianRecursiveGaussian HessianToObjectnessMeasure",
  "MultiScaleHessianBasedMeasure SigmaMinimum=1 NumberOfSigmaSteps=2",
  "GrayscaleDilate GrayscaleErode Shape=box",
  "GrayscaleMorphologicalOpening GrayscaleMorphologicalClosing",
  "WhiteTopHat BlackTopHat MorphologicalGradient",
  "BinaryThreshold LowerThreshold=450 BinaryDilate Radius=2 BinaryErode BinaryMedian",
  "BinaryThreshold LowerThreshold=450 BinaryMorphologicalClosing Radius=2 BinaryMorphologicalOpening Shape=cross",
  "BinaryThreshold LowerThreshold=600 ConnectedComponent Expression Formula=a*97%1000",
  "BinaryThreshold LowerThreshold=700 ConnectedComponent FullyConnected=true Expression Formula=a*97%1000",
};

/** These can only end a chain, because the others' second input lies on the first grid. */
const std::vector<std::string> OtherGrid{
  "Shrink ShrinkFactors=2 Expand ExpandFactors=2",
  "BinShrink ShrinkFactors=2 Flip FlipAxes=true PermuteAxes",
  "ConstantPad PadLowerBound=2 MirrorPad PadUpperBound=3 Crop UpperBoundaryCropSize=2",
  "ZeroFluxNeumannPad PadLowerBound=1",
  "MaximumProjection MinimumProjection ProjectionDimension=0",
  "MeanProjection ProjectionDimension=1 Type=float",
  "SumProjection ProjectionDimension=0 Type=float ShiftScale Scale=0.03125",
};

/** These need values that suit one image. Their own tests tile them. */
const std::vector<std::string> OneImage{
  "RegionOfInterest RegionOfInterest=1,1,1,3,3,3",
  "Extract ExtractionRegion=0,0,0,3,3,0 DirectionCollapseToStrategy=identity",
  "Convolution KernelImage=input Normalize=true",
};

std::vector<std::string> AllEntries()
{
  std::vector<std::string> all = SameGrid;
  all.insert(all.end(), OtherGrid.begin(), OtherGrid.end());
  all.insert(all.end(), OneImage.begin(), OneImage.end());
  return all;
}

TEST(Catalogue, EveryFilterIsInTheseTests)
{
  const std::vector<std::string> words = Words(Join(AllEntries(), " "));
  for (const Description * filter : Catalogue::Get().All())
  {
    EXPECT_TRUE(filter->Family == "Custom" || std::count(words.begin(), words.end(), filter->Name) > 0) << filter->Name;
  }
}

TEST(Catalogue, RandomChainsInTilesEqualOnePiece)
{
  const std::array contexts{ NewContext(), NewContext([](Capabilities & can) { can.SharesHostMemory = false; }) };
  std::size_t tiled = 0;
  const unsigned int trials = IsFullRun() ? 1000 : 52;
  for (unsigned int seed = 0; seed < trials; ++seed)
  {
    Random random(seed);
    const auto upTo = [&](std::int64_t highest) { return static_cast<std::int64_t>(random() % highest) + 1; };
    // Each entry has its turn, among random others.
    std::string steps = SameGrid[seed % SameGrid.size()] + " Cast Type=int16 ";
    for (std::int64_t more = upTo(3) - 1; more > 0; --more)
    {
      steps.insert(random() % 2 * steps.size(), SameGrid[random() % SameGrid.size()] + " Cast Type=int16 ");
    }
    steps += seed % 4 == 0 ? OtherGrid[seed / 4 % OtherGrid.size()] : "";
    // The short run keeps mostly to three dimensions, because each has kernels of its own to compile.
    const bool isAny = (IsFullRun() || seed % 5 == 0) && steps.find("Sobel") == std::string::npos;
    std::vector<std::int64_t> size(isAny ? upTo(3) + 1 : 3);
    std::generate(size.begin(),
                  size.end(),
                  [&] {
                    return 3 + upTo(size.size() == 2 ? 200 : size.size() == 3 ? 48 : 14);
                  });
    ImageInfo info = Awkward(size, { ScalarType::Int16 });
    std::generate_n(info.Largest.Index.begin(), size.size(), [&] { return upTo(200) - 100; });
    const Picture input = Generate(info, Values(0, 1000), seed);
    const std::int64_t divisions = upTo(4);
    // The least budget holds the smallest tile of any step.
    const std::uint64_t budget =
      (size.size() == 4 ? 120000 : 24000) + upTo(3 * static_cast<std::int64_t>(input.Bytes.size()));
    SCOPED_TRACE(Text("seed ",
                      seed,
                      ": ",
                      steps,
                      " on ",
                      SizeText(info.Largest, info.Dimension),
                      " in ",
                      divisions,
                      " divisions and ",
                      budget,
                      " bytes"));

    const auto & context = contexts[random() % 2];
    context->SetMemoryBudget(0);
    Picture whole;
    ASSERT_EQ(ErrorOf([&] { whole = Chain(input, steps, context).Result(); }), "no exception");
    context->SetMemoryBudget(budget);
    const Traffic traffic(context);
    EXPECT_EQ(ErrorOf([&] { EXPECT_SAME(Chain(input, steps, context).Result(divisions), whole); }), "no exception");
    EXPECT_LE(traffic().PeakDeviceBytes, budget);
    tiled += traffic().Uploads > static_cast<std::uint64_t>(divisions) ? 1 : 0;
  }
  EXPECT_GT(tiled, trials / 4);
}

/** Nearly all pixels must be within one level of the ordinary device's. */
void ExpectEveryFilterWorksOn(itk::OpenCLContext * context)
{
  const Picture input = Generate(Plain({ 21, 18, 12 }, { ScalarType::Int16 }), Values(0, 1000));
  for (const std::string & entry : AllEntries())
  {
    const auto compare = [&]
    {
      const Picture result = Chain(input, entry + " Cast Type=int16", context).Result();
      const Picture usual = Chain(input, entry + " Cast Type=int16").Result();
      ASSERT_EQ(result.Region, usual.Region);
      std::size_t differing = 0;
      for (std::size_t i = 0; i < usual.Scalars(); ++i)
      {
        differing += std::abs(result.At(i).As<int>() - usual.At(i).As<int>()) > 1 ? 1 : 0;
      }
      EXPECT_LE(differing, usual.Scalars() / 100) << entry;
    };
    EXPECT_EQ(ErrorOf(compare), "no exception") << entry;
  }
}

TEST(Catalogue, EveryFilterWorksOnAGpuWithoutFp64)
{
  ExpectEveryFilterWorksOn(NewContext(
    [](Capabilities & can)
    {
      ActAsGpu(can);
      can.HasDouble = can.HasAtomics64 = false;
    }));
}

TEST(Catalogue, EveryFilterWorksInGroupsOfOneItem)
{
  if (!IsFullRun())
  {
    GTEST_SKIP() << "It compiles every kernel again, and needs ITKCL_TEST_FULL.";
  }
  ExpectEveryFilterWorksOn(NewContext(
    [](Capabilities & can)
    {
      can.MaximumGroupSize = 1;
      can.HasDouble = can.HasAtomics64 = false;
    }));
}
} // namespace
} // namespace test
