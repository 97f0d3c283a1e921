#include "Fixture.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLFilterFactory.h"
#include "itkRGBPixel.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using Bytes = itk::Image<unsigned char, 2>;
using Reals = itk::Image<float, 2>;

void Register(const std::vector<std::string> & names)
{
  itk::OpenCLFilterFactory::
    Register<Bytes, Reals, itk::Image<itk::RGBPixel<unsigned char>, 2>, itk::Image<itk::Vector<float, 2>, 2>>(names);
}

/** The operations of the filters that ITK's factories would make now. */
std::set<std::string> Overridden()
{
  std::set<std::string> operations;
  for (itk::ObjectFactoryBase * factory : itk::ObjectFactoryBase::GetRegisteredFactories())
  {
    for (const std::string & name : factory->GetClassOverrideNames())
    {
      for (const auto & object : itk::ObjectFactoryBase::CreateAllInstance(name.c_str()))
      {
        if (auto * filter = dynamic_cast<itk::OpenCLFilter *>(object.GetPointer()))
        {
          operations.insert(OperationOf(*filter));
        }
      }
    }
  }
  return operations;
}

TEST(Table, HoldsEveryFilterThatGivesTheAnswerOfItk)
{
  Register({});
  const std::set<std::string> overridden = Overridden();
  itk::OpenCLFilterFactory::UnRegister();
  for (const Description * filter : Catalogue::Get().All())
  {
    // Nothing can derive from ITK's Canny filter.
    const bool isLeftOut =
      filter->DiffersByDesign || filter->Family == "Custom" || filter->Name == "CannyEdgeDetection";
    EXPECT_EQ(overridden.count(filter->Name), isLeftOut ? 0U : 1U) << filter->Name;
  }
  EXPECT_TRUE(Overridden().empty());
}

TEST(Table, NamesLimitIt)
{
  EXPECT_ERROR(Register({ "Median", "CannyEdgeDetection" }), "has no CannyEdgeDetection for these image types");
  EXPECT_TRUE(Overridden().empty());
  Register({ "median", "Cast" });
  EXPECT_EQ(Overridden(), (std::set<std::string>{ "Cast", "Median" }));
  const auto cast = itk::CastImageFilter<Bytes, Reals>::New();
  EXPECT_NE(dynamic_cast<itk::OpenCLFilter *>(cast.GetPointer()), nullptr);
  itk::OpenCLFilterFactory::UnRegister();
}
} // namespace
} // namespace test
