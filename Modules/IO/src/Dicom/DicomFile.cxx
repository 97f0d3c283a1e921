#include "DicomFile.h"

#include "Gzip/Deflate.h"
#include "gdcmCP246ExplicitDataElement.h"
#include "gdcmExplicitImplicitDataElement.h"
#include "gdcmMediaStorage.h"
#include "gdcmSequenceOfItems.h"
#include "gdcmSwapper.h"
#include "gdcmTrace.h"

#include <fstream>
#include <mutex>
#include <regex>

// GDCM's parsers are called directly. Its Reader has them too, but is often built with assertions, which end the
// process on a file that is cut short.
namespace itkcl
{
namespace
{
struct End
{
  /** Whether it is where the next attribute would start, as in a file without pixels. */
  bool IsAtTag;
};

/** At the end of the bytes GDCM would pad the pixels. Parsing stops at those, so a sound image never gets there. */
template <typename TBuffer>
class EndGuard : public TBuffer
{
public:
  using TBuffer::TBuffer;

protected:
  std::streamsize xsgetn(char * bytes, std::streamsize count) override
  {
    const std::streamsize got = TBuffer::xsgetn(bytes, count);
    return got == count ? got : throw End{ got == 0 && count == 4 };
  }
};

/** Without moving on. Fewer bytes are padded with zeros. */
std::string Peek(std::istream & stream, std::size_t count)
{
  const auto place = stream.tellg();
  std::string bytes(count, '\0');
  std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<char>(std::max(stream.rdbuf()->sbumpc(), 0)); });
  stream.seekg(place);
  return bytes;
}

bool IsExplicit(std::istream & stream)
{
  const std::string start = Peek(stream, 6);
  return std::all_of(start.begin() + 4, start.end(), [](char letter) { return letter >= 'A' && letter <= 'Z'; });
}

/** The file's own attributes, which say how the others are written. */
void ParseMeta(std::istream & stream, gdcm::DataSet & meta)
{
  stream.seekg(Peek(stream, 132).substr(128) == "DICM" ? 132 : 0);
  for (gdcm::DataElement element; Peek(stream, 2) == std::string_view("\2\0", 2); meta.Replace(element))
  {
    IsExplicit(stream) ? element.Read<gdcm::ExplicitDataElement, gdcm::SwapperNoOp>(stream)
                       : element.Read<gdcm::ImplicitDataElement, gdcm::SwapperNoOp>(stream);
  }
}

std::string Inflated(std::istream & stream)
{
  const std::string packed(std::istreambuf_iterator<char>(stream), {});
  std::string_view input = packed;
  std::string bytes;
  Inflater inflater(Wrapper::None);
  std::size_t room = 0;
  for (auto status = Inflater::Unfinished; status == Inflater::Unfinished && room == 0;)
  {
    bytes.resize(bytes.size() + (room = 1 << 20));
    status = inflater.Unpack(input, &bytes[bytes.size() - room], room);
  }
  return bytes.erase(bytes.size() - room);
}

template <typename TElement, typename TSwapper = gdcm::SwapperNoOp>
bool TryParse(std::istream & stream, std::streampos start, bool withPixels, gdcm::DataSet & data)
try
{
  // Pixels are floats, doubles or integers.
  const std::set<gdcm::Tag> pixels{ { 0x7FE0, 0x0008 }, { 0x7FE0, 0x0009 }, { 0x7FE0, 0x0010 } };
  data.Clear();
  stream.clear();
  data.ReadUpToTag<TElement, TSwapper>(
    stream.seekg(start), *pixels.begin(), withPixels ? std::set<gdcm::Tag>() : pixels);
  return true;
}
catch (const std::exception &)
{
  return false;
}
catch (const char *)
{
  return false;
}

/** The first attribute shows how they are written. Some files are not as their transfer syntax says, and some mix
 * forms. */
bool Parse(std::istream & stream, bool isBigEndian, bool withPixels, gdcm::DataSet & data)
{
  const auto start = stream.tellg();
  return isBigEndian           ? TryParse<gdcm::ExplicitDataElement, gdcm::SwapperDoOp>(stream, start, withPixels, data)
         : !IsExplicit(stream) ? TryParse<gdcm::ImplicitDataElement>(stream, start, withPixels, data)
                               : TryParse<gdcm::ExplicitDataElement>(stream, start, withPixels, data) ||
                                   TryParse<gdcm::CP246ExplicitDataElement>(stream, start, withPixels, data) ||
                                   TryParse<gdcm::ExplicitImplicitDataElement>(stream, start, withPixels, data);
}

bool IsImageClass(const std::string & uid)
{
  const gdcm::MediaStorage::MSType type = gdcm::MediaStorage::GetMSType(uid.c_str());
  return uid.empty() || (type != gdcm::MediaStorage::MS_END && gdcm::MediaStorage::IsImage(type));
}

/** Null if a transfer syntax is supported, and otherwise its name. */
const char * UnsupportedSyntax(const std::string & uid)
{
  static const std::pair<std::regex, const char *> kinds[] = {
    { std::regex(R"(|1\.2\.840\.10008\.1\.2(\.[125]|\.1\.99|\.4\.(5[0-7]|70|8[01]|9[0-3]))?)"), nullptr },
    { std::regex(R"(1\.2\.840\.10008\.1\.2\.4\.20\d)"), "HTJ2K" },
    { std::regex(R"(1\.2\.840\.10008\.1\.2\.4\.11\d)"), "JPEG XL" },
    { std::regex(R"(1\.2\.840\.10008\.1\.2\.4\.10\d.*)"), "video" },
    { std::regex(R"(1\.2\.840\.10008\.1\.2\.4\.9[45])"), "JPIP" }
  };
  const auto * const kind = std::find_if(
    std::begin(kinds), std::end(kinds), [&](const auto & known) { return std::regex_match(uid, known.first); });
  return kind != std::end(kinds) ? kind->second : "that syntax";
}
} // namespace

bool LooksLikeDicom(const std::string & start)
{
  // Without the preamble, the first attribute is of the file's own group or of group 8.
  static const std::regex firstTag(
    R"(([\x02\x08]\x00[\x00-\x20]\x00|\x00\x08\x00[\x00-\x20])([A-Z]{2}|[\s\S]\x00\x00\x00)[\s\S]*)");
  return (start.size() >= 132 && start.compare(128, 4, "DICM") == 0) || std::regex_match(start, firstTag);
}

std::string_view Attributes::Bytes(std::uint32_t tag) const
{
  const gdcm::ByteValue * const value = this->Has(tag) ? this->Element(tag).GetByteValue() : nullptr;
  return value != nullptr ? std::string_view(value->GetPointer(), value->GetLength()) : std::string_view();
}

std::string Attributes::String(std::uint32_t tag) const
{
  const std::string_view bytes = this->Bytes(tag);
  return Join(Words(std::string(bytes.substr(0, bytes.find('\0')))), " ");
}

std::vector<double> Attributes::Numbers(std::uint32_t tag) const
{
  std::string text = this->String(tag);
  // Programs in some locales write a decimal comma. Nothing else has a comma here.
  std::replace(text.begin(), text.end(), ',', '.');
  std::replace(text.begin(), text.end(), '\\', ' ');
  return NumbersIn(text);
}

double Attributes::Number(std::uint32_t tag, double absent) const
{
  const std::vector<double> numbers = this->Numbers(tag);
  return numbers.empty() ? absent : numbers[0];
}

std::vector<Attributes> Attributes::Items(std::uint32_t tag) const
{
  std::vector<Attributes> items;
  const auto * sequence =
    this->Has(tag) ? dynamic_cast<const gdcm::SequenceOfItems *>(&this->Element(tag).GetValue()) : nullptr;
  // A file without types gives a sequence of a stated length as bytes.
  const gdcm::SmartPointer<gdcm::SequenceOfItems> parsed = new gdcm::SequenceOfItems;
  if (const std::string_view bytes = this->Bytes(tag); !bytes.empty())
  {
    try
    {
      EndGuard<std::stringbuf> buffer{ std::string(bytes) };
      std::istream stream(&buffer);
      stream.exceptions(std::ios::badbit);
      parsed->SetLength(bytes.size());
      parsed->Read<gdcm::ImplicitDataElement, gdcm::SwapperNoOp>(stream, true);
      sequence = parsed;
    }
    catch (...)
    {
      Refuse("is damaged in one of its sequences.");
    }
  }
  for (std::size_t i = 1; sequence != nullptr && i <= sequence->GetNumberOfItems(); ++i)
  {
    items.emplace_back(sequence->GetItem(i).GetNestedDataSet());
  }
  return items;
}

Attributes Attributes::FirstItem(std::uint32_t tag) const
{
  std::vector<Attributes> items = this->Items(tag);
  return items.empty() ? Attributes() : std::move(items.front());
}

DicomFile::DicomFile(const fs::path & file, bool withPixels)
{
  static std::once_flag once;
  std::call_once(once, [] { gdcm::Trace::WarningOff(), gdcm::Trace::ErrorOff(); });
  gdcm::DataSet meta;
  gdcm::DataSet data;
  std::optional<End> end;
  bool isParsed = false;
  try
  {
    EndGuard<std::filebuf> bytes;
    EndGuard<std::stringbuf> inflated;
    std::istream stream(bytes.open(file, std::ios::in | std::ios::binary));
    stream.exceptions(std::ios::badbit);
    ParseMeta(stream, meta);
    TransferSyntax = Attributes(meta).String(0x00020010);
    if (TransferSyntax == "1.2.840.10008.1.2.1.99")
    {
      inflated.str(Inflated(stream));
      stream.rdbuf(&inflated);
    }
    IsBigEndian = Peek(stream, 2) == std::string_view("\0\x08", 2) || TransferSyntax == "1.2.840.10008.1.2.2";
    isParsed = Parse(stream, IsBigEndian, withPixels, data);
  }
  catch (const End & reached)
  {
    end = reached;
  }
  catch (const std::exception &)
  {
    // It is not parsed.
  }
  Data = Attributes(data);
  SopClass = Data.Has(0x00080016) ? Data.String(0x00080016) : Attributes(meta).String(0x00020002);
  if (const char * const name = UnsupportedSyntax(TransferSyntax))
  {
    Fault = Text("has the transfer syntax ", TransferSyntax, ", and ", name, " is not supported.");
  }
  else if (end && end->IsAtTag && !IsImageClass(SopClass))
  {
    Data = {};
  }
  else if (!isParsed)
  {
    Fault = end && end->IsAtTag ? "has no pixels: it is cut short, or they were left out." : "is cut short or damaged.";
  }
}
} // namespace itkcl
