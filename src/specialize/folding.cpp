#include "folding.hpp"

#include <charconv>
#include <cstddef>
#include <map>
#include <optional>

namespace granum::detail::specialize {

namespace {

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Zero for a type that is no integer, or wider than a slot.
unsigned integer_bits(std::string_view type) {
  const std::int64_t bits = type.find_first_of("bsu") == 0 ? whole_number(type.substr(1)).value_or(0) : 0;
  return bits <= 64 ? unsigned(bits) : 0;
}

class ReadFinder {
 public:
  explicit ReadFinder(const KernelPtx& kernel) : definitions_(kernel, kernel.functions.back()) {
    const Function& entry = kernel.functions.back();
    note_parameters(entry.head);
    for (std::size_t n = entry.first; n < entry.last; ++n) {
      const Statement& statement = kernel.statements[n];
      if (statement.text.starts_with(".reg ")) note_registers(statement.text);
      else if (statement.operands.size() != 2) continue;
      else if (statement.operation() == "ld") note_load(n, statement);
      else if (statement.operation() == "mov") note_geometry(n, statement);
    }
  }

  std::vector<Read> reads;

 private:
  struct Address {
    unsigned parameter;
    std::int64_t offset, size;
  };

  // Such as `(.param .align 8 .b8 functor[384], .param .u64 pointer)`. A pointer holds no integers.
  void note_parameters(std::string_view head) {
    for (unsigned parameter = 0; parameter < Slot::geometry; ++parameter) {
      head.remove_prefix(std::min(head.find(".param "), head.size()));
      const std::string_view declaration = head.substr(0, head.find_first_of(",)"));
      head.remove_prefix(declaration.size());
      const std::size_t open = declaration.find('['), close = declaration.find(']');
      if (open == std::string_view::npos) continue;
      const std::int64_t size = whole_number(declaration.substr(open + 1, close - open - 1)).value_or(0);
      parameters_[names_in(declaration).at(0)] = {parameter, 0, size};
    }
  }

  // Such as `.reg .b16 %rs<11>;`.
  void note_registers(std::string_view declaration) {
    if (declaration.find('<') == std::string_view::npos) return;
    const std::string_view type = declaration.substr(declaration.rfind('.') + 1);
    register_bits_[names_in(declaration).at(0)] = integer_bits(type.substr(0, type.find_first_of(" \t")));
  }

  // Follows a register back through copies, conversions and constant steps.
  std::optional<Address> address_in(std::string_view name, std::int64_t offset) const {
    constexpr int longest_chain = 16;
    for (int step = 0; step < longest_chain; ++step) {
      if (const auto found = parameters_.find(name); found != parameters_.end())
        return Address{found->second.parameter, offset, found->second.size};
      const Statement* const definition = definitions_.only(name);
      if (definition == nullptr || integer_bits(definition->type()) != 64) break;
      if (definition->operation() == "add" && whole_number(definition->operands.at(2)))
        offset += *whole_number(definition->operands[2]);
      else if (definition->operation() != "mov" && !(definition->operation() == "cvta" && definition->has("param")))
        break;
      name = definition->operands.at(1);
    }
    return std::nullopt;
  }

  // Such as `ld.param.v2.u32 {%r1, %r2}, [%rd5+24];`.
  void note_load(std::size_t n, const Statement& load) {
    const unsigned bytes = integer_bits(load.type()) / 8;
    const std::string_view place = std::string_view(load.operands[1]).substr(1, load.operands[1].size() - 2);
    const std::size_t plus = place.find('+');
    const auto offset = plus == std::string_view::npos ? 0 : whole_number(place.substr(plus + 1));
    std::optional<Address> address = offset && bytes > 0 ? address_in(place.substr(0, plus), *offset) : std::nullopt;
    if (!address) return;
    for (const std::string_view result : results_of(load)) {
      if (address->offset >= 0 && address->offset + bytes <= address->size)
        note(n, {address->parameter, unsigned(address->offset), bytes}, result, load.type().starts_with('s'));
      address->offset += bytes;
    }
  }

  void note_geometry(std::size_t n, const Statement& move) {
    for (const auto& [special, offset] :
         {std::pair("%nctaid.x", offsetof(Geometry, blocks)), std::pair("%ntid.x", offsetof(Geometry, width)),
          std::pair("%ntid.y", offsetof(Geometry, height))})
      if (move.operands[1] == special)
        note(n, {Slot::geometry, unsigned(offset), sizeof(unsigned)}, move.operands[0], false);
  }

  void note(std::size_t n, const Slot& slot, std::string_view result, bool is_signed) {
    const auto family = register_bits_.find(result.substr(0, result.find_last_not_of("0123456789") + 1));
    if (family != register_bits_.end() && family->second >= 16)
      reads.push_back({n, slot, std::string(result), family->second, is_signed});
  }

  Definitions definitions_;
  std::map<std::string_view, Address> parameters_;
  std::map<std::string_view, unsigned> register_bits_;
};

// A load widens its value to the size of the register.
std::uint64_t as_loaded(std::uint64_t bits, const Read& read) {
  const unsigned unused = 64 - 8 * read.slot.bytes;
  if (read.is_signed) bits = std::uint64_t(std::int64_t(bits << unused) >> unused);
  return bits & (~std::uint64_t{0} >> (64 - read.result_bits));
}

}  // namespace

std::vector<Read> find_reads(const KernelPtx& kernel) { return ReadFinder(kernel).reads; }

std::vector<Slot> slots_of(const std::vector<Read>& reads) {
  std::vector<Slot> slots(reads.size());
  std::ranges::transform(reads, slots.begin(), &Read::slot);
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  return slots;
}

// The load stays, since it may bring other values too. The assembler drops what nothing uses.
void fold(KernelPtx& kernel, const std::vector<Read>& reads, const Constants& constants) {
  for (const Read& read : reads) {
    const auto value = std::ranges::find(constants.values, read.slot, &Constants::Value::slot);
    if (value == constants.values.end()) continue;
    Statement& statement = kernel.statements[read.statement];
    statement.text += statement.guard + " mov.b" + std::to_string(read.result_bits) + ' ' + read.result + ", " +
                      std::to_string(as_loaded(value->bits, read)) + ';';
  }
}

void cap_registers(KernelPtx& kernel, unsigned registers) {
  std::string& head = kernel.functions.back().head;
  head = head.substr(0, head.find(')') + 1) + "\n.maxnreg " + std::to_string(registers) + '\n';
}

}  // namespace granum::detail::specialize
