#pragma once

#include <granum/resources/memory_pool.hpp>
