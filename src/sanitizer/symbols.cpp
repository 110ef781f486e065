#include "symbols.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <sstream>

#include "../runtime/messages.hpp"

namespace granum::detail::sanitizer {

namespace {

using KnownFrames = std::map<Site, std::vector<SourceFrame>>;

// Where a site lies in the file of its program or library.
struct ModuleOffset {
  Site site;
  Address offset;
};

std::string shell_word(const std::string& path) {
  std::string quoted = "'";
  for (const char c : path) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

std::string output_of(const std::string& command) {
  std::string output;
  if (std::FILE* const pipe = popen(command.c_str(), "re")) {
    for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += char(c);
    pclose(pipe);
  }
  return output;
}

// For each address, addr2line prints that address, and then a function and a "file:line" for each inlined frame.
void look_up_in(const std::string& module, const std::vector<ModuleOffset>& places, KnownFrames& known) {
  std::string command = "addr2line -a -f -i -C -e " + shell_word(module);
  for (const ModuleOffset& place : places) command += text(" 0x", std::hex, place.offset);
  std::istringstream lines(output_of(command + " 2>/dev/null </dev/null"));

  std::string function, where;
  std::getline(lines, function);
  for (const auto& [site, offset] : places) {
    std::vector<SourceFrame>& frames = known[site];
    const std::string raw_place = text(module, "+0x", std::hex, offset);
    while (std::getline(lines, function) && !function.starts_with("0x") && std::getline(lines, where)) {
      const std::size_t colon = where.rfind(':');
      const int line = std::atoi(where.c_str() + colon + 1);
      const std::string file = std::filesystem::path(where.substr(0, colon)).lexically_normal();
      frames.push_back({function, line > 0 ? file : raw_place, line});
    }
    if (frames.empty()) frames.push_back({"", raw_place});
  }
}

void look_up(const std::vector<Site>& sites, KnownFrames& known) {
  std::map<std::string, std::vector<ModuleOffset>> by_module;
  for (const Site site : sites) {
    Dl_info ignored{};
    link_map* module = nullptr;
    if (!known.try_emplace(site).second ||
        dladdr1(site, &ignored, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0)
      continue;
    char program[4096]{};
    const bool is_program = *module->l_name == '\0' && readlink("/proc/self/exe", program, sizeof(program) - 1) > 0;
    // One byte back lies within the call.
    by_module[is_program ? program : module->l_name].push_back({site, as_address(site) - 1 - module->l_addr});
  }
  for (const auto& [module, places] : by_module) look_up_in(module, places, known);
}

[[gnu::noinline]] Site site_of_caller() { return __builtin_return_address(0); }

}  // namespace

Trace current_trace() {
  Trace trace{};
  backtrace(trace.data(), int(trace.size()));
  return trace;
}

Site digest_of(const Trace& trace) {
  Address digest = 0;
  for (const void* const frame : trace) digest = digest * 31 + as_address(frame);
  return std::bit_cast<Site>(digest);
}

std::vector<SourceFrame> frames_of(const std::vector<Site>& sites) {
  static auto* const known = new KnownFrames;
  // A site in this file shows how the line numbers name Granum's src/.
  std::vector<Site> wanted = sites;
  wanted.push_back(site_of_caller());
  look_up(wanted, *known);
  const std::vector<SourceFrame>& here = (*known)[wanted.back()];
  const std::string runtime = here.front().file.substr(0, here.front().file.rfind("sanitizer/symbols.cpp"));

  std::vector<SourceFrame> frames;
  for (const Site site : sites) frames.insert(frames.end(), (*known)[site].begin(), (*known)[site].end());
  for (SourceFrame& frame : frames) {
    const auto has = [&](const char* part) { return frame.file.find(part) != std::string::npos; };
    frame.is_users = frame.line > 0 && !has("include/granum/") && !has("/c++/") && !has("/usr/include/") &&
                     !has("/sysdeps/") && !has("/csu/") && !frame.file.starts_with(runtime);
  }
  return frames;
}

}  // namespace granum::detail::sanitizer
