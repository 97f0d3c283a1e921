#include "itkOpenCLScalar.h"

#include "itkNumberToString.h"
#include "itkOpenCLText.h"

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

namespace itk::ocl::detail
{
namespace
{
template <typename T>
std::optional<Scalar> ParseInteger(const std::string & text)
{
  T value{};
  const char * end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional<Scalar>(value) : std::nullopt;
}
} // namespace

Scalar Scalar::Lowest(ScalarType type)
{
  return WithType(type, [](auto zero) { return Scalar(std::numeric_limits<decltype(zero)>::lowest()); });
}

Scalar Scalar::Highest(ScalarType type)
{
  return WithType(type, [](auto zero) { return Scalar(std::numeric_limits<decltype(zero)>::max()); });
}

std::optional<Scalar> Scalar::Parse(const std::string & text)
{
  const bool hasPlus = text.size() > 1 && text[0] == '+' && text[1] != '-';
  const std::string number = Lowercase(text.substr(hasPlus ? 1 : 0));
  if (const auto value = ParseInteger<std::int64_t>(number))
  {
    return value;
  }
  if (const auto value = ParseInteger<std::uint64_t>(number))
  {
    return value;
  }
  if (number == "inf" || number == "-inf")
  {
    return number[0] == '-' ? -HUGE_VAL : HUGE_VAL;
  }
  if (number == "nan")
  {
    return std::numeric_limits<double>::quiet_NaN();
  }
  std::istringstream stream(number);
  stream.imbue(std::locale::classic());
  double value = 0;
  stream >> std::noskipws >> value;
  return !stream.fail() && stream.eof() ? std::optional<Scalar>(value) : std::nullopt;
}

Scalar Scalar::Load(ScalarType type, const void * address)
{
  return WithType(type,
                  [&](auto value)
                  {
                    std::memcpy(&value, address, sizeof(value));
                    return Scalar(value);
                  });
}

Scalar Scalar::CastTo(ScalarType type) const
{
  if (IsReal(m_Type) && !IsReal(type))
  {
    if (std::isnan(m_Real))
    {
      return Scalar(0).CastTo(type);
    }
    if (m_Real <= Lowest(type).As<double>())
    {
      return Lowest(type);
    }
    if (m_Real >= Highest(type).As<double>())
    {
      return Highest(type);
    }
  }
  return WithType(type, [this](auto zero) { return Scalar(this->As<decltype(zero)>()); });
}

bool Scalar::FitsIn(ScalarType type) const
{
  if (IsReal(type))
  {
    return std::isfinite(this->CastTo(type).As<double>()) || !std::isfinite(this->As<double>());
  }
  return this->CastTo(type) == *this;
}

std::string Scalar::ToString() const
{
  if (!IsReal(m_Type))
  {
    return IsSigned(m_Type) ? std::to_string(this->As<std::int64_t>()) : std::to_string(m_Integer);
  }
  if (!std::isfinite(m_Real))
  {
    return Text(std::isnan(m_Real) ? std::fabs(m_Real) : m_Real);
  }
  return m_Type == ScalarType::Float ? NumberToString<float>()(this->As<float>()) : NumberToString<double>()(m_Real);
}

bool Scalar::operator==(const Scalar & other) const
{
  return !std::isnan(m_Real) && !std::isnan(other.m_Real) && !(*this < other) && !(other < *this);
}

bool Scalar::operator<(const Scalar & other) const
{
  const auto mine = this->As<double>();
  const auto theirs = other.As<double>();
  if (mine != theirs || (IsReal(m_Type) && IsReal(other.m_Type)))
  {
    return mine < theirs;
  }
  // They round to one double, so both are whole and have one sign: compare them as integers.
  if (mine == 0x1p64 && IsReal(m_Type) != IsReal(other.m_Type))
  {
    return IsReal(other.m_Type);
  }
  return mine < 0 ? this->As<std::int64_t>() < other.As<std::int64_t>()
                  : this->As<std::uint64_t>() < other.As<std::uint64_t>();
}
} // namespace itk::ocl::detail
