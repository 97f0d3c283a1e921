// A shared library with filters that live until the process ends.

#include "Chain.h"

namespace
{
const test::Chain chain(test::Generate(test::Plain({ 20, 20, 20 }, { test::ScalarType::Int16 })), "Median Median");
}

__attribute__((visibility("default"))) void UpdateStaticFilter(itk::OpenCLContext * context)
{
  for (const auto & filter : chain.Filters)
  {
    filter->SetContext(context);
    filter->Modified();
  }
  chain.Result();
}
