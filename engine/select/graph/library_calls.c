#include "select/graph/library_calls.h"

#define STARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool starts_with_any(Text text, const char *const *starts) {
    while (*starts && !text_starts_with(text, *starts))
        starts++;
    return *starts != NULL;
}

uint32_t library_call_deeds(MemberRef call) {
    if (text_is(call.owner, "java/lang/Class"))
        return starts_with_any(call.name,
                               STARTS("getAnnotat", "getConstructor", "getDeclared", "getField", "getMethod"))
                   ? DOES_REFLECT
                   : 0;
    if (text_is(call.owner, "java/lang/ProcessBuilder") || text_is(call.owner, "java/lang/Runtime"))
        return starts_with_any(call.name, STARTS("exec", "start")) ? DOES_START_PROGRAM : 0;
    if (text_is(call.owner, "java/lang/System"))
        return starts_with_any(call.name, STARTS("clearProperty", "setPropert")) ? DOES_SET_PROPERTY : 0;
    if (!text_is(call.name, "setDefault"))
        return 0;
    /* By the parameter, since a call from a subclass names that class. */
    if (starts_with_any(call.descriptor, STARTS("(Ljava/net/Authenticator;)", "(Ljava/net/CookieHandler;)",
                                                "(Ljava/net/ProxySelector;)", "(Ljava/net/ResponseCache;)")))
        return DOES_SET_NETWORK_DEFAULT;
    return text_starts_with(call.owner, "java") ? DOES_SET_DEFAULT : 0;
}

static bool is_value_class(Text name) {
    return text_is(name, "java/lang/String") ||
           starts_with_any(name, STARTS("java/lang/Class", "java/math/", "java/nio/file/Path", "java/time/",
                                        "java/util/Locale", "java/util/function/", "java/util/logging/",
                                        "java/util/regex/Pattern"));
}

static ArgumentUse static_call_uses(MemberRef call) {
    if (text_is(call.name, "arraycopy"))
        return (ArgumentUse){.mutates = 1 << 2};
    if (!text_starts_with(call.owner, "java/util/"))
        return (ArgumentUse){0};
    return (ArgumentUse){
        .mutates = starts_with_any(call.name, STARTS("addAll", "fill", "replaceAll", "reverse", "rotate",
                                                     "setAll", "shuffle", "sort", "swap")),
        .returns =
            starts_with_any(call.name, STARTS("asList", "requireNonNull", "ofNullable", "synchronized"))};
}

ArgumentUse library_call_uses(MemberRef call, bool has_receiver) {
    if (!has_receiver)
        return static_call_uses(call);
    if (is_value_class(call.owner) || text_is(call.name, "<init>"))
        return (ArgumentUse){0};
    bool mutates = starts_with_any(
        call.name,
        STARTS("accumulate", "add", "append", "clear", "compareAnd", "compute", "configure", "decrement",
               "delete", "disable", "drain", "enable", "getAnd", "increment", "insert", "invalidate",
               "lazySet", "load", "merge", "next", "offer", "poll", "pop", "push", "put", "register",
               "remove", "replace", "reset", "retain", "set", "sort", "take", "update", "write"));
    /* An iterator has its collection's origins, and stepping it changes nothing there. */
    mutates &= !(text_contains(call.owner, "Iterator") || text_contains(call.owner, "Enumeration")) ||
               !text_starts_with(call.name, "next");
    bool copies = starts_with_any(call.name, STARTS("clone", "collect", "copy", "create", "new", "to"));
    return (ArgumentUse){.mutates = mutates, .returns = !copies, .keeps = mutates ? ~1U : 0};
}

bool library_type_is_container(Text type) {
    return text_starts_with(type, "[") || text_starts_with(type, "Ljava/lang/StringB") ||
           (text_starts_with(type, "Ljava/util/") &&
            !is_value_class((Text){type.chars + 1, type.length - 1}));
}
