#pragma once

#include <granum/base/numeric_traits.hpp>
