#ifndef itkOpenCLPrivateAccess_h
#define itkOpenCLPrivateAccess_h

// All that this module knows of the private members of ITK's filters.
//
// A program with one of the factory's filters holds a pointer to ITK's class. Its getters are often not virtual, and
// read members that have no setter, so the device filter must fill those very members. A few settings have no getter.
// Before a version of ITK is added to KnowsPrivateMembers, compare its headers with the layouts here, and run the tests
// of the families Labels, LevelSets and Measures with it.

#include "itkConfigure.h"
#include "itkIntTypes.h"

#include <functional>
#include <mutex>
#include <new>
#include <vector>

namespace itk::ocl::detail
{
inline constexpr bool KnowsPrivateMembers =
  (ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR <= 4) || (ITK_VERSION_MAJOR == 6 && ITK_VERSION_MINOR == 0);

/** The unsupported setting of a filter whose members are not known. It runs on the CPU. */
inline constexpr const char * UnknownMembers = "this version of ITK";

/** A filter's own members, given a struct that repeats them; null if they have another size. */
template <typename TMembers, typename TParent>
TMembers * MembersOfSize(const TParent & filter)
{
  constexpr std::size_t inherited = sizeof(typename TParent::Superclass);
  auto * bytes = reinterpret_cast<char *>(const_cast<TParent *>(&filter));
  return sizeof(TParent) == inherited + sizeof(TMembers) ? std::launder(reinterpret_cast<TMembers *>(bytes + inherited))
                                                         : nullptr;
}

/** The type of a generator filter's function, which shows a user's functor; or null. It only reads the class's one
 * member, so the size is check enough in any version. */
template <typename TGenerator>
const std::type_info * FunctionTypeOf(const TGenerator & filter)
{
  const auto * function =
    MembersOfSize<std::function<void(const typename TGenerator::OutputImageRegionType &)>>(filter);
  return function != nullptr ? &function->target_type() : nullptr;
}

/** Of a LabelStatisticsImageFilter; or null. */
template <typename TFilter>
auto * LabelStatisticsMembers(const TFilter & filter)
{
  struct Members
  {
    typename TFilter::MapType Map;
    typename TFilter::ValidLabelValuesContainerType Labels;
    bool UsesHistograms;
    typename TFilter::HistogramType::SizeType Bins;
    typename TFilter::RealType LowerBound;
    typename TFilter::RealType UpperBound;
    std::mutex Mutex;
  };
  return KnowsPrivateMembers ? MembersOfSize<Members>(filter) : nullptr;
}

/** The counts of a LabelOverlapMeasuresImageFilter; or null. */
template <typename TFilter>
typename TFilter::MapType * LabelOverlapMap(const TFilter & filter)
{
  struct Members
  {
#if ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR == 2
    std::vector<typename TFilter::MapType> ThreadMaps;
    typename TFilter::MapType Map;
#else
    typename TFilter::MapType Map;
    std::mutex Mutex;
#endif
  };
  Members * members = KnowsPrivateMembers ? MembersOfSize<Members>(filter) : nullptr;
  return members != nullptr ? &members->Map : nullptr;
}

/** A RelabelComponentImageFilter's two counts lie on either side of a member that it shows. Needs KnowsPrivateMembers.
 */
template <typename TFilter>
void SetObjectCounts(TFilter & filter, SizeValueType kept, SizeValueType original)
{
  auto * bytes = reinterpret_cast<char *>(&filter);
  bytes += reinterpret_cast<const char *>(&filter.TFilter::GetNumberOfObjectsToPrint()) - bytes;
  *std::launder(reinterpret_cast<SizeValueType *>(bytes - sizeof(SizeValueType))) = kept;
  *std::launder(reinterpret_cast<SizeValueType *>(bytes + sizeof(SizeValueType))) = original;
}

/** Of a LabelVotingImageFilter; or null. */
template <typename TFilter>
auto * LabelVotingMembers(const TFilter & filter)
{
  struct Members
  {
    typename TFilter::OutputPixelType Undecided;
    bool HasUndecided;
    std::size_t LabelCount;
  };
  return KnowsPrivateMembers ? MembersOfSize<Members>(filter) : nullptr;
}

/** A ChangeLabelImageFilter's map, which is all that its functor holds; or null. */
template <typename TFilter>
const typename TFilter::ChangeMapType * ChangeMapOf(const TFilter & filter)
{
  using Map = typename TFilter::ChangeMapType;
  constexpr bool isKnown = KnowsPrivateMembers && sizeof(typename TFilter::FunctorType) == sizeof(Map);
  return isKnown ? std::launder(reinterpret_cast<const Map *>(&filter.GetFunctor())) : nullptr;
}

/** A FastMarchingImageFilter's outside points lie between two members that it shows, before a third; or null. */
template <typename TFilter>
const typename TFilter::NodeContainerPointer * OutsidePointsOf(TFilter & filter)
{
  struct Members
  {
    typename TFilter::NodeContainerPointer TrialPoints;
    typename TFilter::NodeContainerPointer OutsidePoints;
    typename TFilter::LabelImagePointer Labels;
  };
  const auto * bytes = reinterpret_cast<const char *>(&filter);
  bytes += reinterpret_cast<const char *>(&filter.TFilter::GetSpeedConstant()) - bytes;
  const auto * members = std::launder(reinterpret_cast<const Members *>(bytes - sizeof(Members)));
  const bool isKnown =
    KnowsPrivateMembers && members->TrialPoints == filter.GetTrialPoints() && members->Labels == filter.GetLabelImage();
  return isKnown ? &members->OutsidePoints : nullptr;
}
} // namespace itk::ocl::detail

#endif
