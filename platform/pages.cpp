#include "platform/pages.hpp"

#include <sys/mman.h>

namespace tilebase::detail {

void Pages::will_fill() const {
#ifdef MADV_HUGEPAGE
    ::madvise(data(), size_, MADV_HUGEPAGE);  // Only advice: a failure costs speed and nothing else.
#endif
}

}  // namespace tilebase::detail
