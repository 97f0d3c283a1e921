#ifndef itkOpenCLPrivateMembers_h
#define itkOpenCLPrivateMembers_h

#include <cstddef>
#include <new>

namespace itk::ocl::detail
{
/** The private members of an ITK filter, given a struct that repeats them; null if it has others.
 *
 * ITK's label filters read their results from private maps in getters that are not virtual, and have no way to set
 * them, and its generator filters keep a user's functor where no getter reaches it. A program that holds only ITK's
 * class would otherwise get wrong results. */
template <typename TMembers, typename TParent>
TMembers * PrivateMembers(const TParent & filter)
{
  constexpr std::size_t inherited = sizeof(typename TParent::Superclass);
  auto * bytes = reinterpret_cast<char *>(const_cast<TParent *>(&filter));
  return sizeof(TParent) == inherited + sizeof(TMembers) ? std::launder(reinterpret_cast<TMembers *>(bytes + inherited))
                                                         : nullptr;
}

/** The obstacle where PrivateMembers() is null. */
inline constexpr const char * UnknownMembers = "this version of ITK";
} // namespace itk::ocl::detail

#endif
