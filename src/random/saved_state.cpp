// The stored form of a random pool. Every later release must read what this one writes.
#include <granum/random/saved_state.hpp>
#include <granum/runtime/copy.hpp>

#include <algorithm>
#include <string_view>

#include "../runtime/messages.hpp"

namespace granum::detail {

namespace {

// All of it is little-endian words of 8 bytes: these four, the states, and a checksum.
enum SavedField : std::size_t { saved_magic, saved_version, saved_generator, saved_count, saved_header_words };
constexpr std::string_view pool_magic = "GRANUMRP";
constexpr std::uint64_t pool_format_version = 1;

std::string generator_name(GeneratorKind kind) {
  switch (kind) {
    case GeneratorKind::xorshift64: return "Random_XorShift64_Pool";
    case GeneratorKind::xorshift1024: return "Random_XorShift1024_Pool";
    case GeneratorKind::sfc64: return "Random_SFC64_Pool";
  }
  return text("unknown generator ", std::uint64_t(kind));
}

std::size_t stored_words_each(GeneratorKind kind) {
  return kind == GeneratorKind::xorshift64 ? 1 : kind == GeneratorKind::xorshift1024 ? 17 : 4;
}

std::uint64_t saved_word(std::span<const std::byte> bytes, std::size_t index) {
  std::uint64_t word = 0;
  for (std::size_t k = 0; k < 8; ++k) word |= std::uint64_t(bytes[8 * index + k]) << 8 * k;
  return word;
}

void append_word(std::vector<std::byte>& bytes, std::uint64_t word) {
  for (std::size_t k = 0; k < 8; ++k) bytes.push_back(std::byte(word >> 8 * k));
}

std::uint64_t fnv1a_checksum(std::span<const std::byte> bytes) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const std::byte byte : bytes) hash = (hash ^ std::uint64_t(byte)) * 0x100000001b3U;
  return hash;
}

// A xorshift generator never leaves a state of zeros, and so never reaches it.
bool is_possible_state(GeneratorKind kind, std::span<const std::byte> state) {
  if (kind == GeneratorKind::sfc64) return true;
  const bool has_position = kind == GeneratorKind::xorshift1024;
  if (has_position && saved_word(state, 0) >= 16) return false;
  return std::ranges::any_of(state.subspan(has_position ? 8 : 0), [](std::byte byte) { return byte != std::byte{}; });
}

Strided states_on_host(Strided states, std::vector<std::uint64_t>& words) {
  states.data = words.data();
  states.stride[0] = states.extent[1];
  states.stride[1] = 1;
  states.memory = &Kokkos::HostSpace::impl_memory();
  states.allocation = nullptr;
  return states;
}

[[noreturn]] void refuse_saved_state(GeneratorKind kind, const std::string& fault) {
  throw_with(text("granum::restore_state (", generator_name(kind), "): ", fault, ". The pool is unchanged."));
}

}  // namespace

std::vector<std::byte> save_states(GeneratorKind kind, const Strided& states) {
  const std::size_t count = states.extent[0], width = states.extent[1];
  const auto fail = [&](const std::string& fault) {
    throw_with(text("granum::save_state (", generator_name(kind), "): ", fault));
  };
  if (count == 0) fail("the pool was never given a seed");
  std::vector<std::uint64_t> words(count * width);
  deep_copy_bytes(nullptr, states_on_host(states, words), states);

  const auto magic = std::as_bytes(std::span(pool_magic));
  std::vector<std::byte> saved(magic.begin(), magic.end());
  for (const std::uint64_t word : {pool_format_version, std::uint64_t(kind), std::uint64_t(count)})
    append_word(saved, word);
  for (std::size_t state = 0; state < count; ++state) {
    const std::uint64_t head = words[state * width];
    if (head == 0) fail(text("state ", state, " is still borrowed. Each get_state needs a free_state."));
    // SFC64's head is only its lock.
    if (kind != GeneratorKind::sfc64) append_word(saved, kind == GeneratorKind::xorshift1024 ? head % 16 : head);
    for (std::size_t k = 1; k < width; ++k) append_word(saved, words[state * width + k]);
  }
  append_word(saved, fnv1a_checksum(saved));
  return saved;
}

std::size_t count_saved_states(GeneratorKind kind, std::span<const std::byte> saved) {
  const std::string_view start(reinterpret_cast<const char*>(saved.data()), std::min(saved.size(), pool_magic.size()));
  if (!pool_magic.starts_with(start)) refuse_saved_state(kind, "these bytes did not come from granum::save_state");
  if (saved.size() < 8 * saved_header_words)
    refuse_saved_state(kind, text("the state is truncated: it has only ", saved.size(), " bytes"));
  if (const std::uint64_t version = saved_word(saved, saved_version); version != pool_format_version)
    refuse_saved_state(
        kind, text("the state has format version ", version, ", and this release reads version ", pool_format_version));
  if (const GeneratorKind theirs{saved_word(saved, saved_generator)}; theirs != kind)
    refuse_saved_state(kind, "the state is that of another pool: " + generator_name(theirs));

  const std::uint64_t count = saved_word(saved, saved_count);
  if (count == 0 || count > INT32_MAX) refuse_saved_state(kind, text("the state is damaged: it counts ", count));
  const std::size_t each = 8 * stored_words_each(kind), needed = 8 * saved_header_words + count * each + 8;
  if (saved.size() != needed)
    refuse_saved_state(kind, text("the state is ", saved.size() < needed ? "truncated" : "too long", ": it has ",
                                  saved.size(), " bytes, and its ", count, " generators take ", needed));
  if (fnv1a_checksum(saved.first(needed - 8)) != saved_word(saved.last(8), 0))
    refuse_saved_state(kind, "the state is damaged: its checksum does not match");
  for (std::size_t state = 0; state < count; ++state)
    if (!is_possible_state(kind, saved.subspan(8 * saved_header_words + state * each, each)))
      refuse_saved_state(kind, text("the state is damaged: generator ", state, " cannot have these words"));
  return count;
}

void restore_states(GeneratorKind kind, const Strided& states, std::span<const std::byte> saved) {
  const std::size_t count = count_saved_states(kind, saved), width = states.extent[1];
  if (count != states.extent[0])
    refuse_saved_state(kind, text(count, " states were saved, but the pool has ", states.extent[0],
                                  ". A default-constructed pool takes any number"));
  std::vector<std::uint64_t> words;
  for (std::size_t state = 0, next = saved_header_words; state < count; ++state) {
    // A head of zero would mark the state as borrowed.
    if (kind == GeneratorKind::sfc64) words.push_back(1);
    else words.push_back(saved_word(saved, next++) + (kind == GeneratorKind::xorshift1024 ? 16 : 0));
    for (std::size_t k = 1; k < width; ++k) words.push_back(saved_word(saved, next++));
  }
  deep_copy_bytes(nullptr, states, states_on_host(states, words));
}

}  // namespace granum::detail
