#include "support/human.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 1, 2))) static Human human(const char *format, ...) {
    Human result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Human human_duration(int64_t ns) {
    double ms = (double)ns / 1e6, size = fabs(ms);
    if (ns == 0)
        return human("0 ms");
    if (size < 999.5)
        return human("%.*f ms", size < 0.0995 ? 3 : size < 0.995 ? 2 : size < 99.95 ? 1 : 0, ms);
    if (size < 59950)
        return human("%.*f s", size < 9995 ? 2 : 1, ms / 1000);
    const char *sign = ns < 0 ? "-" : "";
    long long seconds = llround(size / 1000), minutes = llround(size / 60000);
    if (seconds < 3600)
        return human("%s%lldm %02llds", sign, seconds / 60, seconds % 60);
    return human("%s%lldh %02lldm", sign, minutes / 60, minutes % 60);
}

Human human_percent(double fraction) {
    if (fraction == 0 || fraction == 1)
        return human("%d%%", fraction == 1 ? 100 : 0);
    if (fraction > 0 && fraction < 0.0005)
        return human("<0.1%%");
    return human("%.1f%%", fraction > 0.999 && fraction < 1 ? 99.9 : fraction * 100);
}

Human human_share(double part, double whole) {
    return human_percent(whole == 0 ? 0 : part / whole);
}

Human human_count(uint64_t count) {
    Human digits = human("%" PRIu64, count), result = {""};
    size_t length = strlen(digits.text), end = 0;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            result.text[end++] = ',';
        result.text[end++] = digits.text[i];
    }
    return result;
}

Human human_nouns(const char *noun) {
    return human("%s%s", noun,
                 text_ends_with(text_of(noun), "s") || text_ends_with(text_of(noun), "ch") ? "es" : "s");
}

Human human_plural(uint64_t count, const char *noun) {
    return human("%s %s", human_count(count).text, count == 1 ? noun : human_nouns(noun).text);
}
