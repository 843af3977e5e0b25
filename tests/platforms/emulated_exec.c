/* Criterion starts its program again for each test. The kernel cannot run another processor's program, so
 * this takes the place of the C library's execve and hands it to the emulator. */

#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 64 };

__attribute__((visibility("default"))) int execve(const char *path, char *const *arguments,
                                                  char *const *environment) {
    const char *emulated[MOST_ARGUMENTS] = {EMULATOR, "-0", arguments[0], path};
    for (int i = 1; arguments[i] && i + 4 < MOST_ARGUMENTS; i++)
        emulated[i + 3] = arguments[i];
    return (int)syscall(SYS_execve, EMULATOR, emulated, environment);
}
