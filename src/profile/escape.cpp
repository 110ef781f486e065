#include "escape.hpp"

#include <bit>
#include <cstdio>

namespace granum::detail {

namespace {

struct Character {
  char32_t code;
  std::size_t length;  // zero if the bytes are not UTF-8
};

Character first_character(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const auto length = std::size_t(std::countl_one(lead));
  if (length == 0) return {lead, 1};
  if (length == 1 || length > 4 || length > bytes.size()) return {0, 0};
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : bytes.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return {0, 0};
    code = code << 6 | char32_t(byte & 0x3f);
  }
  constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return {code, code < least[length] || code > 0x10ffff || is_surrogate ? 0 : length};
}

}  // namespace

std::string escaped(std::string_view label, bool in_json) {
  std::string out;
  while (!label.empty()) {
    const auto [code, length] = first_character(label);
    if (length == 0) {
      out += "\ufffd";
    } else if (code < 0x20 || (code >= 0x7f && code < 0xa0)) {
      char escape[8];
      std::snprintf(escape, sizeof(escape), "\\u%04x", unsigned(code));
      out += escape;
    } else {
      if (in_json && (code == '"' || code == '\\')) out += '\\';
      out += label.substr(0, length);
    }
    label.remove_prefix(length == 0 ? 1 : length);
  }
  return out;
}

}  // namespace granum::detail
