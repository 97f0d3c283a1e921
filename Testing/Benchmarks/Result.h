#ifndef Result_h
#define Result_h

#include "Benchmark.h"

namespace test
{
/** What a chain has made, where it lies. Copying gigabytes to compare them would take longer than all the timings. */
class Result
{
public:
  Result(const Row & row, const Filters & chain);

  ScalarType Type() const { return m_Info.Pixel.Type; }
  std::size_t Bytes() const { return m_Info.Pixel.Bytes(m_Info.Largest); }
  std::uint64_t Checksum() const;

  /** Empty if they agree. Each slab must keep the bound by itself, which is stricter than the whole keeping it. */
  std::string DifferenceFrom(const Result & reference, const Tolerance & tolerance) const;

  /** For a filter whose origin ITK gets wrong. The tests hold that against its right value. */
  void TakeOriginOf(const Result & other) { m_Info.Origin = other.m_Info.Origin; }

  /** Every `stride`th value. */
  std::vector<char> Sample(std::size_t stride) const;

private:
  std::size_t Slabs() const;
  Box RegionOf(std::size_t slab) const;
  std::string_view BytesOf(std::size_t slab) const;

  ImageInfo m_Info;
  std::vector<double> m_Numbers;
  itk::DataObject::Pointer m_Image;
  const char * m_Pixels;
};
} // namespace test

#endif
