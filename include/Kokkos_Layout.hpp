#pragma once

#include <granum/view/layouts.hpp>
