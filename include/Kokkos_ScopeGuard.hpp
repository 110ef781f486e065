#pragma once

#include <granum/runtime/lifetime.hpp>
