#pragma once

#include <granum/base/detection.hpp>
