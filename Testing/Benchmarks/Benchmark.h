#ifndef Benchmark_h
#define Benchmark_h

#include "Inputs.h"
#include "itkOpenCLCastImageFilter.h"

namespace test
{
/** Filters, each of which reads the one before. */
using Chain = std::vector<itk::ProcessObject::Pointer>;

/** One line of the table. A file named *Rows.cxx adds its own from a static initialiser. */
struct Row
{
  static std::vector<Row> & All();

  std::string Name;
  Input Takes;
  ScalarType InputType;
  const ImageAccess * Output;

  /** A Python expression for CuPy's nearest equivalent, over the array `a`, `cp`, `ndi` and `ball(radius)`. */
  std::string CuPy;

  std::function<itk::DataObject::Pointer(const Picture &)> MakeImage;

  /** A filter that holds a copy of the image on the device. */
  std::function<itk::ProcessObject::Pointer(itk::DataObject *)> MakeResident;
  std::function<Chain(bool onDevice, itk::DataObject * input)> MakeChain;

  /** With no value, the last filter's description decides. */
  std::optional<Tolerance> Bound{};

  /** The times are divided by this. */
  int Iterations = 1;

  /** For a row with no output image: the results of its last filter. */
  std::function<std::vector<double>(itk::ProcessObject &)> Numbers{};
};

/** The device filter or its CPU parent. */
template <typename TFilter>
typename TFilter::CPUFilterType::Pointer NewFilter(bool onDevice)
{
  using Cpu = typename TFilter::CPUFilterType;
  return onDevice ? typename Cpu::Pointer(TFilter::New()) : Cpu::New();
}

/** `makeChain` takes (bool onDevice, TInput *). A row with no output image has a null `output`. */
template <typename TInput, typename TMakeChain>
Row & AddChain(
  const std::string & name, Input input, const ImageAccess * output, const std::string & cupy, TMakeChain makeChain)
{
  const auto makeResident = [](itk::DataObject * image)
  {
    const auto copy = itk::OpenCLCastImageFilter<TInput, TInput>::New();
    copy->SetInput(static_cast<TInput *>(image));
    copy->UpdateOnDevice();
    return itk::ProcessObject::Pointer(copy);
  };
  return Row::All().emplace_back(Row{ name,
                                      input,
                                      FormatOf<TInput>().Type,
                                      output,
                                      cupy,
                                      [](const Picture & picture)
                                      { return itk::DataObject::Pointer(ToImage<TInput>(picture)); },
                                      makeResident,
                                      [makeChain](bool onDevice, itk::DataObject * image)
                                      { return makeChain(onDevice, static_cast<TInput *>(image)); } });
}

/** A row of one filter. `setup` takes it, with its input set. */
template <typename TFilter, typename TSetup>
Row & AddRow(const std::string & name, Input input, const std::string & cupy, TSetup setup)
{
  using Image = typename TFilter::CPUFilterType::InputImageType;
  return AddChain<Image>(name,
                         input,
                         &AccessTo<typename TFilter::OutputImageType>(),
                         cupy,
                         [setup](bool onDevice, Image * image)
                         {
                           const auto filter = NewFilter<TFilter>(onDevice);
                           filter->SetInput(image);
                           setup(*filter);
                           return Chain{ filter.GetPointer() };
                         });
}
} // namespace test

#endif
