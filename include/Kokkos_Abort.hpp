#pragma once

#include <granum/base/abort.hpp>
