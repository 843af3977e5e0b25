#include "fingerprint/roles.h"

#include "classfile/names.h"
#include "fingerprint/declaration.h"
#include "format/fingerprint_records.h"

typedef struct {
    const char *prefix, *suffix; /* of the annotation's descriptor */
    uint32_t flags;
} Role;

/* In each table the first match counts, and the last row matches all. */
static const Role CLASS_ROLES[] = {
    {"Ljava/lang/", "", 0},
    {"Lkotlin/", "", 0},
    {"Lscala/", "", 0},
    {"Ljavax/annotation/", "", 0},
    {"Lorg/jspecify/", "", 0},
    {"Lorg/apiguardian/", "", 0},
    {"Lorg/springframework/", "", PRINT_ANNOTATED | PRINT_MANAGED},
    {"Ljakarta/", "", PRINT_ANNOTATED | PRINT_MANAGED},
    {"Ljavax/", "", PRINT_ANNOTATED | PRINT_MANAGED},
    {"Lio/micronaut/", "", PRINT_ANNOTATED | PRINT_MANAGED},
    {"Lio/quarkus/", "", PRINT_ANNOTATED | PRINT_MANAGED},
    {"Lorg/testng/annotations/Test;", "", PRINT_ANNOTATED | PRINT_TEST},
    {"", "", PRINT_ANNOTATED},
};

static const Role METHOD_ROLES[] = {
    {"Ljava/lang/", "", 0},
    {"Lkotlin/Deprecated;", "", 0},
    {"Lorg/junit/", "Test;", PRINT_ANNOTATED | PRINT_TEST},
    {"Lorg/junit/", "/TestFactory;", PRINT_ANNOTATED | PRINT_TEST},
    {"Lorg/junit/", "/TestTemplate;", PRINT_ANNOTATED | PRINT_TEST},
    {"Lorg/junit/", "/Theory;", PRINT_ANNOTATED | PRINT_TEST},
    {"Lorg/testng/annotations/Test;", "", PRINT_ANNOTATED | PRINT_TEST},
    {"", "/Bean;", PRINT_ANNOTATED | PRINT_MANAGED},
    {"", "/PostConstruct;", PRINT_ANNOTATED | PRINT_MANAGED},
    {"", "/enterprise/inject/Produces;", PRINT_ANNOTATED | PRINT_MANAGED},
    {"", "", PRINT_ANNOTATED},
};

static uint32_t annotation_flags(const ClassFile *class_file, Attributes attributes, const Role *roles) {
    uint32_t flags = 0;
    Annotations annotations = annotations_of(class_file, attributes);
    for (Text type; annotations_next(&annotations, &type);) {
        const Role *role = roles;
        while (!text_starts_with(type, role->prefix) || !text_ends_with(type, role->suffix))
            role++;
        flags |= role->flags;
    }
    return flags;
}

uint32_t class_flags(const ClassFile *class_file) {
    return class_file->access | annotation_flags(class_file, class_file->attributes, CLASS_ROLES);
}

/* JUnit 3 goes by the name, and TestNG takes every public method of an annotated class. */
static bool is_test_without_annotation(const ClassFile *class_file, const Member *method) {
    if ((method->access & (ACC_PUBLIC | ACC_STATIC)) != ACC_PUBLIC || !text_is(method->descriptor, "()V") ||
        text_is(method->name, "<init>"))
        return false;
    return (text_starts_with(method->name, "test") && !text_is(class_file->super_name, "java/lang/Object")) ||
           (class_flags(class_file) & PRINT_TEST);
}

uint32_t method_flags(const ClassFile *class_file, const Member *method) {
    uint32_t flags = method->access | annotation_flags(class_file, method->attributes, METHOD_ROLES);
    if (!(flags & PRINT_ANNOTATED) && is_test_without_annotation(class_file, method))
        flags |= PRINT_TEST;
    return method_is_transparent(method) ? flags | PRINT_TRANSPARENT : flags;
}
