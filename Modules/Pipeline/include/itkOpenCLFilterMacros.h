#ifndef itkOpenCLFilterMacros_h
#define itkOpenCLFilterMacros_h

// What a filter's class states about itself.

/** The aliases and New() of one of ITK's objects. */
#define itkOpenCLObjectMacro(thisClass)                                                                                \
  ITK_DISALLOW_COPY_AND_MOVE(thisClass);                                                                               \
  using Self = thisClass;                                                                                              \
  using Pointer = ::itk::SmartPointer<Self>;                                                                           \
  using ConstPointer = ::itk::SmartPointer<const Self>;                                                                \
  const char * GetNameOfClass() const override                                                                         \
  {                                                                                                                    \
    return #thisClass;                                                                                                 \
  }                                                                                                                    \
  itkNewMacro(Self)

/** Those, and the constructor of a filter. Its name finds its description. */
#define itkOpenCLFilterMacro(thisClass)                                                                                \
  using Superclass = typename thisClass::FilterBase;                                                                   \
                                                                                                                       \
protected:                                                                                                             \
  thisClass()                                                                                                          \
    : Superclass(#thisClass)                                                                                           \
  {                                                                                                                    \
  }                                                                                                                    \
                                                                                                                       \
public:                                                                                                                \
  itkOpenCLObjectMacro(thisClass)

/** The same for a class template that filters derive from, and that itself derives from the second argument. */
#define itkOpenCLBaseMacro(thisClass, ...)                                                                             \
  using FilterBase = thisClass;                                                                                        \
  using Superclass = __VA_ARGS__;                                                                                      \
  using Superclass::Superclass

/** The image types that ITK's class takes: one of the conditions in itkOpenCLSignatures.h, and then the template's
 * arguments unless they are I, O. The build reads it, for the factory's table and the filter's typed test. */
#define itkOpenCLSignatureMacro(...) static_assert(true)

/** Up to eight parameters that ITK's class has as GetX() and SetX(), be they values or images. The operation gets them
 * from the getters, and a test can call the setters. */
#define itkOpenCLParametersMacro(...)                                                                                  \
  void DescribeListed(::itk::ocl::detail::Request & request) const override                                            \
  {                                                                                                                    \
    Superclass::DescribeListed(request);                                                                               \
    /* Some of ITK's getters are not const. */                                                                         \
    auto * self = const_cast<std::remove_const_t<std::remove_pointer_t<decltype(this)>> *>(this);                      \
    ITKCL_FOR_EACH(ITKCL_READ, __VA_ARGS__)                                                                            \
  }                                                                                                                    \
  template <typename TFilter, typename TVisitor>                                                                       \
  static void VisitListed(TFilter & filter, const TVisitor & visit)                                                    \
  {                                                                                                                    \
    Superclass::VisitListed(filter, visit);                                                                            \
    ITKCL_FOR_EACH(ITKCL_VISIT, __VA_ARGS__)                                                                           \
  }                                                                                                                    \
  static_assert(true)

#define ITKCL_READ(name) request.Take(#name, self->Get##name());
#define ITKCL_VISIT(name)                                                                                              \
  visit(#name,                                                                                                         \
        filter.Get##name(),                                                                                            \
        [](auto & on, const auto & value) -> decltype(on.Set##name(value)) { on.Set##name(value); });

#define ITKCL_EXPAND(x) x
#define ITKCL_NINTH(a, b, c, d, e, f, g, h, i, ...) i
#define ITKCL_FOR_EACH(f, ...)                                                                                         \
  ITKCL_EXPAND(ITKCL_EXPAND(ITKCL_NINTH(                                                                               \
    __VA_ARGS__, ITKCL_8, ITKCL_7, ITKCL_6, ITKCL_5, ITKCL_4, ITKCL_3, ITKCL_2, ITKCL_1, ))(f, __VA_ARGS__))
#define ITKCL_1(f, a) f(a)
#define ITKCL_2(f, a, ...) f(a) ITKCL_EXPAND(ITKCL_1(f, __VA_ARGS__))
#define ITKCL_3(f, a, ...) f(a) ITKCL_EXPAND(ITKCL_2(f, __VA_ARGS__))
#define ITKCL_4(f, a, ...) f(a) ITKCL_EXPAND(ITKCL_3(f, __VA_ARGS__))
#define ITKCL_5(f, a, ...) f(a) ITKCL_EXPAND(ITKCL_4(f, __VA_ARGS__))
#define ITKCL_6(f, a, ...) f(a) ITKCL_EXPAND(ITKCL_5(f, __VA_ARGS__))
#define ITKCL_7(f, a, ...) f(a) ITKCL_EXPAND(ITKCL_6(f, __VA_ARGS__))
#define ITKCL_8(f, a, ...) f(a) ITKCL_EXPAND(ITKCL_7(f, __VA_ARGS__))

#endif
