#pragma once

/* What a call into a library does, judged by its name. */

#include "classfile/classfile.h"

/* What a method asks of the JDK. */
enum {
    DOES_REFLECT = 1 << 0,
    DOES_START_PROGRAM = 1 << 1,
    DOES_SET_PROPERTY = 1 << 2,
    DOES_SET_DEFAULT = 1 << 3, /* of the whole JVM, such as its locale, whose readers are not recorded */
    DOES_SET_NETWORK_DEFAULT = 1 << 4,
};

uint32_t library_call_deeds(MemberRef call);

/* Each has a bit for each argument, the receiver first. */
typedef struct {
    uint32_t mutates, returns, keeps;
} ArgumentUse;

ArgumentUse library_call_uses(MemberRef call, bool has_receiver);

/* Whether a value of this type, given as a descriptor, is an array or a library's container. */
bool library_type_is_container(Text type);
