#ifndef DicomFile_h
#define DicomFile_h

#include "Formats.h"
#include "gdcmDataSet.h"

namespace itkcl
{
/** The attributes of a file, or of an item in one of its sequences. A tag is written 0xGGGGEEEE. One that is absent is
 * like one that is empty. */
class Attributes
{
public:
  Attributes() = default;
  explicit Attributes(const gdcm::DataSet & set)
    : m_Set(set)
  {
  }

  bool Has(std::uint32_t tag) const { return m_Set.FindDataElement(gdcm::Tag(tag)) && !this->Element(tag).IsEmpty(); }
  const gdcm::DataElement & Element(std::uint32_t tag) const { return m_Set.GetDataElement(gdcm::Tag(tag)); }
  std::string_view Bytes(std::uint32_t tag) const;

  /** Without its padding. */
  std::string String(std::uint32_t tag) const;

  /** Of an attribute that holds numbers as text. */
  std::vector<double> Numbers(std::uint32_t tag) const;
  double Number(std::uint32_t tag, double absent = 0) const;

  /** Of an attribute that holds them in binary. */
  template <typename T>
  std::vector<T> Values(std::uint32_t tag) const
  {
    std::vector<T> values(this->Bytes(tag).size() / sizeof(T));
    this->Bytes(tag).copy(reinterpret_cast<char *>(values.data()), values.size() * sizeof(T));
    return values;
  }

  template <typename T>
  T Value(std::uint32_t tag, T absent = 0) const
  {
    const std::vector<T> values = this->Values<T>(tag);
    return values.empty() ? absent : values[0];
  }

  std::vector<Attributes> Items(std::uint32_t tag) const;
  Attributes FirstItem(std::uint32_t tag) const;

private:
  gdcm::DataSet m_Set;
};

/** A file as GDCM has parsed it, up to its pixels or with them. */
struct DicomFile
{
  DicomFile(const fs::path & file, bool withPixels);

  /** Why it could not be read that far, such as "is cut short or damaged."; or empty. The rest holds what came first.
   */
  std::string Fault;
  std::string SopClass;
  std::string TransferSyntax;
  bool IsBigEndian = false;
  Attributes Data;
};

} // namespace itkcl

#endif
