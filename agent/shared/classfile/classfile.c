#include "classfile/classfile.h"

#include <stdlib.h>

#define CLASS_MAGIC 0xcafebabeU

/* The size of an entry after its tag, or -1 for an unknown tag. */
static long constant_size(uint8_t tag, Cursor body) {
    switch (tag) {
    case CONSTANT_UTF8:
        return 2 + cursor_u16(&body);
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        return 2;
    case CONSTANT_METHOD_HANDLE:
        return 3;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
    case CONSTANT_NAME_AND_TYPE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        return 4;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        return 8;
    default:
        return -1;
    }
}

static size_t offset_of(const ClassFile *class_file, const Cursor *in) {
    return class_file->size - in->left;
}

static bool parse_pool(ClassFile *class_file, Cursor *in, Error *error) {
    class_file->pool_count = cursor_u16(in);
    class_file->pool_offsets = calloc(class_file->pool_count + 1U, sizeof *class_file->pool_offsets);
    if (!class_file->pool_offsets)
        return error_set(error, "out of memory");
    for (uint32_t index = 1; index < class_file->pool_count; index++) {
        class_file->pool_offsets[index] = (uint32_t)offset_of(class_file, in);
        uint8_t tag = cursor_u8(in);
        long size = constant_size(tag, *in);
        if (size < 0 && !in->failed)
            return error_set(error, "constant of unknown kind %u in class file version %u", tag,
                             class_file->major_version);
        if (cursor_take(in, (size_t)size).failed)
            return error_set(error, "truncated class file");
        if ((tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) && ++index == class_file->pool_count)
            return error_set(error, "the last constant has no room for its second slot");
    }
    class_file->pool_end = offset_of(class_file, in);
    return true;
}

static Attributes parse_attributes(Cursor *in) {
    Attributes attributes = {.left = cursor_u16(in)};
    attributes.rest = *in;
    for (uint32_t i = 0; i < attributes.left && !in->failed; i++) {
        cursor_u16(in);
        cursor_take(in, cursor_u32(in));
    }
    attributes.rest.left -= in->left;
    return attributes;
}

static Member *parse_members(const ClassFile *class_file, Cursor *in, uint16_t count) {
    Member *members = calloc(count + 1U, sizeof *members);
    for (uint32_t i = 0; members && i < count && !in->failed; i++) {
        Member *member = &members[i];
        member->whole = *in;
        member->access = cursor_u16(in);
        member->name = member->label = pool_utf8(class_file, cursor_u16(in));
        member->descriptor = pool_utf8(class_file, cursor_u16(in));
        member->attributes = parse_attributes(in);
        member->whole.left -= in->left;
    }
    return members;
}

bool classfile_parse(ClassFile *class_file, const void *bytes, size_t size, Error *error) {
    *class_file = (ClassFile){.bytes = bytes, .size = size};
    Cursor in = cursor_over(bytes, size);
    if (size > INT32_MAX || cursor_u32(&in) != CLASS_MAGIC)
        return error_set(error, "not a class file");
    cursor_u16(&in);
    class_file->major_version = cursor_u16(&in);
    if (!parse_pool(class_file, &in, error))
        return false;
    class_file->access = cursor_u16(&in);
    class_file->this_class = cursor_u16(&in);
    class_file->name = pool_class_name(class_file, class_file->this_class);
    class_file->super_name = pool_class_name(class_file, cursor_u16(&in));
    class_file->interfaces = cursor_take(&in, 2 * (size_t)cursor_u16(&in));
    class_file->field_count = cursor_u16(&in);
    class_file->fields = parse_members(class_file, &in, class_file->field_count);
    class_file->method_count = cursor_u16(&in);
    class_file->methods_start = offset_of(class_file, &in);
    class_file->methods = parse_members(class_file, &in, class_file->method_count);
    class_file->methods_end = offset_of(class_file, &in);
    class_file->attributes = parse_attributes(&in);
    if (!class_file->fields || !class_file->methods)
        return error_set(error, "out of memory");
    if (in.failed)
        return error_set(error, "truncated class file");
    return class_file->name.length > 0 || error_set(error, "the class has no name");
}

void classfile_release(ClassFile *class_file) {
    free(class_file->pool_offsets);
    free(class_file->fields);
    free(class_file->methods);
    free(class_file->label_storage);
    *class_file = (ClassFile){0};
}

uint8_t pool_tag(const ClassFile *class_file, uint32_t index) {
    if (index >= class_file->pool_count || class_file->pool_offsets[index] == 0)
        return 0;
    return class_file->bytes[class_file->pool_offsets[index]];
}

/* From the constant's body to the end of the file. */
static inline Cursor body_of_kind(const ClassFile *class_file, uint32_t index, uint8_t tag) {
    if (tag == 0 || pool_tag(class_file, index) != tag)
        return (Cursor){.failed = true};
    size_t start = class_file->pool_offsets[index] + 1;
    return cursor_over(class_file->bytes + start, class_file->size - start);
}

Cursor pool_body(const ClassFile *class_file, uint32_t index) {
    uint8_t tag = pool_tag(class_file, index);
    Cursor rest = body_of_kind(class_file, index, tag);
    return cursor_take(&rest, (size_t)constant_size(tag, rest));
}

Text pool_utf8(const ClassFile *class_file, uint32_t index) {
    Cursor body = body_of_kind(class_file, index, CONSTANT_UTF8);
    return cursor_text(&body, cursor_u16(&body));
}

Text pool_class_name(const ClassFile *class_file, uint32_t index) {
    Cursor body = body_of_kind(class_file, index, CONSTANT_CLASS);
    return pool_utf8(class_file, cursor_u16(&body));
}

MemberRef pool_member(const ClassFile *class_file, uint32_t index) {
    uint8_t tag = pool_tag(class_file, index);
    bool owned = tag == CONSTANT_FIELDREF || tag == CONSTANT_METHODREF || tag == CONSTANT_INTERFACE_METHODREF;
    bool dynamic = tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC;
    Cursor body = body_of_kind(class_file, index, owned || dynamic ? tag : 0);
    uint16_t owner = cursor_u16(&body);
    Cursor name_and_type = body_of_kind(class_file, cursor_u16(&body), CONSTANT_NAME_AND_TYPE);
    MemberRef member = {.owner = pool_class_name(class_file, owned ? owner : 0)};
    member.name = pool_utf8(class_file, cursor_u16(&name_and_type));
    member.descriptor = pool_utf8(class_file, cursor_u16(&name_and_type));
    return member;
}

bool attributes_next(const ClassFile *class_file, Attributes *attributes, Attribute *attribute) {
    if (attributes->left == 0)
        return false;
    attributes->left--;
    Cursor *in = &attributes->rest;
    attribute->whole = *in;
    attribute->name_index = cursor_u16(in);
    attribute->name = pool_utf8(class_file, attribute->name_index);
    attribute->body = cursor_take(in, cursor_u32(in));
    attribute->whole.left -= in->left;
    return !in->failed;
}

bool attributes_find(const ClassFile *class_file, Attributes attributes, const char *name, Cursor *body) {
    Attribute attribute;
    while (attributes_next(class_file, &attributes, &attribute)) {
        if (text_is(attribute.name, name)) {
            *body = attribute.body;
            return true;
        }
    }
    return false;
}

const Member *classfile_find_method(const ClassFile *class_file, Text name, Text descriptor) {
    for (uint32_t i = 0; i < class_file->method_count; i++) {
        const Member *method = &class_file->methods[i];
        if (text_equal(method->name, name) && text_equal(method->descriptor, descriptor))
            return method;
    }
    return NULL;
}

bool method_code(const ClassFile *class_file, const Member *method, Code *code) {
    Cursor in;
    if (!attributes_find(class_file, method->attributes, "Code", &in))
        return false;
    code->max_stack = cursor_u16(&in);
    code->max_locals = cursor_u16(&in);
    code->length = cursor_u32(&in);
    code->bytecode = cursor_take(&in, code->length).at;
    code->handler_count = cursor_u16(&in);
    code->handlers = cursor_take(&in, 8 * (size_t)code->handler_count);
    code->attributes = parse_attributes(&in);
    return !in.failed && code->length > 0 && code->length <= UINT16_MAX;
}
