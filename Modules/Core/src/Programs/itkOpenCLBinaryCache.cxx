#include "itkOpenCLBinaryCache.h"

#include "itkOpenCLText.h"
#include "itksys/MD5.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>
#include <tuple>

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <sys/stat.h>
#include <unistd.h>
#define ITKCL_HAS_OWNERS
#endif

// An entry is <digest of key>.itkcl, and holds the digest of (key, binary) followed by the binary.
namespace itk::ocl::detail
{
namespace
{
namespace fs = std::filesystem;

constexpr std::size_t DigestLength = 32;
constexpr std::uintmax_t SizeLimit = std::uintmax_t{ 512 } << 20;
constexpr const char * Extension = ".itkcl";

std::string Digest(const std::string & text)
{
  const std::unique_ptr<itksysMD5, void (*)(itksysMD5 *)> hash(itksysMD5_New(), itksysMD5_Delete);
  itksysMD5_Initialize(hash.get());
  itksysMD5_Append(hash.get(), reinterpret_cast<const unsigned char *>(text.data()), static_cast<int>(text.size()));
  std::string digest(DigestLength, '0');
  itksysMD5_FinalizeHex(hash.get(), digest.data());
  return digest;
}

// A program on Windows may have a code page that lacks letters of the user's name, so paths stay in UTF-16 there.
fs::path PathIn(const char * variable)
{
#ifdef _WIN32
  const wchar_t * value = _wgetenv(fs::path(variable).c_str());
  return value != nullptr ? value : L"";
#else
  return Environment(variable);
#endif
}

std::FILE * OpenToRead(const fs::path & file)
{
#ifdef _WIN32
  return _wfopen(file.c_str(), L"rb");
#else
  return std::fopen(file.c_str(), "rb");
#endif
}

fs::path Folder()
{
  if (Environment("ITKCL_CACHE_DIR") == "none")
  {
    return {};
  }
  for (const auto & [variable, below] : { std::pair{ "ITKCL_CACHE_DIR", "." },
                                          std::pair{ "XDG_CACHE_HOME", "itkcl" },
                                          std::pair{ "LOCALAPPDATA", "itkcl" },
                                          std::pair{ "HOME", ".cache/itkcl" } })
  {
    if (const fs::path base = PathIn(variable); !base.empty())
    {
      return (base / below).lexically_normal();
    }
  }
  return {};
}

/** A binary is code, so none is taken from a file that another user could have written. The open file is asked, and not
 * its name, which could be given to another file in between. */
bool IsTrusted([[maybe_unused]] std::FILE * file)
{
#ifdef ITKCL_HAS_OWNERS
  struct stat status = {};
  return fstat(fileno(file), &status) == 0 && (status.st_uid == geteuid() || status.st_uid == 0) &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
#else
  return true;
#endif
}

void RemoveOldest(const fs::path & folder)
{
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  for (const auto & entry : fs::directory_iterator(folder))
  {
    if (entry.path().extension() == Extension)
    {
      entries.emplace_back(entry.last_write_time(), entry.file_size(), entry.path());
    }
  }
  std::sort(entries.rbegin(), entries.rend());
  std::uintmax_t total = 0;
  for (const auto & [time, size, path] : entries)
  {
    total += size;
    if (total > SizeLimit)
    {
      fs::remove(path);
    }
  }
}
} // namespace

bool HasBinaryCache()
{
  return !Folder().empty();
}

std::optional<std::string> LoadBinary(const std::string & key)
{
  const fs::path folder = Folder();
  const fs::path file = folder / (Digest(key) + Extension);
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (folder.empty() || error || size <= DigestLength || size > SizeLimit)
  {
    return std::nullopt;
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> stream(OpenToRead(file), std::fclose);
  std::string content(size, '\0');
  if (!stream || !IsTrusted(stream.get()) || std::fread(content.data(), 1, size, stream.get()) != size)
  {
    return std::nullopt;
  }
  std::string binary = content.substr(DigestLength);
  if (content.compare(0, DigestLength, Digest(key + binary)) != 0)
  {
    return std::nullopt;
  }
  fs::last_write_time(file, fs::file_time_type::clock::now(), error);
  return binary;
}

void StoreBinary(const std::string & key, const std::string & binary)
{
  const fs::path folder = Folder();
  if (folder.empty() || binary.empty())
  {
    return;
  }
  // Renaming a finished file means that other processes see a whole entry or none.
  const std::string name = Digest(key);
  const fs::path draft = folder / Text(name, '-', std::random_device()(), Extension);
  try
  {
    if (fs::create_directories(folder))
    {
      fs::permissions(folder, fs::perms::owner_all);
    }
    std::ofstream stream(draft, std::ios::binary);
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
    stream << Digest(key + binary) << binary;
    stream.close();
    fs::rename(draft, folder / (name + Extension));
    RemoveOldest(folder);
  }
  catch (const std::system_error &)
  {
    std::error_code ignored;
    fs::remove(draft, ignored);
  }
}
} // namespace itk::ocl::detail
