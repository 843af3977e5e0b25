/* Debian's static libraries want the standard streams inside the program. The linker would copy them there,
 * but Zig's model of musl has all three at one address, so they would become one. The link wraps them. */

#include <stdio.h>

extern FILE *const musl_stdin __asm__("__real_stdin");
extern FILE *const musl_stdout __asm__("__real_stdout");
extern FILE *const musl_stderr __asm__("__real_stderr");
FILE *own_stdin __asm__("__wrap_stdin");
FILE *own_stdout __asm__("__wrap_stdout");
FILE *own_stderr __asm__("__wrap_stderr");

__attribute__((constructor)) static void take_streams(void) {
    own_stdin = musl_stdin;
    own_stdout = musl_stdout;
    own_stderr = musl_stderr;
}
