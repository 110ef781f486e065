"""nvcc_wrapper takes what build systems pass. Most cases use --host-only, which nvcc parses alike and compiles faster."""
import os
import unittest

from scratch import ROOT, ScratchTest

WRAPPER = ROOT / "bin/nvcc_wrapper"
LAUNCHER = ROOT / "bin/kokkos_launch_compiler"
NVCC = os.environ["NVCC_WRAPPER_NVCC"]
STRICT = ["-Werror=all-warnings", "-Werror"]
PUTS = 'extern "C" int puts(const char*) noexcept(false);\n'
QUOTE = "#define QUOTE_(...) #__VA_ARGS__\n#define QUOTE(...) QUOTE_(__VA_ARGS__)\n"


class CommandLines(ScratchTest):
    def test_questions_are_answered_by_the_right_compiler(self):
        self.assertEqual(self.succeed(WRAPPER, "--version"), self.succeed(NVCC, "--version"))
        self.assertEqual(self.succeed(WRAPPER, "-dumpmachine"), self.succeed("g++", "-dumpmachine"))
        self.assertIn("-ccbin my-g++", self.succeed(WRAPPER, "--show", "a.cpp", NVCC_WRAPPER_DEFAULT_COMPILER="my-g++"))
        self.assertIn("-ccbin other", self.succeed(WRAPPER, "--show", "-ccbin", "other", "a.cpp"))

    def test_cmake_learns_the_system_s_folders_through_it(self):
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(p CXX)\n"
                                     'message("found ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}")')
        self.assertRegex(self.succeed(os.environ["CMAKE"], "-B", "build", CXX=WRAPPER), "found GNU .*/gcc/")

    def test_mistakes_are_named(self):
        self.refuse("-o needs a value", WRAPPER, "a.cpp", "-o")
        self.refuse("response file absent.rsp", WRAPPER, "@absent.rsp")

    def test_definitions_and_paths_arrive_as_they_were_given(self):
        values = ['"two words"', '"a,b"', r'"back\\slash \"quoted\""', '"$HOME `date` & ; *"', "\"it's\"", "','",
                  "pair<int, long>"]
        self.write("a folder/first.h", "#include <cstdio>\n")
        self.write("b, $folder/second.h", QUOTE)
        source = self.write("my sources/the main.cpp", '#include "first.h"\n#include <second.h>\nint main() {' +
                            "".join(f"puts(QUOTE(V{i}));" for i in range(len(values))) + "return SUM(1, -1); }")
        self.succeed(WRAPPER, *STRICT, *[f"-DV{i}={value}" for i, value in enumerate(values)], "-D", "SUM(a,b)=a+b",
                     "-Ia folder", "-isystem", "b, $folder", "-MD", "-MT", "the target", "-MF", "the main.d", "-c",
                     source, "-o", "the main.o")
        self.succeed(WRAPPER, "the main.o", "-o", "the program")
        self.assertEqual(self.succeed("./the program").splitlines(), values)
        self.assertRegex((self.scratch / "the main.d").read_text(), r"(?s)^the\\? target ?:.*a\\ folder/first.h")

    def test_commas_that_were_escaped_for_nvcc_arrive_as_commas(self):
        self.write("a.cpp", "LIST PATH\n")
        self.assertIn(r'1,2,4 "a\\,b"',
                      self.succeed(WRAPPER, "--host-only", "-E", r"-DLIST=1\,2\,4", r'-DPATH="a\\,b"', "a.cpp"))

    def test_response_files_nest_and_quote_as_for_gcc(self):
        self.write("a b.cpp", QUOTE + "QUOTE(A) QUOTE(B) QUOTE(C)\n")
        self.write("inner.rsp", "-DC=one\\ two\r\n")
        self.write("outer flags.rsp", """"-DA=\\"x y\\"" '-DB=1,2'\n\t@inner.rsp -E "a b.cpp\"""")
        self.assertIn(r'"\"x y\"" "1,2" "one two"', self.succeed(WRAPPER, "--host-only", "@outer flags.rsp"))

    def test_host_flags_reach_the_host_and_the_last_one_wins(self):
        self.write("flags", "#if !defined(_OPENMP) || !defined(__OPTIMIZE_SIZE__) || __cplusplus != 202002L || "
                            "!defined(__PIC__) || defined(__PIE__)\n#error\n#endif\nint f() { int unused; return 0; }")
        flags = ["--host-only", *STRICT, "-O3", "-O0", "-Os", "-std=c++17", "-std=gnu++2a", "-fopenmp", "-fPIC", "-g3",
                 "-pipe", "-pthread", "-mtune=generic", "-pedantic", "-Wp,-DUNUSED", "--param", "ssp-buffer-size=4",
                 "-maxrregcount", "64", "-Xptxas", "-O1", "-G", "-lineinfo", "-fsyntax-only", "-x", "c++", "flags"]
        self.assertEqual(self.succeed(WRAPPER, *flags), "")
        self.refuse("Werror=unused-variable", WRAPPER, "-Wall", *flags)

    def test_an_output_behind_xcompiler_is_the_output(self):
        self.write("a.cpp", "int zero() { return 0; }")
        for name, flags in (("b.o", ["-Xcompiler", "-o"]), ("c.o", ["-Xcompiler", "-o", "-Xcompiler"])):
            self.succeed(WRAPPER, "--host-only", "-c", "a.cpp", *flags, name)
            self.assertIn("_Z4zerov", self.succeed("nm", name))

    def test_a_host_flag_behind_xcompiler_keeps_its_value(self):
        self.write("first.h", "#define FIRST 1\n")
        self.write("a.cpp", "FIRST SECOND THIRD FOURTH\n")
        self.assertIn("1 2 3 4", self.succeed(WRAPPER, "--host-only", "-E", "-Xcompiler", "-include", "first.h",
                                              "-Xcompiler", "-D", "-Xcompiler", "SECOND=2", "-Xpreprocessor", "-DTHIRD=3",
                                              "-Xcompiler -DFOURTH=4", "a.cpp"))

    def test_a_value_that_looks_like_a_flag_stays_with_its_option(self):
        for option in ("-Xcompiler", "-Xptxas", "-Xcudafe", "-Xnvlink", "-Xfatbin", "--ptxas-options"):
            self.assertIn(f" {option}=-v ", self.succeed(WRAPPER, "--show", option, "-v", "-c", "a.cpp"))

    def test_linker_flags_of_all_spellings_keep_their_order(self):
        self.assertIn("-Xlinker=-z -Xlinker=now -Xlinker=-z -Xlinker=relro",
                      self.succeed(WRAPPER, "--show", "a.o", "-Wl,-z", "-Xlinker=now", "--linker-options", "-z,relro"))

    def test_warnings_of_nvcc_itself_become_errors_in_both_spellings(self):
        self.write("a.cpp", "__global__ void kernel() { int unused; }")
        for flags in (["-Werror=all-warnings"], ["-Werror", "all-warnings"]):
            self.refuse("error #177", WRAPPER, *flags, "-ptx", "a.cpp")

    def test_linker_flags_keep_their_places(self):
        self.write("registers.cpp", PUTS + 'static int done = puts("registered");')
        self.write("unwanted.cpp", PUTS + 'static int done = puts("unwanted");')
        self.write("shared.cpp", "int zero() { return 0; }")
        self.write("main.cpp", "int zero(); int main() { return zero(); }")
        self.succeed("g++", "-fPIC", "-c", "registers.cpp", "unwanted.cpp", "shared.cpp")
        self.succeed("ar", "rcs", "lib registers.a", "registers.o")
        self.succeed("ar", "rcs", "libunwanted.a", "unwanted.o")
        (self.scratch / "my libs").mkdir()
        self.succeed(WRAPPER, "-shared", "-Wl,-soname,libzero.so.1", "shared.o", "-o", "my libs/libzero.so.1")
        self.succeed(WRAPPER, "--host-only", *STRICT, "-rdynamic", "-Wl,--as-needed", "main.cpp", "-Wl,--whole-archive",
                     "lib registers.a", "-Wl,--no-whole-archive", "-L.", "-Wl,--start-group", "-lunwanted",
                     "-Wl,--end-group", "my libs/libzero.so.1", "-Wl,-rpath", "-Wl,$ORIGIN/my libs", "-ldl", "-o", "main")
        self.assertEqual(self.succeed("./main"), "registered\n")

    def test_device_code_is_linked_from_archives(self):
        self.write("callee.cpp", "__device__ int one() { return 1; }")
        self.write("main.cpp", "__device__ int one(); __global__ void kernel(int* p) { *p = one(); } int main() {}")
        flags = [*STRICT, "-arch=sm_90", "--relocatable-device-code=true"]
        self.succeed(WRAPPER, *flags, "-c", "callee.cpp", "main.cpp")
        self.succeed("ar", "rcs", "lib callee.a", "callee.o")
        self.succeed(WRAPPER, *flags, "main.o", "lib callee.a", "-lpthread")
        self.refuse("Undefined reference to '_Z3onev'", WRAPPER, *flags, "main.o")

    def test_the_launcher_redirects_only_marked_commands_of_its_compiler(self):
        self.write("marked.rsp", "-O2 -DKOKKOS_DEPENDENCE")
        launch = [LAUNCHER, "the-nvcc", "echo"]
        self.assertEqual(self.succeed(*launch, "echo", "--show", "a.cpp"), "--show a.cpp\n")
        self.assertEqual(self.succeed(*launch, "printf", "%s", "-DKOKKOS_DEPENDENCE"), "-DKOKKOS_DEPENDENCE")
        for mark in ("-DKOKKOS_DEPENDENCE", "@marked.rsp"):
            self.assertRegex(self.succeed(*launch, "env", "A=1", "echo", "--show", mark, "a.cpp"),
                             "^the-nvcc .*-ccbin echo .*-x cu a.cpp")


class UnderCcache(ScratchTest):
    def check_cache(self, *compiler):
        def compile_saying(word):
            self.write("a.cpp", f'#ifndef __CUDA_ARCH__\nconst char* word() {{ return "{word}"; }}\n#endif\n')
            self.succeed(*compiler, "-DKOKKOS_DEPENDENCE", "-arch=sm_90", "-MD", "-MT", "a.o", "-MF", "a.d", "-o", "a.o",
                         "-Werror", "-Wall", "-c", "a.cpp", **cache)
            self.assertTrue(word.encode() in (self.scratch / "a.o").read_bytes(), f"a stale object lacks {word}")

        cache = {"CCACHE_DIR": self.scratch / "cache", "CCACHE_SLOPPINESS": "include_file_mtime,include_file_ctime"}
        for word in ("the first word", "another word", "the first word"):
            compile_saying(word)
        self.assertRegex(self.succeed("ccache", "--print-stats", **cache), r"direct_cache_hit\s1\n")

    def test_as_the_compiler_it_hits_and_notices_host_only_changes(self):
        self.check_cache("ccache", WRAPPER)

    def test_behind_the_launcher_it_hits_and_notices_host_only_changes(self):
        self.check_cache(LAUNCHER, NVCC, "g++", "ccache", "g++")


class UnderMpi(ScratchTest):
    def test_mpicxx_builds_a_kernel_through_it(self):
        self.write("a.cpp", "#include <mpi.h>\n__global__ void kernel() {}\n"
                            "int main() { int started = 1; MPI_Initialized(&started); return started; }")
        self.succeed(os.environ["MPICXX"], "-DOMPI_SKIP_MPICXX", "a.cpp", "-o", "a", OMPI_CXX=WRAPPER, MPICH_CXX=WRAPPER)
        self.succeed("./a")


if __name__ == "__main__":
    unittest.main()
