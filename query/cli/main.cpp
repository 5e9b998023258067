// The program tilebase.
#include "console/program.hpp"
#include "query/cli/session.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char** argv) {
#ifdef __GLIBC__
    // Keeps buffers on the heap: mapping and unmapping each is a noticeable part of a single query.
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
    using namespace tilebase::detail;
    return run_program("tilebase", [&] {
        const auto arguments = parse_arguments(argc, argv);
        return arguments ? Session(*arguments).run(*arguments->command) : Status::Fine;
    });
}
