#include "itkOpenCLChunkedReductions.h"

namespace itk::ocl::detail
{
namespace
{
thread_local ChunkedReductions * CurrentReductions = nullptr;
} // namespace

ChunkedReductions::ChunkedReductions()
{
  CurrentReductions = this;
}

ChunkedReductions::~ChunkedReductions()
{
  CurrentReductions = nullptr;
}

ChunkedReductions * ChunkedReductions::Current()
{
  return CurrentReductions;
}

ChunkedReductions::Words ChunkedReductions::Total(Kind kind, const std::function<Words()> & reduce)
{
  return CurrentReductions != nullptr ? CurrentReductions->NextTotal(kind, reduce) : reduce();
}
} // namespace itk::ocl::detail
