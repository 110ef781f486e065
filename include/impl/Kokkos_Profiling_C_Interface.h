#pragma once

#include <granum/runtime/tool_interface.h>
