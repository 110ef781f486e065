"""Granum's recipe for Spack 1.0 and later. It has not been run with Spack; see docs/releases.md."""
from pathlib import Path

from spack.package import conflicts, depends_on, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage


class Granum(CMakePackage, CudaPackage):
    """An independent implementation of the Kokkos programming model. It installs the CMake package Kokkos."""

    # The clone that holds this file.
    git = Path(__file__).resolve().parents[5].as_uri()

    version("main", branch="main")

    variant("openmp", default=True, description="Build the OpenMP back end")
    variant("shared", default=False, description="Build shared libraries")
    variant("debug_bounds_check", default=False, description="Check every index and slice")
    variant("deprecated_code_4", default=False, description="Offer the Kokkos 4 forms that clash with Kokkos 5")
    variant("sanitizer", default=False, when="~cuda", description="Emulate a GPU, and check every access to memory")
    variant("cuda_relocatable_device_code", default=False, when="+cuda ~shared",
            description="Let kernels call functions of other source files")

    depends_on("cxx", type="build")
    depends_on("cmake@3.25:", type="build")
    depends_on("cuda@12.2:", when="+cuda")

    conflicts("%gcc@:11", msg="Granum needs g++ 12 or later")
    conflicts("%clang@:15", msg="Granum needs clang 16 or later")
    conflicts("cuda_arch=none", when="+cuda", msg="Name the GPU, as in cuda_arch=90")

    def cmake_args(self) -> list[str]:
        options = {
            "Kokkos_ENABLE_OPENMP": "openmp",
            "Kokkos_ENABLE_CUDA": "cuda",
            "Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE": "cuda_relocatable_device_code",
            "Kokkos_ENABLE_DEBUG_BOUNDS_CHECK": "debug_bounds_check",
            "Kokkos_ENABLE_DEPRECATED_CODE_4": "deprecated_code_4",
            "Granum_ENABLE_SANITIZER": "sanitizer",
            "BUILD_SHARED_LIBS": "shared",
        }
        arguments = [self.define(option, self.spec.satisfies(f"+{name}")) for option, name in options.items()]
        if self.spec.satisfies("+cuda"):
            arguments += [self.define("CUDAToolkit_ROOT", self.spec["cuda"].prefix),
                          self.define("CMAKE_CUDA_ARCHITECTURES", self.spec.variants["cuda_arch"].value)]
        return arguments
