#ifndef itkOpenCLScopeExit_h
#define itkOpenCLScopeExit_h

#include <utility>

namespace itk::ocl::detail
{
/** Calls a function when the scope is left. */
template <typename TAction>
class ScopeExit
{
public:
  explicit ScopeExit(TAction action)
    : m_Action(std::move(action))
  {
  }
  ScopeExit(const ScopeExit &) = delete;
  ~ScopeExit() { m_Action(); }

private:
  TAction m_Action;
};
} // namespace itk::ocl::detail

#endif
