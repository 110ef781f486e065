#pragma once

#include <granum/base/timer.hpp>
