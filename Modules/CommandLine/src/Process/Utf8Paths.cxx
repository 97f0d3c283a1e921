// On Windows, GCC's library gives a path's text in UTF-8 but takes it in the C locale, which MinGW's usual C library
// cannot set to UTF-8. It does so through this function, whose definition here comes before the one in its DLL.

#include <locale>

#if defined(_WIN32) && defined(__GLIBCXX__)
#include <codecvt>

std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(std::mbstate_t & state,
                                                                             const char * first,
                                                                             const char * last,
                                                                             const char *& next,
                                                                             wchar_t * to,
                                                                             wchar_t * toEnd,
                                                                             wchar_t *& toNext) const
{
  return std::codecvt_utf8_utf16<wchar_t>().in(state, first, last, next, to, toEnd, toNext);
}
#endif
