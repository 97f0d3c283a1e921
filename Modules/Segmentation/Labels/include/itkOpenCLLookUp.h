#ifndef itkOpenCLLookUp_h
#define itkOpenCLLookUp_h

#include "itkOpenCLNode.h"

#include <cstring>

namespace itk::ocl::detail
{
/** Numbers of one type, laid out as on a device. */
class PackedNumbers
{
public:
  PackedNumbers() = default;

  /** `valueAt(i)` is called in order. It gives a Scalar, which is converted as by static_cast. */
  template <typename TValueAt>
  PackedNumbers(ScalarType type, std::size_t size, const TValueAt & valueAt)
    : m_Type(type)
    , m_Bytes(size * SizeOf(type))
  {
    WithType(type,
             [&, bytes = m_Bytes.data()](auto value)
             {
               for (std::size_t i = 0; i < size; ++i)
               {
                 value = Scalar(valueAt(i)).As<decltype(value)>();
                 std::memcpy(bytes + i * sizeof(value), &value, sizeof(value));
               }
             });
  }

  PackedNumbers(ScalarType type, const Settings::Numbers & numbers)
    : PackedNumbers(type, numbers.size(), [&](std::size_t i) { return numbers[i]; })
  {
  }

  ScalarType Type() const { return m_Type; }
  std::size_t Size() const { return m_Bytes.size() / SizeOf(m_Type); }
  const std::vector<char> & Bytes() const { return m_Bytes; }
  Scalar operator[](std::size_t i) const { return Scalar::Load(m_Type, m_Bytes.data() + i * SizeOf(m_Type)); }

private:
  ScalarType m_Type = ScalarType::UInt8;
  std::vector<char> m_Bytes;
};

/** Turns each key into its value, and casts the other pixels. The keys ascend, and are of the input's type. The table
 * need not fit in the memory budget. */
OperationPointer MakeReplacement(const std::string & name,
                                 const ImageInfo & input,
                                 PackedNumbers keys,
                                 PackedNumbers values);

/** Gives a pixel the value of the first key that it does not exceed. There is one more value, for all other pixels. */
OperationPointer MakeStaircase(const std::string & name,
                               const ImageInfo & input,
                               PackedNumbers keys,
                               PackedNumbers values);
} // namespace itk::ocl::detail

#endif
