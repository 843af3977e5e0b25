#include "classfile/prefixes.h"

static bool is_separator(char c) {
    return c == '.' || c == '/';
}

static bool prefix_matches(Text prefix, Text name) {
    bool open_ended = text_ends_with(prefix, "*");
    size_t length = prefix.length - open_ended;
    if (prefix.length == 0 || length > name.length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (prefix.chars[i] != name.chars[i] &&
            !(is_separator(prefix.chars[i]) && is_separator(name.chars[i])))
            return false;
    return open_ended || length == name.length || is_separator(prefix.chars[length - 1]) ||
           is_separator(name.chars[length]) || name.chars[length] == '$';
}

bool prefixes_match(const char *list, Text class_name) {
    Text rest = text_of(list ? list : ""), prefix;
    while (text_split(&rest, ':', &prefix))
        if (prefix_matches(prefix, class_name))
            return true;
    return false;
}
