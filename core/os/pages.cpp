#include "core/os/pages.hpp"

#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace tilebase::detail {

void keep_buffers_on_the_heap() {
#ifdef __GLIBC__
    ::mallopt(M_MMAP_THRESHOLD, 8 << 20);
    ::mallopt(M_TOP_PAD, 4 << 20);
#endif
}

void Pages::will_fill() const {
#ifdef MADV_HUGEPAGE
    ::madvise(data(), size_, MADV_HUGEPAGE);  // Only advice: a failure costs speed and nothing else.
#endif
}

}  // namespace tilebase::detail
