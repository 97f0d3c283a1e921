// The kernels that spare a consumer GPU its slow doubles, against those that use them freely.

#include "Chain.h"
#include "Fixture.h"
#include "itkOpenCLReducer.h"
#include "itkOpenCLSummary.h"

namespace test
{
namespace
{
itk::OpenCLContext * Gpu(bool hasSlowDouble)
{
  const auto make = [](bool isSlow)
  { return NewContext([=](Capabilities & caps) { ActAsGpu(caps), caps.HasSlowDouble = isSlow; }); };
  static const auto * const contexts = new std::array{ make(false), make(true) };
  return contexts->at(hasSlowDouble ? 1 : 0);
}

void ExpectAlike(const Picture & input, const std::string & steps, const Tolerance & tolerance = {})
{
  EXPECT_SAME(After(input, steps, Gpu(true)), After(input, steps, Gpu(false)), tolerance)
    << steps << " on " << UserName(input.Info.Pixel.Type);
}

/** Noise, flat regions and ramps, in which sums are whole. */
std::vector<Picture> Scenes(ScalarType type, double lowest, double highest)
{
  const Picture noise = Generate(Plain({ 67, 45, 23 }, { type }), Values(lowest, highest));
  Picture flat = noise;
  Picture ramp = noise;
  for (std::size_t i = 0; i < noise.Scalars(); ++i)
  {
    flat.Set(i, noise.At(i / (67 * 45 * 12) * 3 + i % 67 / 23));
    ramp.Set(i, Scalar(lowest + static_cast<double>(i % 67 + i / 67 % 45)));
  }
  return { noise, flat, ramp };
}

TEST(WithSlowDouble, GaussiansOfIntegersKeepTheirBits)
{
  for (const ScalarType type : { ScalarType::UInt8, ScalarType::Int16, ScalarType::UInt16 })
  {
    for (const Picture & scene : Scenes(type, Scalar::Lowest(type).As<double>(), Scalar::Highest(type).As<double>()))
    {
      ExpectAlike(scene, "DiscreteGaussian Variance=2");
    }
  }
  for (const Picture & scene : Scenes(ScalarType::Int16, -400, 400))
  {
    ExpectAlike(scene, "DiscreteGaussian Variance=1,2,0 Type=uint8");
    ExpectAlike(scene, "DiscreteGaussian Variance=0,0,90 MaximumKernelWidth=99");
  }
}

TEST(WithSlowDouble, BilateralFiltersOfIntegersKeepTheirBits)
{
  for (const auto & [type, lowest, highest] :
       { std::tuple{ ScalarType::UInt8, 0, 255 }, { ScalarType::Int16, -400, 400 }, { ScalarType::UInt16, 0, 65535 } })
  {
    for (const Picture & scene : Scenes(type, lowest, highest))
    {
      ExpectAlike(scene, "Bilateral DomainSigma=1,0.5,1 RangeSigma=40");
      ExpectAlike(scene, "Bilateral DomainSigma=1,0.5,1 RangeSigma=20000");
    }
  }
}

TEST(WithSlowDouble, CurvatureFlowKeepsItsBits)
{
  std::vector<Picture> scenes = Scenes(ScalarType::Float, -300, 300);
  for (const Content & content : { Values(-1e-30, 1e-30), Values(-1e-4, 1e-4), Values(-1e15, 1e15), AnyBits() })
  {
    scenes.push_back(Generate(scenes[0].Info, content));
  }
  scenes.push_back(After(Generate(scenes[0].Info, Values(-2, 2)), "Round"));
  scenes.push_back(Generate(Plain({ 300, 200 }, { ScalarType::Float }), Values(-300, 300)));
  for (Picture & scene : scenes)
  {
    ExpectAlike(scene, "CurvatureFlow Type=float NumberOfIterations=5 TimeStep=0.09375");
    scene.Info.Spacing = { 0.002, 0.007, 0.013, 1 };
    ExpectAlike(scene, "CurvatureFlow Type=float NumberOfIterations=5 TimeStep=3e-7");
  }
}

TEST(WithSlowDouble, DerivativesAndCannysEdgesKeepTheirBits)
{
  std::vector<Picture> scenes = Scenes(ScalarType::Float, -300, 300);
  scenes.push_back(Generate(scenes[0].Info, Values(-1e-30, 1e-30)));
  scenes.push_back(Generate(scenes[0].Info, AnyBits()));
  scenes.push_back(scenes[0].With({ { 5000, INFINITY }, { 9000, NAN }, { 20000, 1e-20 } }));
  for (const Picture & scene : scenes)
  {
    ExpectAlike(scene, "Derivative Order=3 Direction=1");
    ExpectAlike(scene, "CannyEdgeDetection Variance=1 LowerThreshold=0 UpperThreshold=0");
    ExpectAlike(scene, "CannyEdgeDetection Variance=1 LowerThreshold=15 UpperThreshold=30");
  }
}

TEST(WithSlowDouble, FloatOutputsKeepTheirBound)
{
  for (const Picture & scene : Scenes(ScalarType::Float, -300, 300))
  {
    for (const char * steps : { "SmoothingRecursiveGaussian Sigma=32",
                                "LaplacianRecursiveGaussian Sigma=3",
                                "Bilateral DomainSigma=1 RangeSigma=75",
                                "Round Bilateral DomainSigma=1 RangeSigma=75",
                                "Cast Type=int16 Bilateral DomainSigma=1 Type=float" })
    {
      ExpectAlike(scene, steps, Tolerance::ForRealArithmetic(ScalarType::Float));
    }
  }
}

TEST(WithSlowDouble, VesselnessKeepsItsBound)
{
  const Picture noise = Scenes(ScalarType::Float, -300, 300).front();
  const Picture hessians = After(noise, "HessianRecursiveGaussian Sigma=1.5");
  for (const char * object : { "ObjectDimension=0", "ObjectDimension=1", "ObjectDimension=2", "BrightObject=false" })
  {
    ExpectAlike(hessians, Text("HessianToObjectnessMeasure ", object));
  }
  ExpectAlike(noise,
              "MultiScaleHessianBasedMeasure SigmaMinimum=1 NumberOfSigmaSteps=3",
              Tolerance::ForRealArithmetic(ScalarType::Float));
}

TEST(WithSlowDouble, SumsKeepTheirDigits)
{
  const auto momentsOf = [](const Picture & picture, itk::OpenCLContext * context)
  {
    Evaluator evaluator(context);
    const DeviceImage pixels(evaluator.MainQueue().Table(picture.Bytes), picture.Info.Pixel, picture.Region);
    const NodePointer node = Node::Borrow(picture.Info, picture.Region, {});
    node->Keep(pixels);
    Reducer reducer(evaluator, node);
    return Summary::Moments(reducer);
  };
  const auto noise = [](ScalarType type, const Content & content) {
    return Generate(Plain({ 300, 200 }, { type }), content);
  };
  for (const Picture & picture : { noise(ScalarType::Float, Values(1000, 1000.01)),
                                   noise(ScalarType::Float, Values(-1, 3)).With({ { 77, 1e7 } }),
                                   noise(ScalarType::Float, Values(-1e-39, 3e-38)),
                                   noise(ScalarType::Float, Values(-1e38, 3e38)),
                                   noise(ScalarType::Int32, AnyBits()),
                                   noise(ScalarType::UInt32, AnyBits()) })
  {
    const Summary slow = momentsOf(picture, Gpu(true));
    const Summary fast = momentsOf(picture, Gpu(false));
    EXPECT_NEAR(slow.Sum() / fast.Sum(), 1, 1e-15);
    EXPECT_NEAR(slow.SumOfSquares() / fast.SumOfSquares(), 1, 1e-15);
  }
}

TEST(TheVariableForDouble, TakesItAwayOrNamesItsSpeed)
{
  const auto capabilitiesWith = [](const char * setting)
  {
    const ScopedVariable variable("ITKCL_DOUBLE", setting);
    return Capabilities::Of(itk::OpenCLContext::GetDefault()->GetDevice());
  };
  itk::OpenCLContext::GetDefault();
  EXPECT_FALSE(capabilitiesWith("off").HasDouble);
  EXPECT_TRUE(capabilitiesWith("slow").HasSlowDouble);
  EXPECT_FALSE(capabilitiesWith("fast").HasSlowDouble);
  EXPECT_ERROR(capabilitiesWith("no"), "ITKCL_DOUBLE=no is not valid");
}
} // namespace
} // namespace test
