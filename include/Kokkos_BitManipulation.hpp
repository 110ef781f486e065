#pragma once

#include <granum/base/bits.hpp>
