#pragma once

#include <granum/base/swap.hpp>
