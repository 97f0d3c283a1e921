#ifndef Fixture_h
#define Fixture_h

#include "Picture.h"
#include "itkOpenCLCapabilities.h"
#include "itkOpenCLText.h"

#include <gtest/gtest.h>

/** Expects two pictures to agree, exactly unless a Tolerance follows. */
#define EXPECT_SAME(...) EXPECT_EQ(::test::Difference(__VA_ARGS__), "")

/** Expects an itk::ExceptionObject whose description contains a text. */
#define EXPECT_ERROR(statement, text)                                                                                  \
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, text, ::test::ErrorOf([&] { statement; }))

namespace test
{
/** The description of the itk::ExceptionObject that an action throws; "no exception" if it does not. */
std::string ErrorOf(const std::function<void()> & action);

/** Whether ITKCL_TEST_FULL asks for the long form of the tests. */
bool IsFullRun();

/** A new context on the default device. */
itk::OpenCLContext::Pointer NewContext(const std::function<void(Capabilities &)> & alter = [](Capabilities &) {});

/** Makes a CPU take the kernels and transfers of a discrete GPU with 32 KiB of local memory. */
void ActAsGpu(Capabilities & caps);

/** A shared context with ActAsGpu(); null if the default device is no CPU. */
itk::OpenCLContext::Pointer GpuLikeContext();

/** The default context, and GpuLikeContext() if there is one. */
std::vector<itk::OpenCLContext::Pointer> BothContexts();

/** New contexts: one without fp64, one that copies what it is given, and one with a memory budget. */
itk::OpenCLContext::Pointer WithoutDouble();
itk::OpenCLContext::Pointer Copying();
itk::OpenCLContext::Pointer WithBudget(std::uint64_t bytes);

/** What a context has done since this was made. */
class Traffic
{
public:
  explicit Traffic(itk::OpenCLContext::Pointer context = itk::OpenCLContext::GetDefault())
    : m_Context(std::move(context))
  {
    m_Context->ResetStatistics();
  }

  itk::OpenCLStatistics operator()() const { return m_Context->GetStatistics(); }

private:
  itk::OpenCLContext::Pointer m_Context;
};

/** Sets an environment variable while it lives. */
class ScopedVariable
{
public:
  ScopedVariable(std::string name, const std::string & value);
  ~ScopedVariable();
  ITK_DISALLOW_COPY_AND_MOVE(ScopedVariable);

private:
  std::string m_Name;
  std::string m_Before;
};

/** Updates a filter and copies its output. */
template <typename TPointer>
Picture Result(const TPointer & filter)
{
  filter->Update();
  return Picture::Of(filter->GetOutput());
}

/** Whether ITKCL_TEST_DATA names a folder. */
bool HasRealImages();

/** A NIfTI or MetaImage file below ITKCL_TEST_DATA. */
Picture ReadRealImage(const std::string & path);
} // namespace test

#endif
