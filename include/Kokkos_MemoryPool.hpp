#pragma once

#include <granum/containers/memory_pool.hpp>
