/* The archives link Debian's static libraries, which were compiled for a new glibc. These are the calls of
 * theirs that glibc 2.28 or musl lacks. No other build has this file. */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Expat salts its hash tables with it, so the clock will do where the kernel refuses. */
void arc4random_buf(void *bytes, size_t size) {
    if (getrandom(bytes, size, GRND_NONBLOCK) == (ssize_t)size)
        return;
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)((now.tv_nsec ^ now.tv_sec) >> i % 4 * 8);
}

/* Since glibc 2.38. These also take 0b1, which no caller here passes. */
long __isoc23_strtol(const char *text, char **end, int base) {
    return strtol(text, end, base);
}

long long __isoc23_strtoll(const char *text, char **end, int base) {
    return strtoll(text, end, base);
}

unsigned long __isoc23_strtoul(const char *text, char **end, int base) {
    return strtoul(text, end, base);
}

#ifndef __GLIBC__

/* musl's offsets always have 64 bits. */
#undef fopen64
#undef fseeko64
#undef ftello64

FILE *fopen64(const char *path, const char *mode) {
    return fopen(path, mode);
}

int fseeko64(FILE *stream, off_t offset, int whence) {
    return fseeko(stream, offset, whence);
}

off_t ftello64(FILE *stream) {
    return ftello(stream);
}

/* _FORTIFY_SOURCE: `room` is the size of the destination, as the compiler knew it. */
static void require_room(size_t wanted, size_t room) {
    if (wanted > room)
        abort();
}

size_t __fread_chk(void *bytes, size_t room, size_t size, size_t count, FILE *stream) {
    require_room(count, size ? room / size : count);
    return fread(bytes, size, count, stream);
}

char *__strncpy_chk(char *to, const char *from, size_t size, size_t room) {
    require_room(size, room);
    return strncpy(to, from, size);
}

int __vsnprintf_chk(char *to, size_t size, int level, size_t room, const char *format, va_list arguments) {
    (void)level;
    require_room(size, room);
    return vsnprintf(to, size, format, arguments);
}

int __snprintf_chk(char *to, size_t size, int level, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = __vsnprintf_chk(to, size, level, room, format, arguments);
    va_end(arguments);
    return length;
}

int __fprintf_chk(FILE *stream, int level, const char *format, ...) {
    (void)level;
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(stream, format, arguments);
    va_end(arguments);
    return length;
}

#endif
