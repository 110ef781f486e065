"""Options have their effect, and those that cannot stop the configure step and name the cause."""
import json
import os
import platform
import unittest

from scratch import ROOT, ScratchTest

CMAKE = os.environ["CMAKE"]


class ConfigureTest(ScratchTest):
    def configuring(self, options):
        """One tree serves all of a test's cases, so that the compiler is examined once."""
        return [CMAKE, "-S", ROOT, "-B", "build", "-UKokkos_*", "-UKOKKOS_*", "-UGranum_ENABLE_*", "-UGranum_HIP_*",
                "-UBUILD_SHARED_LIBS", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *[f"-D{option}" for option in options.split()]]

    def refuse_each(self, cases):
        for options, pattern in cases.items():
            with self.subTest(options):
                self.refuse(pattern, *self.configuring(options))

    def command_for(self, source):
        entries = json.loads((self.scratch / "build/compile_commands.json").read_text())
        return next(entry["command"] for entry in entries if entry["file"].endswith(source))

    def macros(self):
        return (self.scratch / "build/include/KokkosCore_config.h").read_text().split()


class Host(ConfigureTest):
    def test_mistakes_are_named(self):
        foreign = "ZEN3" if platform.machine() == "aarch64" else "ARMV9_GRACE"
        self.refuse_each({
            "Kokkos_ARCH_HOPER90=ON": "Kokkos_ARCH_HOPER90 is not .* Did you mean Kokkos_ARCH_HOPPER90\\?",
            "Kokkos_ARCH_SM_80=1": "Did you mean Kokkos_ARCH_AMPERE80\\?",
            "Kokkos_ARCH_GH200=on": "Kokkos_ARCH_GH200 is not .* The names are: NATIVE, .*HOPPER90",
            "KOKKOS_ARCH_Hopper90=ON": "KOKKOS_ARCH_Hopper90 is spelt Kokkos_ARCH_HOPPER90",
            "Kokkos_ARCH=HOPPER90": "Kokkos_ARCH is a result",
            "Kokkos_ARCH_INTEL_PVC=ON": "Kokkos_ARCH_INTEL_PVC names an Intel",
            "Kokkos_ARCH_AMD_GFX943=ON": "Did you mean .*Kokkos_ARCH_AMD_GFX942",
            "Kokkos_ARCH_PASCAL60=ON": "older than Volta",
            f"Kokkos_ARCH_{foreign}=ON": f"Kokkos_ARCH_{foreign} needs -m.* does not accept",
            "Kokkos_ARCH_NATIVE=ON Kokkos_ARCH_ZEN3=ON": "not both Kokkos_ARCH_NATIVE and Kokkos_ARCH_ZEN3",
            "KOKKOS_ENABLE_OPENMP=ON": "is spelt Kokkos_ENABLE_OPENMP",
            "Kokkos_ENABLE_SYCL=ON": "no SYCL back end",
            "Kokkos_ENABLE_HIP=ON": "no GPU is named.*AMD_GFX90A",
            "Kokkos_ENABLE_HIP=ON Granum_HIP_PLATFORM=intel": "must be amd or nvidia",
            "Kokkos_ENABLE_HIP=ON Kokkos_ARCH_AMD_GFX942=ON Kokkos_ARCH_NAVI1100=ON": "one warp width",
            "Kokkos_ENABLE_HIP=ON Kokkos_ENABLE_CUDA=ON": "Kokkos_ENABLE_HIP contradicts Kokkos_ENABLE_CUDA",
            "Kokkos_ENABLE_SERIAL=OFF": "needs a host back end",
            "Kokkos_ENABLE_CUDA=ON Granum_ENABLE_EMULATOR=ON": "Granum_ENABLE_EMULATOR contradicts Kokkos_ENABLE_CUDA",
            "Kokkos_ENABLE_CUDA=ON Granum_ENABLE_SANITIZER=ON": "Granum_ENABLE_SANITIZER contradicts Kokkos_ENABLE_CUDA",
            "CMAKE_CXX_FLAGS=-fsanitize=address Granum_ENABLE_SANITIZER=ON": "SANITIZER contradicts -fsanitize=address",
            "Kokkos_ENABLE_OPENMP=ON Kokkos_ENABLE_ATOMICS_BYPASS=ON": "BYPASS contradicts Kokkos_ENABLE_OPENMP",
            "Kokkos_ENABLE_CUDA=ON Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE=ON BUILD_SHARED_LIBS=ON":
                "RELOCATABLE_DEVICE_CODE contradicts BUILD_SHARED_LIBS",
        })

    def test_options_take_effect_and_idle_ones_pass_in_silence(self):
        idle = ("CUDA_LAMBDA AGGRESSIVE_VECTORIZATION DEBUG_DUALVIEW_MODIFY_CHECK IMPL_CUDA_MALLOC_ASYNC HWLOC MPI "
                "PROFILING LIBRT EXPLICIT_INSTANTIATION PTHREAD").split()
        output = self.succeed(*self.configuring(
            "CMAKE_BUILD_TYPE=Debug Kokkos_ARCH_NATIVE=ON Kokkos_ENABLE_LIBDL=OFF Kokkos_ENABLE_COMPILER_WARNINGS=ON "
            "Kokkos_ENABLE_HIP=OFF " + " ".join(f"Kokkos_ENABLE_{name}=ON" for name in idle)))
        self.assertNotIn("Warning", output)
        self.assertRegex(self.command_for("lifetime.cpp"), "=native .*-Wall")
        self.assertIn("KOKKOS_ENABLE_DEBUG", self.macros())
        self.assertNotIn("KOKKOS_ENABLE_LIBDL", self.macros())
        self.assertRegex(self.succeed(*self.configuring("Kokkos_ARCH_HOPPER90=ON Kokkos_ARCH_VEGA906=OFF")),
                         "Kokkos_ARCH_HOPPER90 has no effect")

    def test_a_misspelt_option_draws_a_warning(self):
        self.assertRegex(self.succeed(*self.configuring("Kokkos_ENABLE_OPNEMP=ON")), "(?s)not used.*Kokkos_ENABLE_OPNEMP")

    def test_the_demo_says_why_it_skips_the_gpu(self):
        for answer, reason in (("exit 9", "lists no NVIDIA GPU"), ("echo 6.1", "older than Volta"),
                               ("echo 9.0", "no CUDA toolkit")):
            self.write("bin/nvidia-smi", f"#!/bin/sh\n{answer}\n").chmod(0o755)
            self.succeed(CMAKE, "-S", ROOT, "--preset", "demo", "-B", self.scratch / "build",
                         "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON", PATH=f"{self.scratch}/bin:{os.environ['PATH']}")
            advice = (self.scratch / "build/examples/adviceRelease.txt").read_text()
            self.assertRegex(advice, f"GPU was skipped, because .*{reason}")


class Cuda(ConfigureTest):
    TWO_GPUS = "Kokkos_ENABLE_CUDA=ON Kokkos_ARCH_HOPPER90=ON Kokkos_ARCH_AMPERE80=ON"

    def check_probe_is_built_for_both_gpus(self):
        probe = "CMakeFiles/kokkoscore.dir/src/vendor/cuda/probe_kernels.cpp.o"
        assembled = self.succeed("ninja", "-C", "build", probe, NVCC_APPEND_FLAGS="--resource-usage", CCACHE_DISABLE=1)
        for gpu in ("sm_80", "sm_90"):
            self.assertRegex(assembled, f"probe_kernel.* for '{gpu}'")
        self.assertLessEqual({"KOKKOS_ARCH_AMPERE", "KOKKOS_ARCH_AMPERE80", "KOKKOS_ARCH_HOPPER90"}, set(self.macros()))

    def test_one_build_serves_several_gpus(self):
        self.succeed(*self.configuring(f"{self.TWO_GPUS} Kokkos_ENABLE_DEBUG=ON"), "-GNinja")
        self.assertRegex(self.command_for("probe_kernels.cpp"), "code=compute_90.*--expt-relaxed-constexpr -lineinfo")
        self.check_probe_is_built_for_both_gpus()
        self.succeed(*self.configuring("Kokkos_ENABLE_CUDA=ON CMAKE_CUDA_ARCHITECTURES=89-real"))
        self.assertIn("KOKKOS_ARCH_ADA89", self.macros())
        self.refuse_each({"Kokkos_ENABLE_CUDA=ON CMAKE_CUDA_ARCHITECTURES=61": "no GPU of compute capability 61",
                          "Kokkos_ENABLE_CUDA=ON Kokkos_ARCH_VOLTA70=ON Kokkos_ARCH_RUBIN107=ON":
                              "needs sm_(70|107), which nvcc .* does not have"})

    def test_the_cuda_language_needs_no_wrapper(self):
        self.succeed(*self.configuring(f"{self.TWO_GPUS} Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE=ON"), "-GNinja")
        self.assertNotRegex(self.succeed("ninja", "-C", "build", "-t", "commands"), "nvcc_wrapper|kokkos_launch_compiler")
        self.check_probe_is_built_for_both_gpus()


class ClangCuda(ConfigureTest):
    CUDA = "Kokkos_ENABLE_CUDA=ON Kokkos_ARCH_HOPPER90=ON"
    RELOCATABLE = "Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE=ON"

    def test_clang_compiles_kernels_by_default_where_it_can(self):
        for options, flag in (("", "-xcuda"), ("Granum_ENABLE_CLANG_CUDA=OFF", "--extended-lambda"),
                              (self.RELOCATABLE, "--extended-lambda")):
            self.succeed(*self.configuring(f"{self.CUDA} {options}"))
            self.assertIn(flag, self.command_for("probe_kernels.cpp"), options)

    def test_what_keeps_clang_from_it_is_named(self):
        self.refuse_each({f"{self.CUDA} Granum_ENABLE_CLANG_CUDA=ON {self.RELOCATABLE}": "device code needs nvcc"})


if __name__ == "__main__":
    unittest.main()
