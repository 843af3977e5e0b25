#include "fingerprint/constants.h"

#include "base/hash.h"

#include <stdlib.h>

/* Dynamic constants can refer to each other, even in a circle. */
enum { MAX_NESTING = 64 };

uint64_t hash_with(uint64_t hash, uint64_t value) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "fingerprints hash little-endian numbers");
    return hash_bytes(&value, sizeof value, hash);
}

bool constants_init(Constants *constants, const ClassFile *class_file) {
    Cursor table = {0};
    attributes_find(class_file, class_file->attributes, "BootstrapMethods", &table);
    *constants = (Constants){.class_file = class_file, .bootstrap_count = cursor_u16(&table)};
    constants->hashes = calloc(class_file->pool_count + 1U, sizeof *constants->hashes);
    constants->bootstraps = calloc(constants->bootstrap_count + 1U, sizeof *constants->bootstraps);
    if (!constants->hashes || !constants->bootstraps)
        return false;
    for (uint32_t i = 0; i < constants->bootstrap_count; i++) {
        constants->bootstraps[i] = table;
        cursor_u16(&table);
        cursor_take(&table, 2 * (size_t)cursor_u16(&table));
    }
    return true;
}

void constants_release(Constants *constants) {
    free(constants->hashes);
    free(constants->bootstraps);
    *constants = (Constants){0};
}

Cursor constant_bootstrap(const Constants *constants, uint32_t index, uint16_t *method) {
    Cursor body = pool_body(constants->class_file, index);
    uint16_t row = cursor_u16(&body);
    Cursor in = row < constants->bootstrap_count ? constants->bootstraps[row] : (Cursor){0};
    *method = cursor_u16(&in);
    return cursor_take(&in, 2 * (size_t)cursor_u16(&in));
}

static uint64_t hash_member(const ClassFile *class_file, uint32_t index, uint64_t hash) {
    MemberRef member = pool_member(class_file, index);
    if (text_equal(member.owner, class_file->name) && memchr(member.name.chars, '$', member.name.length)) {
        const Member *own = classfile_find_method(class_file, member.name, member.descriptor);
        member.name = own ? own->label : member.name;
    }
    return hash_text(member.descriptor, hash_text(member.name, hash_text(member.owner, hash)));
}

static uint64_t hash_dynamic(Constants *constants, uint32_t index, uint64_t hash) {
    uint16_t method;
    Cursor arguments = constant_bootstrap(constants, index, &method);
    hash = hash_with(hash, constant_hash(constants, method));
    while (arguments.left > 0)
        hash = hash_with(hash, constant_hash(constants, cursor_u16(&arguments)));
    return hash_member(constants->class_file, index, hash);
}

static uint64_t compute_hash(Constants *constants, uint32_t index) {
    uint8_t tag = pool_tag(constants->class_file, index);
    Cursor body = pool_body(constants->class_file, index);
    switch (tag) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
        return hash_with(tag, constant_hash(constants, cursor_u16(&body)));
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
        return hash_member(constants->class_file, index, tag);
    case CONSTANT_METHOD_HANDLE: {
        uint64_t hash = hash_with(tag, cursor_u8(&body));
        return hash_with(hash, constant_hash(constants, cursor_u16(&body)));
    }
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        return hash_dynamic(constants, index, tag);
    default:
        return hash_bytes(body.at, body.left, tag);
    }
}

uint64_t constant_hash(Constants *constants, uint32_t index) {
    if (index >= constants->class_file->pool_count)
        return 0;
    if (constants->hashes[index] != 0)
        return constants->hashes[index];
    if (constants->nesting == MAX_NESTING)
        return hash_bytes(constants->class_file->bytes, constants->class_file->size, 0);
    constants->hashes[index] = 1;
    constants->nesting++;
    constants->hashes[index] = compute_hash(constants, index);
    constants->nesting--;
    return constants->hashes[index];
}
