// The program tilebase.
#include "query/cli/session.hpp"

int main(int argc, char** argv) {
    using namespace tilebase::detail;
    keep_buffers_on_the_heap();
    return run_program("tilebase", [&] {
        auto settings = read_settings(argc, argv);
        return settings ? Session(std::move(*settings)).run() : Status::Fine;
    });
}
