// The program tilebase.
#include "core/console/program.hpp"
#include "query/cli/session.hpp"

int main(int argc, char** argv) {
    using namespace tilebase::detail;
    keep_buffers_on_the_heap();
    return run_program("tilebase", [&] {
        const auto arguments = parse_arguments(argc, argv);
        return arguments ? Session(*arguments).run(*arguments->command) : Status::Fine;
    });
}
