// stopwatch PROGRAM [ARGS...]: runs it, and prints its seconds and its peak KiB on standard error.
// A script could not do this: its own start-up would be in the time, and its own memory in the peak.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

int main(int argc, char** argv) {
    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = 0;
    rusage usage{};
    if (argc < 2 || posix_spawn(&child, argv[1], nullptr, nullptr, argv + 1, environ) != 0) return 127;
    if (wait4(child, &status, 0, &usage) != child) return 127;
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (std::fprintf(stderr, "\n%.9f %ld\n", time.count(), usage.ru_maxrss) < 0) return 127;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
