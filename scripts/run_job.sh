#!/usr/bin/env bash
# Usage: scripts/run_job.sh gh200|amd|gcc|clang|aarch64 [CMAKE_OPTION...]
#
# Runs one job of .gitlab-ci.yml, on a runner or by hand. It leaves results.xml and log.txt in build/JOB.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

job=${1:-}
options=(-DCMAKE_CXX_FLAGS=-Werror -DKokkos_ENABLE_{OPENMP,TESTS,EXAMPLES,COMPILER_WARNINGS}"=ON")
case $job in
  gh200)
    options+=("-DCMAKE_CXX_COMPILER=$PWD/bin/nvcc_wrapper" "-DCMAKE_CXX_FLAGS=-Werror=all-warnings -Werror"
      -DKokkos_ARCH_{NATIVE,HOPPER90}"=ON" -DKokkos_ENABLE_{CUDA,CUDA_RELOCATABLE_DEVICE_CODE,DEBUG,LARGE_MEM_TESTS}"=ON")
    ;;
  amd) options+=("-DCMAKE_CXX_COMPILER=${HIPCXX:-hipcc}" -DKokkos_ENABLE_HIP=ON -DKokkos_ENABLE_OPENMP=OFF) ;;
  gcc) options+=(-DCMAKE_CXX_COMPILER=g++ -DGranum_ENABLE_EMULATOR=ON) ;;
  clang) options+=("-DCMAKE_CXX_COMPILER=${CLANG:-clang++-16}") ;;
  aarch64)
    options+=("-DCMAKE_TOOLCHAIN_FILE=$PWD/cmake/aarch64-qemu.cmake" -DKokkos_ARCH_ARMV81=ON
      -DFETCHCONTENT_SOURCE_DIR_GOOGLETEST=/usr/src/googletest)
    ;;
  *)
    echo "Usage: $0 gh200|amd|gcc|clang|aarch64 [CMAKE_OPTION...]" >&2
    exit 2
    ;;
esac
shift

if [[ ${CI_PIPELINE_SOURCE:-} == schedule ]]; then
  model=Nightly type=Debug
elif [[ ${CI_COMMIT_BRANCH:-} && $CI_COMMIT_BRANCH == "${CI_DEFAULT_BRANCH:-}" ]]; then
  model=Continuous type=Release
else
  model=Experimental type=RelWithDebInfo
fi
options+=("-DCMAKE_BUILD_TYPE=$type" "$@")

build=$PWD/build/$job
mkdir -p "$build"
ulimit -c 0
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(env -u OMP_NUM_THREADS nproc)}
IFS=';'
ctest -VV -S scripts/CTestRun.cmake -D "CDASH_MODEL=$model" -D "CMAKE_OPTIONS=${options[*]}" \
  -D "CTEST_BINARY_DIRECTORY=$build" -D "CTEST_BUILD_NAME=$job-$type" -D "CTEST_SITE=${CDASH_SITE:-}" \
  -D "CTEST_CHANGE_ID=${CI_MERGE_REQUEST_IID:-}" -D "CTEST_NOTES_FILES=$build/CMakeCache.txt" 2>&1 | tee "$build/log.txt"
