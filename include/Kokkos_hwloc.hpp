#pragma once

#include <granum/compat/hardware.hpp>
