#include "frameworks/common/label.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>

void label_clear(Label *label) {
    buffer_clear(&label->name);
    buffer_clear(&label->former_name);
    label->flags = 0;
}

void label_release(Label *label) {
    buffer_release(&label->name);
    buffer_release(&label->former_name);
}

bool spells_marker(Text name) {
    size_t start = name.length;
    while (start > 0 && name.chars[start - 1] != '.' && name.chars[start - 1] != '$')
        start--;
    const char *wanted = "coppicealways";
    for (const char *at = name.chars + start; at < name.chars + name.length; at++)
        if (*at != '-' && *at != '_' && (*at | ('a' ^ 'A')) != *wanted++)
            return false;
    return *wanted == '\0';
}

void cut_row_suffix(Buffer *name, size_t start) {
    for (size_t end = start + 1; end < name->length; end++) {
        if (name->bytes[end] == '[') {
            name->length = end - (name->bytes[end - 1] == ' ');
            return;
        }
    }
}

void append_distinction(Buffer *name, const char *what, Text difference) {
    char suffix[48];
    snprintf(suffix, sizeof suffix, " (%s %08" PRIx32 ")", what, (uint32_t)hash_text(difference, 0));
    buffer_append_text(name, text_of(suffix));
}
