# How clients of the sanitizer are compiled. -fsanitize=thread makes them report every load and store. They are not linked
# with it, so the reports go to src/sanitizer in place of ThreadSanitizer.

# The C library's copies must stay calls, and the optimiser must add no access that the source lacks.
set(granum_sanitizer_flags -fsanitize=thread -U_FORTIFY_SOURCE -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset
                           -fno-builtin-memcmp)
set(granum_sanitizer_flags_GNU --param=tsan-instrument-func-entry-exit=0 --param=tsan-distinguish-volatile=1 -Wno-tsan
    -fno-tree-loop-im -fno-hoist-adjacent-loads -fno-allow-store-data-races -fno-tree-loop-distribute-patterns)
# clang reports no access wider than 16 bytes, and by default no read that a write follows. It also loads both sides of a
# ?: unless it is compiling for a fuzzer, of which the last two flags ask nothing else.
set(granum_sanitizer_flags_Clang -fno-sanitize-thread-func-entry-exit -fno-vectorize -fno-slp-vectorize
    "SHELL:-mllvm -tsan-distinguish-volatile" "SHELL:-mllvm -tsan-instrument-read-before-write"
    -fsanitize=fuzzer-no-link -fno-sanitize-coverage=inline-8bit-counters,indirect-calls,trace-cmp,pc-table,stack-depth)
if(NOT DEFINED granum_sanitizer_flags_${CMAKE_CXX_COMPILER_ID})
  message(FATAL_ERROR "Granum_ENABLE_SANITIZER needs g++ or clang, and this compiler is ${CMAKE_CXX_COMPILER_ID}.")
endif()

# Reports need line numbers. Where the build type gives more, -g1 would take that away.
set(client_flags ${granum_sanitizer_flags} $<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1>
                 "$<$<CXX_COMPILER_ID:GNU>:${granum_sanitizer_flags_GNU}>"
                 "$<$<CXX_COMPILER_ID:Clang>:${granum_sanitizer_flags_Clang}>")
target_compile_options(kokkoscore INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${client_flags}>")
target_link_libraries(kokkoscore PUBLIC ${CMAKE_DL_LIBS})

# One command may take both of pkg-config's sets of flags, and must not link ThreadSanitizer. g++ hands a -Wp flag to the
# compiler proper without acting on it.
set(granum_pkg_config_flags ${granum_sanitizer_flags} ${granum_sanitizer_flags_${CMAKE_CXX_COMPILER_ID}} -g1)
list(TRANSFORM granum_pkg_config_flags REPLACE "^SHELL:" "")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(TRANSFORM granum_pkg_config_flags PREPEND -Wp, REGEX ^-fsanitize=)
else()
  list(APPEND granum_pkg_config_flags -fno-sanitize-link-runtime)
endif()

# In any build type; src/sanitizer/access.hpp says why.
target_compile_options(granum_runtime PRIVATE -O2 -U_FORTIFY_SOURCE)
