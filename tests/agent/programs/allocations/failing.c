/* Linked into a copy of the agent, in place of the functions that allocate. An allocation is known by the
 * calls that lead to it. With LIST_ALLOCATIONS each is printed; FAIL_ALLOCATION names the one to refuse once.
 */

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEPTH = 5 };

static atomic_flag refused = ATOMIC_FLAG_INIT;

__attribute__((noinline)) static bool is_refused(void) {
    void *callers[DEPTH];
    Dl_info self, caller;
    char name[DEPTH * 20] = "";
    int count = backtrace(callers, DEPTH), length = 0;
    dladdr(&refused, &self);
    for (int i = 2; i < count && dladdr(callers[i], &caller) && caller.dli_fbase == self.dli_fbase; i++)
        length += sprintf(name + length, "%" PRIxPTR "+", (uintptr_t)callers[i] - (uintptr_t)self.dli_fbase);
    if (getenv("LIST_ALLOCATIONS"))
        dprintf(STDERR_FILENO, "allocation %s\n", name);
    const char *chosen = getenv("FAIL_ALLOCATION");
    if (!chosen || strcmp(chosen, name) != 0 || atomic_flag_test_and_set(&refused))
        return false;
    dprintf(STDERR_FILENO, "refused\n");
    errno = ENOMEM;
    return true;
}

#define WRAP(result, name, parameters, arguments)                                                            \
    result __real_##name parameters;                                                                         \
    result __wrap_##name parameters;                                                                         \
    result __wrap_##name parameters {                                                                        \
        return is_refused() ? NULL : __real_##name arguments;                                                \
    }

WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *memory, size_t size), (memory, size))
WRAP(char *, strdup, (const char *string), (string))
WRAP(char *, strndup, (const char *string, size_t length), (string, length))

int __wrap_asprintf(char **string, const char *format, ...) __attribute__((format(printf, 2, 3)));
int __wrap_asprintf(char **string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = is_refused() ? -1 : vasprintf(string, format, arguments);
    va_end(arguments);
    return length;
}
