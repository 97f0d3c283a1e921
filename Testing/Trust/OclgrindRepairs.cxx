// Preloaded, this makes the tracking of uninitialised values usable in Oclgrind 21.10. test_checkers.py builds it.

#include <dlfcn.h>
#include <llvm/IR/Instructions.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <utility>

namespace
{
template <typename... TArguments>
auto Original(const char * symbol)
{
  return reinterpret_cast<std::size_t (*)(TArguments...)>(dlsym(RTLD_NEXT, symbol));
}
} // namespace

namespace oclgrind
{
/** Its header is not installed. */
class Uninitialized
{
public:
  void instructionExecuted(const WorkItem * item, const llvm::Instruction * instruction, const TypedValue & result);
  void hostMemoryStore(const Memory * memory, std::size_t address, std::size_t size, const std::uint8_t * data);
};

/** It crashes on a shuffle with a lane that is left open, as in vector literals. Any lane will do there. */
void Uninitialized::instructionExecuted(const WorkItem * item,
                                        const llvm::Instruction * instruction,
                                        const TypedValue & result)
{
  static const auto original = Original<void *, const void *, const void *, const void *>(
    "_ZN8oclgrind13Uninitialized19instructionExecutedEPKNS_8WorkItemEPKN4llvm11InstructionERKNS_10TypedValueE");
  if (const auto * shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(instruction))
  {
    for (const int & lane : shuffle->getShuffleMask())
    {
      const_cast<int &>(lane) = std::max(lane, 0);
    }
  }
  original(this, item, instruction, &result);
}

/** It forgets the rest of a buffer when the host writes a part, as a fill does for each value. Here any write by the
 * host counts for the whole buffer. */
void Uninitialized::hostMemoryStore(const Memory * memory,
                                    std::size_t address,
                                    std::size_t size,
                                    const std::uint8_t * data)
{
  static const auto original = Original<void *, const void *, std::size_t, std::size_t, const void *>(
    "_ZN8oclgrind13Uninitialized15hostMemoryStoreEPKNS_6MemoryEmmPKh");
  static std::size_t lastEnd = 0;
  if (std::exchange(lastEnd, address + size) != address)
  {
    original(this, memory, address - memory->extractOffset(address), memory->getBuffer(address)->size, data);
  }
}

/** It keeps what it knew of a freed buffer for the next one with that number. */
unsigned Memory::getNextBuffer()
{
  static const auto original = Original<void *>("_ZN8oclgrind6Memory13getNextBufferEv");
  return static_cast<unsigned>(m_addressSpace == AddrSpaceGlobal ? m_memory.size() : original(this));
}

/** It takes the host's own pixels for uninitialised. */
std::size_t Memory::createHostBuffer(std::size_t size, void * ptr, cl_mem_flags flags)
{
  static const auto original =
    Original<void *, std::size_t, void *, cl_mem_flags>("_ZN8oclgrind6Memory16createHostBufferEmPvm");
  const std::size_t address = original(this, size, ptr, flags);
  const unsigned char first = *static_cast<unsigned char *>(ptr);
  this->store(&first, address);
  return address;
}
} // namespace oclgrind
