// The point-wise filters as the command line gives them: by name, with parameters as text.

#include "Fixture.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"

namespace test
{
namespace
{
class Step : public testing::Test
{
protected:
  /** Runs steps such as "Add Constant=1", each on the one before, and lists the scalars. */
  std::string Compute(const std::vector<std::string> & steps,
                      const std::vector<Scalar> & values,
                      PixelFormat input,
                      ScalarType output) const
  {
    Picture picture(Plain({ static_cast<std::int64_t>(values.size() / input.Components), 1 }, input));
    for (std::size_t i = 0; i < values.size(); ++i)
    {
      picture.Set(i, values[i]);
    }
    Evaluator evaluator(m_Context);
    NodePointer node = Node::Own(picture.Info, HostOf(picture));
    for (const std::string & step : steps)
    {
      const std::vector<std::string> words = Words(step);
      Settings parameters;
      for (auto word = words.begin() + 1; word != words.end(); ++word)
      {
        const std::vector<std::string> sides = Split(*word, '=');
        Catalogue::Get().Find(words[0]).Find(sides[0])->Parse(words[0], sides[1], parameters);
      }
      node = ApplyStep(evaluator, words[0], { node }, output, parameters);
    }
    Picture result(node->Info());
    evaluator.ToHost(node, HostOf(result));
    std::vector<std::string> scalars;
    for (std::size_t i = 0; i < result.Scalars(); ++i)
    {
      scalars.push_back(result.At(i).ToString());
    }
    return Join(scalars, " ");
  }

  std::string OnBytes(const std::string & step, ScalarType output = ScalarType::UInt8) const
  {
    return this->Compute({ step }, { 3, 200 }, { ScalarType::UInt8 }, output);
  }

  itk::OpenCLContext::Pointer m_Context = itk::OpenCLContext::GetDefault();

private:
  static HostImage HostOf(Picture & picture)
  {
    return { std::shared_ptr<void>(picture.Bytes.data(), [](void *) {}), picture.Info.Pixel, picture.Region };
  }
};

TEST_F(Step, TakesAConstantThatTheInputCannotHold)
{
  EXPECT_EQ(OnBytes("Multiply Constant=0.5", ScalarType::Float), "1.5 100");
  EXPECT_EQ(OnBytes("Subtract Constant1=-1000", ScalarType::Int16), "-1003 -1200");
}

TEST_F(Step, SaysWhatIsWrong)
{
  EXPECT_ERROR(OnBytes("Add"), "Add needs exactly one of Input2, Constant, Constant1 and Constant2");
  EXPECT_ERROR(OnBytes("Add Constant=1 Constant1=2"), "exactly one");
  EXPECT_ERROR(OnBytes("Add Constant=0,5"), "not a decimal comma");
  EXPECT_ERROR(OnBytes("Add Constant=9007199254740993"), "too large to be read exactly");
  EXPECT_ERROR(OnBytes("Divide Constant=0"), "Constant=0 is not valid");
  EXPECT_ERROR(OnBytes("Clamp LowerBound=9 UpperBound=8"), "LowerBound=9 is above UpperBound=8");
  EXPECT_ERROR(OnBytes("Mask"), "Mask needs MaskImage");
  EXPECT_ERROR(OnBytes("RGBToLuminance"), "takes RGB or RGBA pixels");
  EXPECT_ERROR(Compute({ "And Constant=1" }, { 1 }, { ScalarType::Float }, ScalarType::Float), "takes integers");
}

TEST_F(Step, RunsWithoutDoublePrecision)
{
  m_Context = NewContext([](Capabilities & can) { can.HasDouble = false; });
  const std::vector<std::string> steps{
    "Multiply Constant=0.5,1.5,2.5",
    "RGBToLuminance",
    "Pow Constant=2",
    "Pow Constant=0.5",
    "Divide Constant=0.125",
    "ShiftScale Shift=-100 Scale=0.5",
    "Log10",
    "Exp",
    "Square",
    "IntensityWindowing WindowMinimum=0 WindowMaximum=64 OutputMinimum=0 OutputMaximum=16",
    "Sigmoid Beta=12 OutputMinimum=0 OutputMaximum=100",
    "VectorMagnitude"
  };
  EXPECT_EQ(Compute(steps, { 200, 100, 50 }, { ScalarType::Int32, 3 }, ScalarType::Int32), "50");
  EXPECT_EQ(Compute({ "Clamp UpperBound=16777216" }, { 16777217 }, { ScalarType::Int64 }, ScalarType::Int64),
            "16777216");
}
} // namespace
} // namespace test
