// Where the threads of a team meet. Real threads and the sanitizer's fibers wait in different ways.
#pragma once

namespace granum::detail {

struct TeamRoom {
  // With `exchanges`, each thread has put a pointer in `values` first.
  virtual void meet(int rank, bool exchanges) = 0;

  void** values = nullptr;

 protected:
  ~TeamRoom() = default;
};

}  // namespace granum::detail
