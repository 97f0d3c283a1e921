#include "Fixture.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLFilterFactory.h"
#include "itkRGBPixel.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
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
  itk::OpenCLFilterFactory::Register<Bytes2, Floats2, Colours2, Pairs2>();
  const std::set<std::string> overridden = Overridden();
  itk::OpenCLFilterFactory::UnRegister();
  // docs/factory.md lists these.
  const std::set<std::string> notReplaced{ "CannyEdgeDetection",
                                           "ChangeInformation",
                                           "CheckerBoard",
                                           "DICOMOrient",
                                           "JoinSeries",
                                           "LabelVoting",
                                           "Paste",
                                           "STAPLE",
                                           "Tile" };
  for (const Description * filter : Catalogue::Get().All())
  {
    const bool isLeftOut = !filter->IsInItk || !filter->HasClass || filter->DiffersByDesign ||
                           filter->Family == "Custom" || notReplaced.count(filter->Name) > 0;
    EXPECT_EQ(overridden.count(filter->Name), isLeftOut ? 0U : 1U) << filter->Name;
  }
  EXPECT_TRUE(Overridden().empty());
}
} // namespace
} // namespace test
