#include "Result.h"

#include "itkOpenCLText.h"

#include <numeric>

namespace test
{
namespace
{
template <typename TValue>
std::vector<TValue> InParallel(std::size_t count, const std::function<TValue(std::size_t)> & make)
{
  std::vector<TValue> values(count);
  itk::MultiThreaderBase::New()->ParallelizeArray(
    0, count, [&](itk::SizeValueType i) { values[i] = make(i); }, nullptr);
  return values;
}
} // namespace

Result::Result(const Row & row, const Filters & chain)
{
  if (row.Output == nullptr)
  {
    m_Numbers = row.Numbers(*chain.back());
    m_Info = Plain({ static_cast<std::int64_t>(m_Numbers.size()) }, { ScalarType::Double });
    m_Pixels = reinterpret_cast<const char *>(m_Numbers.data());
    return;
  }
  m_Image = chain.back()->GetIndexedOutputs().front();
  m_Image->Update();
  m_Info = row.Output->Info(*m_Image);
  m_Pixels = static_cast<const char *>(row.Output->Memory(*m_Image, this->Bytes()));
  if (m_Pixels == nullptr)
  {
    throw std::runtime_error("The output of " + row.Name + " is not whole on the host.");
  }
}

std::size_t Result::Slabs() const
{
  return std::clamp<std::int64_t>(m_Info.Largest.Pixels() >> 22, 1, m_Info.Largest.Size[m_Info.Dimension - 1]);
}

Box Result::RegionOf(std::size_t slab) const
{
  const unsigned int axis = m_Info.Dimension - 1;
  const auto start = [&](std::size_t n) { return static_cast<std::int64_t>(m_Info.Largest.Size[axis] * n / Slabs()); };
  Box region = m_Info.Largest;
  region.Index[axis] += start(slab);
  region.Size[axis] = start(slab + 1) - start(slab);
  return region;
}

std::string_view Result::BytesOf(std::size_t slab) const
{
  const unsigned int axis = m_Info.Dimension - 1;
  const Box region = this->RegionOf(slab);
  const std::size_t layer = this->Bytes() / m_Info.Largest.Size[axis];
  return { m_Pixels + layer * region.OffsetIn(m_Info.Largest)[axis], layer * region.Size[axis] };
}

std::uint64_t Result::Checksum() const
{
  const auto parts = InParallel<std::uint64_t>(
    this->Slabs(), [&](std::size_t slab) { return std::hash<std::string_view>()(this->BytesOf(slab)); });
  return std::accumulate(
    parts.begin(), parts.end(), std::uint64_t{}, [](auto sum, auto part) { return 1000003 * sum + part; });
}

std::string Result::DifferenceFrom(const Result & reference, const Tolerance & tolerance) const
{
  if (m_Info.Largest != reference.m_Info.Largest)
  {
    return "the regions differ";
  }
  const auto pictureOf = [](const Result & result, std::size_t slab)
  {
    const std::string_view bytes = result.BytesOf(slab);
    Picture picture;
    picture.Info = result.m_Info;
    picture.Region = result.RegionOf(slab);
    picture.Bytes.assign(bytes.begin(), bytes.end());
    return picture;
  };
  auto differences = InParallel<std::string>(
    this->Slabs(),
    [&](std::size_t slab) { return Difference(pictureOf(*this, slab), pictureOf(reference, slab), tolerance); });
  differences.erase(std::remove(differences.begin(), differences.end(), ""), differences.end());
  if (differences.empty())
  {
    return {};
  }
  return Text(differences.size(), " of ", this->Slabs(), " slabs differ. In the first, ", differences.front());
}

std::vector<char> Result::Sample(std::size_t stride) const
{
  const std::size_t size = SizeOf(this->Type());
  const std::size_t end = this->Bytes();
  std::vector<char> sample;
  for (std::size_t at = 0; at < end; at += stride * size)
  {
    sample.insert(sample.end(), m_Pixels + at, m_Pixels + at + size);
  }
  return sample;
}
} // namespace test
