#ifndef itkOpenCLScalar_h
#define itkOpenCLScalar_h

#include "OpenCLFiltersExport.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

namespace itk::ocl::detail
{
enum class ScalarType : std::uint8_t
{
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float,
  Double
};

inline constexpr ScalarType AllScalarTypes[] = { ScalarType::Int8,   ScalarType::UInt8,  ScalarType::Int16,
                                                 ScalarType::UInt16, ScalarType::Int32,  ScalarType::UInt32,
                                                 ScalarType::Int64,  ScalarType::UInt64, ScalarType::Float,
                                                 ScalarType::Double };

constexpr bool IsReal(ScalarType type)
{
  return type >= ScalarType::Float;
}

constexpr bool IsSigned(ScalarType type)
{
  return IsReal(type) || static_cast<int>(type) % 2 == 0;
}

constexpr std::size_t SizeOf(ScalarType type)
{
  constexpr std::size_t sizes[] = { 1, 1, 2, 2, 4, 4, 8, 8, 4, 8 };
  return sizes[static_cast<int>(type)];
}

/** Whether a float holds every value of a type. */
constexpr bool FloatHolds(ScalarType type)
{
  return type == ScalarType::Float || SizeOf(type) <= 2;
}

constexpr ScalarType IntegerType(std::size_t size, bool isSigned)
{
  const int rank = size == 1 ? 0 : size == 2 ? 1 : size == 4 ? 2 : 3;
  return static_cast<ScalarType>(2 * rank + (isSigned ? 0 : 1));
}

/** The name in OpenCL C. */
constexpr const char * KernelName(ScalarType type)
{
  constexpr const char * names[] = { "char", "uchar", "short", "ushort", "int",
                                     "uint", "long",  "ulong", "float",  "double" };
  return names[static_cast<int>(type)];
}

/** The name on the command line and in messages. */
constexpr const char * UserName(ScalarType type)
{
  constexpr const char * names[] = { "int8",   "uint8", "int16",  "uint16", "int32",
                                     "uint32", "int64", "uint64", "float",  "double" };
  return names[static_cast<int>(type)];
}

template <typename T>
inline constexpr bool IsScalar =
  (std::is_integral_v<T> && !std::is_same_v<std::remove_cv_t<T>, bool> && sizeof(T) <= 8) ||
  std::is_same_v<std::remove_cv_t<T>, float> || std::is_same_v<std::remove_cv_t<T>, double>;

/** Maps by size and sign, because char and long differ between hosts. */
template <typename T>
constexpr ScalarType ScalarTypeOf()
{
  static_assert(IsScalar<T>,
                "This type has no OpenCL equivalent. Use 8, 16, 32 or 64-bit integers, float or double, or an RGB, "
                "RGBA, vector, tensor or complex pixel of them.");
  if constexpr (std::is_floating_point_v<T>)
  {
    return sizeof(T) == 4 ? ScalarType::Float : ScalarType::Double;
  }
  else
  {
    return IntegerType(sizeof(T), std::is_signed_v<T>);
  }
}

/** Calls `function` with a zero of the C++ type that `type` stands for. */
template <typename TFunction>
auto WithType(ScalarType type, TFunction && function)
{
  switch (type)
  {
    case ScalarType::Int8:
      return function(std::int8_t{});
    case ScalarType::UInt8:
      return function(std::uint8_t{});
    case ScalarType::Int16:
      return function(std::int16_t{});
    case ScalarType::UInt16:
      return function(std::uint16_t{});
    case ScalarType::Int32:
      return function(std::int32_t{});
    case ScalarType::UInt32:
      return function(std::uint32_t{});
    case ScalarType::Int64:
      return function(std::int64_t{});
    case ScalarType::UInt64:
      return function(std::uint64_t{});
    case ScalarType::Float:
      return function(float{});
    case ScalarType::Double:
      break;
  }
  return function(double{});
}

/** A number with its type. Integers never pass through floating point. It can be a kernel's argument. */
class OpenCLFilters_EXPORT Scalar
{
public:
  Scalar() = default;

  template <typename T, typename = std::enable_if_t<IsScalar<T>>>
  Scalar(T value)
    : m_Type(ScalarTypeOf<T>())
  {
    if constexpr (std::is_floating_point_v<T>)
    {
      m_Real = value;
    }
    else
    {
      m_Integer = static_cast<std::uint64_t>(+value);
    }
  }

  static Scalar Lowest(ScalarType type);
  static Scalar Highest(ScalarType type);

  /** Reads a whole text as an integer if it is one, and otherwise as a double. */
  static std::optional<Scalar> Parse(const std::string & text);

  /** Reads a value from memory. */
  static Scalar Load(ScalarType type, const void * address);

  ScalarType Type() const { return m_Type; }

  /** As static_cast. */
  template <typename T>
  T As() const
  {
    if (IsReal(m_Type))
    {
      return static_cast<T>(m_Real);
    }
    return IsSigned(m_Type) ? static_cast<T>(static_cast<std::int64_t>(m_Integer)) : static_cast<T>(m_Integer);
  }

  /** As a kernel's CAST: like static_cast, but a real beyond an integer type's range saturates, and NaN gives 0. */
  Scalar CastTo(ScalarType type) const;

  /** Whether an integer type holds the value exactly, or a real type holds it without overflow. */
  bool FitsIn(ScalarType type) const;

  /** The shortest text that Parse() reads back. */
  std::string ToString() const;

  /** By value, whatever the types. */
  bool operator==(const Scalar & other) const;
  bool operator<(const Scalar & other) const;
  bool operator!=(const Scalar & other) const { return !(*this == other); }

private:
  ScalarType m_Type = ScalarType::Int32;
  std::uint64_t m_Integer = 0;
  double m_Real = 0;
};
} // namespace itk::ocl::detail

#endif
