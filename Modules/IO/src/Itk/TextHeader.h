#ifndef TextHeader_h
#define TextHeader_h

#include "AtomicFile.h"
#include "ItkHeader.h"

#include <fstream>
#include <map>

namespace itkcl
{
/** The text at the start of a file. Editors add a byte-order mark, leave spaces at the ends of lines and drop the last
 * line break, all of which ITK's parsers refuse or misread. So where it matters they are given a clean copy. */
class TextHeader
{
public:
  /** Reads up to and with the first line for which `isLast` is true. Lines are trimmed. */
  TextHeader(fs::path file, const std::function<bool(const std::string &)> & isLast);

  /** Lets the copy reach a file that a line names, by giving the name to put there. */
  std::string NameInCopy(const std::string & name);

  /** The file for ITK to read: the original if that is clean, and no line has been changed. The copy has the rest of
   * the file only on request. */
  fs::path CleanFile(bool withRest);

  std::vector<std::string> Lines;

  /** The offset after the last line. */
  std::uint64_t End = 0;

private:
  const fs::path & Folder();

  fs::path m_File;
  std::string m_Original;
  std::unique_ptr<ScratchFolder> m_Copy;
};

/** The pixels are read by ITK, whole: those in text, or in several files. */
DecoderPointer OpenThroughCopy(FileHeader header, itk::ImageIOBase::Pointer io, TextHeader text);

std::string Trimmed(const std::string & text);

/** Whether a MetaImage or NRRD header takes this name of its pixels' file for a list or a pattern. */
bool NamesSeveralFiles(const std::string & name);
} // namespace itkcl

#endif
