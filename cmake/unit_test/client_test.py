"""A small client is built and run outside the checkout, in each way that Granum can be consumed."""
import os
import shlex
import shutil
import unittest
from pathlib import Path

from scratch import ROOT, ScratchTest

CMAKE, CXX, BUILD, SPACE = (os.environ[name] for name in ("CMAKE", "CXX", "BUILD", "SPACE"))
# Such as a sanitizer's, which a client of that build needs too. CMake tries them on the host compiler.
BUILD_FLAGS = [flag for flag in shlex.split(os.environ["BUILD_FLAGS"]) if flag.startswith(("-f", "-stdlib"))]
IN_ITS_LANGUAGE = ["-DALSO_ENABLE=CUDA"] if os.environ["LANGUAGE"] == "CUDA" else []
AS_ONE_FILE = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"]


class ClientTest(ScratchTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "cmake/unit_test/client", self.scratch / "my client")

    def install_and_move(self, build=BUILD):
        self.succeed(CMAKE, "--install", build, "--prefix", self.scratch / "first")
        return (self.scratch / "first").rename(self.scratch / "moved prefix")

    def configuring(self, *options, build="build"):
        return [CMAKE, "-S", "my client", "-B", build, *options]

    def using(self, prefix, *options):
        return self.configuring(f"-DKokkos_ROOT={prefix}", "-DCMAKE_CXX_FLAGS=" + shlex.join(BUILD_FLAGS), *options)

    def build_and_run(self, space, build="build"):
        """Returns the build's commands."""
        commands = self.succeed(CMAKE, "--build", build, "--verbose")
        self.assertNotIn("warning", commands.lower().replace("warnings", ""))
        self.run_client(f"{build}/client", space)
        return commands

    def run_client(self, program, space, **variables):
        if space == "CUDA":
            # A program with a runtime of its own would have two, beside a shared library that uses CUDA.
            self.assertRegex(self.succeed("nm", program), r"(?m)^ +U __cudaRegisterFatBinary\b")
        if space == "CUDA" and not shutil.which("nvidia-smi"):
            self.refuse("built for CUDA, but found no GPU", program, **variables)
        else:
            self.assertRegex(self.succeed(program, **variables), f"(?im)^{space}: 1000 numbers add up to 499500$")


class Installed(ClientTest):
    def test_a_moved_prefix_works_and_names_no_former_place(self):
        prefix = self.install_and_move()
        for library in ("core", "containers", "algorithms", "simd"):
            self.assertTrue(list(prefix.glob(f"lib*/**/libkokkos{library}.*")), library)
        self.assertTrue(os.access(prefix / "bin/nvcc_wrapper", os.X_OK))
        for file in [*prefix.glob("**/*.cmake"), *prefix.glob("**/*.pc")]:
            for place in (f"{BUILD}/", f"{ROOT}/include", f"{self.scratch}/first"):
                self.assertNotIn(place, file.read_text(), file)
        self.succeed(*self.using(prefix, *IN_ITS_LANGUAGE))
        self.build_and_run(SPACE)

    def test_finding_the_package_prints_its_version_and_back_ends_once(self):
        output = self.succeed(*self.using(self.install_and_move(), *IN_ITS_LANGUAGE))
        (line,) = (line for line in output.splitlines() if line.startswith("-- Granum"))
        self.assertRegex(line, rf"(?i)^-- Granum \d+\.\d+\.\d+, as Kokkos 5\.1\.0: .*\b{SPACE}\b")

    def test_the_core_header_is_precompiled_on_request_unless_a_gpu_compiles_it(self):
        prefix = self.install_and_move()
        output = self.succeed(*self.using(prefix, "-DGranum_PRECOMPILE_HEADERS=ON", *IN_ITS_LANGUAGE))
        if SPACE in ("CUDA", "HIP"):
            self.assertIn("Granum_PRECOMPILE_HEADERS has no effect", output)
        else:
            # A header that does not suit its source would give a warning.
            self.assertRegex(self.build_and_run(SPACE), r"-Winvalid-pch .*cmake_pch.*main\.cpp")

    def test_what_the_package_lacks_is_named(self):
        prefix = self.install_and_move()
        self.refuse("lacks: SYCL", *self.using(prefix, "-DINSIST_ON=sycl"))
        self.refuse("no component SYCL", *self.using(prefix, "-UINSIST_ON", "-DCOMPONENTS=SYCL"))
        self.refuse("exclude each other", *self.using(prefix, "-DCOMPONENTS=launch_compiler;separable_compilation"))
        self.succeed(*self.using(prefix, "-DCOMPONENTS=launch_compiler;containers;OPTIONAL_COMPONENTS;SYCL"))
        self.write("my client/CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(later CXX)\n"
                                               "find_package(Kokkos 99 REQUIRED)")
        self.refuse("version: 5.1.0", *self.using(prefix))


class InstalledTools(ClientTest):
    def test_gdb_finds_its_script_in_a_client_of_a_moved_prefix(self):
        self.succeed(*self.using(self.install_and_move(), "-DCMAKE_BUILD_TYPE=Debug", *IN_ITS_LANGUAGE))
        self.succeed(CMAKE, "--build", "build")
        last_line = (self.scratch / "my client/main.cpp").read_text().count("\n") - 1
        printed = self.succeed("gdb", "-nx", "-batch", "-iex", f"add-auto-load-safe-path {self.scratch}", "-ex",
                               f"break main.cpp:{last_line}", "-ex", "run", "-ex", "print count", "build/client")
        self.assertIn("= View 'count' [rank 0, ", printed)

    def test_the_profile_command_is_installed(self):
        self.assertIn("compare", self.succeed(self.install_and_move() / "bin/granum-profile", "--help"))


class CudaChoices(ClientTest):
    def test_sources_may_be_in_the_cuda_language(self):
        self.succeed(*self.using(self.install_and_move(), "-DALSO_ENABLE=CUDA"))
        self.assertRegex(self.build_and_run(SPACE), r"-x cu .*main\.cpp")

    def test_separable_compilation_redirects_only_on_request(self):
        prefix = self.install_and_move()
        for scope in ("", "TARGET;client", "SOURCE;main.cpp", "DIRECTORY;.", "PROJECT", "GLOBAL"):
            self.succeed(*self.using(prefix, "-GUnix Makefiles", "-DCOMPONENTS=separable_compilation",
                                     f"-DREDIRECT={scope}"))
            for rule in ("build.make", "link.txt"):
                text = (self.scratch / "build/CMakeFiles/client.dir" / rule).read_text()
                self.assertEqual("kokkos_launch_compiler" in text, bool(scope), f"{scope} {rule}")

    def test_a_lambda_that_captures_this_is_warned_of(self):
        self.write("my client/main.cpp", """#include <Kokkos_Macros.hpp>
            struct Mesh {
              int cells;
              void visit() { [[maybe_unused]] const auto body = KOKKOS_LAMBDA() { return cells; }; }
            };
            int main() { Mesh().visit(); }""")
        self.succeed(*self.using(self.install_and_move()))
        self.assertRegex(self.succeed(CMAKE, "--build", "build"), "(?i)warning.*capture of 'this' in extended lambda")


class ClangCuda(ClientTest):
    def test_a_client_with_another_compiler_is_told_which_to_use(self):
        self.refuse("set CMAKE_CXX_COMPILER to .*clang", *self.using(self.install_and_move(), "-DCMAKE_CXX_COMPILER=g++"))


class PkgConfig(ClientTest):
    def test_its_flags_build_a_client_of_a_moved_prefix(self):
        # pkg-config cannot quote a variable's spaces.
        prefix = self.install_and_move().rename(self.scratch / "moved")
        folder = next(prefix.glob("**/kokkos.pc")).parent

        def ask(*question):
            return shlex.split(self.succeed("pkg-config", *question, "kokkos", PKG_CONFIG_PATH=folder))

        self.assertEqual(ask("--modversion"), ["5.1.0"])
        self.succeed(*ask("--variable=cxx"), *BUILD_FLAGS, *ask("--cflags"), "my client/main.cpp", *ask("--libs"),
                     "-o", "client")
        self.run_client("./client", SPACE, LD_LIBRARY_PATH=f"{folder.parent}:{os.environ.get('LD_LIBRARY_PATH', '')}")


class Archive(ClientTest):
    def test_the_cpack_archive_is_a_prefix(self):
        # Told of Makefiles, CPack would first run make in the tree that is being tested.
        settings = self.write("CPackConfig.cmake", f'include("{BUILD}/CPackConfig.cmake")\n'
                                                   'set(CPACK_CMAKE_GENERATOR Ninja)\n')
        self.succeed(os.environ["CPACK"], "--config", settings, "-B", self.scratch / "packed")
        (archive,) = (self.scratch / "packed").glob("granum-*.tar.gz")
        self.succeed(CMAKE, "-E", "tar", "xf", archive)
        shutil.rmtree(self.scratch / "packed")
        self.succeed(*self.using(self.scratch / archive.name.removesuffix(".tar.gz"), *IN_ITS_LANGUAGE))
        self.build_and_run(SPACE)


class Subdirectory(ClientTest):
    def test_a_parent_sets_plain_variables_and_reads_the_results(self):
        self.succeed(*self.configuring("-DOBTAIN=subdirectory", f"-DGRANUM={ROOT}", *AS_ONE_FILE,
                                       "-DGranum_PRECOMPILE_HEADERS=ON"))
        self.assertRegex(self.build_and_run("OpenMP"), r"-include \S*cmake_pch.* -c \S*unity")
        self.assertTrue((self.scratch / "build/granum/libkokkoscore.a").exists())

        # As VPIC's script compiles an input deck.
        folders = (self.scratch / "build/include_directories.txt").read_text()
        flags = [flag for option in ("-I", "-L") for flag in folders.replace(";", f"\n{option}").split("\n") if flag]
        self.succeed(CXX, "-std=c++20", "-fopenmp", "my client/main.cpp", *flags, "-lkokkoscore", "-ldl", "-o", "deck")
        self.run_client("./deck", "OpenMP")


class Fetched(ClientTest):
    def test_shared_libraries_are_fetched_from_git_and_can_be_installed(self):
        repository = self.scratch / "repository"
        for folder in ("bin", "cmake", "include", "src"):
            shutil.copytree(ROOT / folder, repository / folder)
        for file in ("CMakeLists.txt", "LICENSE"):
            shutil.copy(ROOT / file, repository)
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for command in (["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Granum"]):
            self.succeed(*git, *command)

        self.succeed(*self.configuring("-DOBTAIN=fetch", f"-DGRANUM={repository.as_uri()}", "-DBUILD_SHARED_LIBS=ON",
                                       "-DKokkos_ENABLE_ATOMICS_BYPASS=ON", *AS_ONE_FILE))
        self.build_and_run("Serial")

        prefix = self.install_and_move("build")
        shutil.rmtree(self.scratch / "build")
        self.succeed(*self.configuring(f"-DKokkos_ROOT={prefix}"))
        self.assertIn("libkokkoscore.so", self.build_and_run("Serial"))


class WithoutCMake(ClientTest):
    def test_one_command_builds_a_program(self):
        self.succeed(CXX, "-std=c++20", "-Wall", "-Wextra", "-Werror", "-fopenmp", "-DKOKKOS_ENABLE_OPENMP",
                     "-DGRANUM_ENABLE_EMULATOR", "-DKOKKOS_ENABLE_LIBDL", "-DCLIENT_HOLDS_THE_RUNTIME",
                     f"-I{ROOT}/include", Path("my client/main.cpp"), "-o", "client")
        self.run_client("./client", "Emulator")


if __name__ == "__main__":
    unittest.main()
