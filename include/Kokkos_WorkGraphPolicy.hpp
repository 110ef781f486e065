#pragma once

#include <granum/graph/work_graph.hpp>
