// Lets a nanobind module take and return Views. docs/python.md describes it.
#pragma once

#include <Kokkos_Core.hpp>
#include <granum/python/module.hpp>
#include <granum/python/view_caster.hpp>
