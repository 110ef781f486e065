#pragma once

#include <granum/containers/work_graph.hpp>
