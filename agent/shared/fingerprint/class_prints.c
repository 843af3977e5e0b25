#include "fingerprint/class_prints.h"

#include "base/hash.h"
#include "classfile/names.h"
#include "fingerprint/body.h"
#include "fingerprint/declaration.h"
#include "fingerprint/roles.h"
#include "fingerprint/stores.h"
#include "format/fingerprint_records.h"

typedef struct {
    const ClassFile *class_file;
    Constants constants;
    Buffer *prints;
    Buffer scratch;
    uint64_t declaration; /* the hash so far */
    MemberRef last_store;
    bool in_initializer;
} Printer;

static void write_named(Printer *printer, Fingerprint print, Text name, Text descriptor) {
    Buffer *names = &printer->scratch;
    names->length = 0;
    if (print.kind == PRINT_CLASS || print.kind == PRINT_STORE)
        append_class_name(names, name);
    else
        append_java_text(names, name);
    size_t split = names->length;
    append_java_text(names, descriptor);
    Text both = buffer_as_text(names);
    print.name = (Text){both.chars, split};
    print.descriptor = (Text){both.chars + split, both.length - split};
    write_fingerprint(printer->prints, &print);
}

static void hash_part(PartKind kind, uint32_t value, void *context) {
    Printer *printer = context;
    uint64_t part = kind == PART_NUMBER ? value : constant_hash(&printer->constants, value);
    printer->declaration = hash_with(printer->declaration, part);
}

static uint64_t declaration_hash(Printer *printer, uint64_t start, Attributes attributes) {
    printer->declaration = start;
    declaration_walk(printer->class_file, attributes, hash_part, printer);
    return printer->declaration;
}

uint64_t class_header_hash(const ClassFile *class_file, Constants *constants, uint16_t access) {
    uint64_t header = hash_text(class_file->super_name, (uint64_t)class_file->major_version << 16 | access);
    for (Cursor interfaces = class_file->interfaces; interfaces.left > 0;)
        header = hash_with(header, constant_hash(constants, cursor_u16(&interfaces)));
    return header;
}

static void write_class(Printer *printer) {
    const ClassFile *class_file = printer->class_file;
    uint64_t header = class_header_hash(class_file, &printer->constants, class_file->access);
    Fingerprint print = {.kind = PRINT_CLASS, .flags = class_flags(class_file)};
    print.declaration = declaration_hash(printer, header, class_file->attributes);
    /* Serializers write an object's fields in this order. */
    for (uint32_t i = 0; i < class_file->field_count; i++)
        if (!(class_file->fields[i].access & ACC_STATIC))
            print.contents = hash_text(class_file->fields[i].name, print.contents);
    write_named(printer, print, class_file->name, text_of(""));
    write_fingerprint(printer->prints, &(Fingerprint){.kind = PRINT_HEADER, .contents = header});
}

static void write_field(Printer *printer, const Member *field) {
    Fingerprint print = {.kind = PRINT_FIELD, .flags = field->access};
    print.declaration =
        declaration_hash(printer, hash_text(field->descriptor, field->access), field->attributes);
    write_named(printer, print, field->name, text_of(""));
}

static void write_store(MemberRef field, void *context) {
    Printer *printer = context;
    bool repeated = text_equal(field.name, printer->last_store.name) &&
                    text_equal(field.owner, printer->last_store.owner);
    /* A changed initializer affects all of its own class anyway. */
    bool implied = printer->in_initializer && text_equal(field.owner, printer->class_file->name);
    if (repeated || implied)
        return;
    printer->last_store = field;
    write_named(printer, (Fingerprint){.kind = PRINT_STORE}, field.owner, field.name);
}

static void write_method(Printer *printer, const Member *method) {
    Fingerprint print = {.kind = PRINT_METHOD, .flags = method_flags(printer->class_file, method)};
    print.declaration = declaration_hash(printer, hash_with(0, method->access), method->attributes);
    Code code;
    if (method_code(printer->class_file, method, &code))
        print.contents = body_hash(&printer->constants, &code, &printer->scratch);
    write_named(printer, print, method->label, method->descriptor);
    printer->last_store = (MemberRef){0};
    printer->in_initializer = text_is(method->name, "<clinit>");
    stores_walk(printer->class_file, method, STATIC_STORES, write_store, printer);
}

void write_class_prints(Buffer *prints, const ClassFile *class_file) {
    Printer printer = {.class_file = class_file, .prints = prints};
    if (constants_init(&printer.constants, class_file)) {
        write_class(&printer);
        for (uint32_t i = 0; i < class_file->field_count; i++)
            write_field(&printer, &class_file->fields[i]);
        for (uint32_t i = 0; i < class_file->method_count; i++)
            write_method(&printer, &class_file->methods[i]);
    } else {
        prints->failed = true;
    }
    prints->failed |= printer.scratch.failed;
    buffer_release(&printer.scratch);
    constants_release(&printer.constants);
}
