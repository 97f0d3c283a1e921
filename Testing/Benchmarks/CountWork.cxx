// A plug-in for Oclgrind, which doubles.py builds. For each launch it prints the kernel's name, its operations on
// doubles and on floats, and the bytes that it reads and writes, each counted once.

#include <llvm/IR/Instructions.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <unordered_map>
#include <unordered_set>

namespace
{
using namespace oclgrind;

bool Mentions(llvm::StringRef name, std::initializer_list<const char *> parts)
{
  return std::any_of(parts.begin(), parts.end(), [&](const char * part) { return name.contains(part); });
}

/** In additions, for one lane. Moving a value and changing its sign are free. */
unsigned int CostOf(const llvm::Instruction & instruction)
{
  if (const auto * call = llvm::dyn_cast<llvm::CallInst>(&instruction))
  {
    const llvm::StringRef name = call->getCalledFunction()->getName();
    return !call->getCalledFunction()->isDeclaration() ||
               Mentions(name, { "fabs", "copysign", "vload", "vstore", "select" })
             ? 0
           : Mentions(name, { "3exp", "3log", "5log1", "3pow", "3sin", "3cos", "4acos", "atan", "cbrt" }) ? 30
           : Mentions(name, { "sqrt" })                                                                   ? 10
                                                                                                          : 1;
  }
  const bool converts = instruction.isCast() && !llvm::isa<llvm::BitCastInst>(instruction);
  return instruction.getOpcode() == llvm::Instruction::FDiv                               ? 10
         : instruction.isBinaryOp() || converts || llvm::isa<llvm::FCmpInst>(instruction) ? 1
                                                                                          : 0;
}

struct Work
{
  std::uint64_t Doubles = 0;
  std::uint64_t Floats = 0;
};

Work WorkOf(const llvm::Instruction & instruction)
{
  // A compiler does the arithmetic on constants.
  const auto isConstant = [](const llvm::Use & operand) { return llvm::isa<llvm::Constant>(operand); };
  const unsigned int cost =
    std::all_of(instruction.op_begin(), instruction.op_end(), isConstant) ? 0 : CostOf(instruction);
  Work work;
  for (const llvm::Type * type :
       { instruction.getType(), cost > 0 ? instruction.getOperand(0)->getType() : instruction.getType() })
  {
    const auto * vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    const std::uint64_t all = std::uint64_t{ cost } * (vector != nullptr ? vector->getNumElements() : 1);
    work.Doubles = type->getScalarType()->isDoubleTy() ? all : work.Doubles;
    work.Floats = type->getScalarType()->isFloatTy() ? all : work.Floats;
  }
  return work;
}

class Counter : public Plugin
{
public:
  using Plugin::Plugin;

  bool isThreadSafe() const override { return false; }

  void instructionExecuted(const WorkItem *, const llvm::Instruction * instruction, const TypedValue &) override
  {
    ++m_Runs[instruction];
  }

  void memoryLoad(const Memory * memory, const WorkItem *, std::size_t address, std::size_t size) override
  {
    Touch(m_Read, *memory, address, size);
  }

  void memoryStore(
    const Memory * memory, const WorkItem *, std::size_t address, std::size_t size, const std::uint8_t *) override
  {
    Touch(m_Written, *memory, address, size);
  }

  void kernelEnd(const KernelInvocation * launch) override
  {
    Work total;
    for (const auto & [instruction, runs] : m_Runs)
    {
      const Work work = WorkOf(*instruction);
      total = { total.Doubles + runs * work.Doubles, total.Floats + runs * work.Floats };
    }
    std::cout << "work " << launch->getKernel()->getName() << ' ' << total.Doubles << ' ' << total.Floats << ' '
              << m_Read.size() + m_Written.size() << std::endl;
    m_Runs.clear();
    m_Read.clear();
    m_Written.clear();
  }

private:
  static void Touch(std::unordered_set<std::size_t> & bytes,
                    const Memory & memory,
                    std::size_t address,
                    std::size_t size)
  {
    for (std::size_t i = 0; memory.getAddressSpace() == AddrSpaceGlobal && i < size; ++i)
    {
      bytes.insert(address + i);
    }
  }

  std::unordered_map<const llvm::Instruction *, std::uint64_t> m_Runs;
  std::unordered_set<std::size_t> m_Read;
  std::unordered_set<std::size_t> m_Written;
};
} // namespace

extern "C" void initializePlugins(Context * context)
{
  context->registerPlugin(new Counter(context));
}

extern "C" void releasePlugins(Context * /*context*/) {}
