#include "TextHeader.h"

#include "RawPixels.h"

namespace itkcl
{
namespace
{
class CopyDecoder : public Decoder
{
public:
  CopyDecoder(FileHeader header, itk::ImageIOBase::Pointer io, TextHeader text)
    : m_IO(std::move(io))
    , m_Text(std::move(text))
  {
    Header = std::move(header);
    Header.NeedsGuard = true;
  }

  void Read(const Box & slab, char * pixels) override
  {
    m_IO->SetFileName(m_Text.CleanFile(true).string());
    ReadPixels(*m_IO, Header.Image, slab, pixels);
  }

private:
  itk::ImageIOBase::Pointer m_IO;
  TextHeader m_Text;
};
} // namespace

TextHeader::TextHeader(fs::path file, const std::function<bool(const std::string &)> & isLast)
  : m_File(std::move(file))
{
  const std::string mark = "\xEF\xBB\xBF";
  // Old Macs end a line with a carriage return alone.
  const std::string start = FirstBytes(m_File, 1024);
  const std::size_t first = start.find_first_of("\r\n");
  const char end = first < start.size() - 1 && start[first] == '\r' && start[first + 1] != '\n' ? '\r' : '\n';
  std::ifstream stream(m_File, std::ios::binary);
  for (std::string line; (Lines.empty() || !isLast(Lines.back())) && std::getline(stream, line, end);)
  {
    m_Original += stream.eof() ? line : line + end;
    Lines.push_back(Trimmed(Lines.empty() && line.rfind(mark, 0) == 0 ? line.substr(mark.size()) : line));
  }
  End = m_Original.size();
}

const fs::path & TextHeader::Folder()
{
  if (!m_Copy)
  {
    m_Copy = std::make_unique<ScratchFolder>();
  }
  return m_Copy->Path();
}

std::string TextHeader::NameInCopy(const std::string & name)
{
  // The true folder's name could have spaces or a per cent sign, which mean something in these headers.
  const fs::path folder = fs::absolute(m_File).parent_path();
#ifdef _WIN32
  // Few users may make a link there. Spaces matter only in a pattern, whose copy then lies in the true folder.
  if (std::string whole = (folder / name).generic_string(); !NamesSeveralFiles(whole))
  {
    return whole;
  }
  m_Copy = m_Copy ? std::move(m_Copy) : std::make_unique<ScratchFolder>(folder);
  return (fs::path("..") / name).generic_string();
#else
  if (const fs::path link = this->Folder() / "files"; !fs::is_symlink(link))
  {
    fs::create_directory_symlink(folder, link);
  }
  return (fs::path("files") / name).string();
#endif
}

fs::path TextHeader::CleanFile(bool withRest)
{
  const std::string text = Join(Lines, "\n") + '\n';
  if (text == m_Original && WithLowercaseExtension(m_File) == m_File)
  {
    return m_File;
  }
  fs::path copy = this->Folder() / ("header" + ExtensionOf(m_File));
  std::ifstream rest(m_File, std::ios::binary);
  rest.seekg(static_cast<std::streamoff>(End));
  WriteBytes(copy, withRest ? text + std::string(std::istreambuf_iterator<char>(rest), {}) : text);
  return copy;
}

DecoderPointer OpenThroughCopy(FileHeader header, itk::ImageIOBase::Pointer io, TextHeader text)
{
  return std::make_unique<CopyDecoder>(std::move(header), std::move(io), std::move(text));
}

std::string Trimmed(const std::string & text)
{
  const std::size_t first = text.find_first_not_of(" \t\r");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

bool NamesSeveralFiles(const std::string & name)
{
  return name.rfind("LIST", 0) == 0 || name.find('%') != std::string::npos;
}
} // namespace itkcl
