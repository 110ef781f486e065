// The lock tables behind atomic operations on large objects.
#pragma once

namespace granum::detail {

// Aims every source file's pointer at the table of `device`, which must be current. Cheap when there is nothing new.
void share_gpu_locks(int device);
void free_gpu_locks();

}  // namespace granum::detail
