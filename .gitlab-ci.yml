# Each job is one command, which also runs by hand. docs/pipeline.md lists the variables to set.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_OPEN_MERGE_REQUESTS
      when: never
    - when: always

.job:
  script:
    - scripts/run_job.sh "$CI_JOB_NAME"
  after_script:
    - scripts/slowest_tests.sh "build/$CI_JOB_NAME/log.txt"
  artifacts:
    when: always
    paths:
      - build/$CI_JOB_NAME/results.xml
      - build/$CI_JOB_NAME/log.txt
    reports:
      junit: build/$CI_JOB_NAME/results.xml

.cpu-job:
  extends: .job
  image: debian:12
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates cmake make ninja-build g++ libgtest-dev git pkg-config
      python3 $PACKAGES

gcc:
  extends: .cpu-job

clang:
  extends: .cpu-job
  variables:
    PACKAGES: clang-16 libomp-16-dev

aarch64:
  extends: .cpu-job
  variables:
    PACKAGES: g++-aarch64-linux-gnu qemu-user googletest

# Only compiles, so it has no results to report.
cuda-12:
  image:
    name: mambaorg/micromamba:debian12-slim
    docker:
      user: root
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates ccache clang-16 cmake g++ libgtest-dev libomp-16-dev make
      ninja-build pkg-config python3
  script:
    - .ci/run cuda-12 clang-cuda

# The runner brings the compilers, CMake and the GPU. Without one, the job is left out.
gh200:
  extends: .job
  rules:
    - if: $GH200_RUNNER_TAG
  tags:
    - $GH200_RUNNER_TAG
  timeout: 1h

# Likewise, with ROCm. $AMD_ARCH ends the name of the GPU's Kokkos_ARCH option.
amd:
  extends: .job
  rules:
    - if: $AMD_RUNNER_TAG
  tags:
    - $AMD_RUNNER_TAG
  variables:
    AMD_ARCH: AMD_GFX942
  script:
    - scripts/run_job.sh amd "-DKokkos_ARCH_$AMD_ARCH=ON"
  timeout: 1h
