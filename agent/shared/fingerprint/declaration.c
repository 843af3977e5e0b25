#include "fingerprint/declaration.h"

/* Annotations nest, and the stack is that of someone else's thread. */
enum { MAX_NESTING = 64 };

typedef struct {
    const ClassFile *class_file;
    Cursor in;
    PartVisitor *visit;
    void *context;
    int nesting;
} Walk;

typedef void Step(Walk *walk);

static uint32_t emit(Walk *walk, PartKind kind, uint32_t value) {
    walk->visit(kind, value, walk->context);
    return value;
}

static uint32_t byte(Walk *walk) {
    return emit(walk, PART_NUMBER, cursor_u8(&walk->in));
}

static uint32_t number(Walk *walk) {
    return emit(walk, PART_NUMBER, cursor_u16(&walk->in));
}

static void constant(Walk *walk) {
    emit(walk, PART_CONSTANT, cursor_u16(&walk->in));
}

static void type(Walk *walk) {
    emit(walk, PART_TYPE, cursor_u16(&walk->in));
}

static void repeat(Walk *walk, uint32_t count, Step *step) {
    if (++walk->nesting > MAX_NESTING)
        cursor_fail(&walk->in);
    for (uint32_t i = 0; i < count && !walk->in.failed; i++)
        step(walk);
    walk->nesting--;
}

static void annotation(Walk *walk);

static void element_value(Walk *walk) {
    uint32_t tag = byte(walk);
    if (tag == 'e' || tag == 'c')
        emit(walk, PART_ANNOTATION, cursor_u16(&walk->in));
    if (tag == '@')
        annotation(walk);
    else if (tag == '[')
        repeat(walk, number(walk), element_value);
    else if (tag != 'c')
        constant(walk);
}

static void element(Walk *walk) {
    constant(walk);
    element_value(walk);
}

static void annotation(Walk *walk) {
    emit(walk, PART_ANNOTATION, cursor_u16(&walk->in));
    repeat(walk, number(walk), element);
}

static void annotation_list(Walk *walk) {
    repeat(walk, number(walk), annotation);
}

static void parameter_annotations(Walk *walk) {
    repeat(walk, byte(walk), annotation_list);
}

/* The targets outside code (JVM specification, table 4.7.20-A). */
static void type_annotation(Walk *walk) {
    uint32_t target = byte(walk);
    if (target <= 0x01 || target == 0x16)
        byte(walk);
    else if (target <= 0x12 || target == 0x17)
        number(walk);
    for (uint32_t steps = byte(walk); steps > 0; steps--)
        number(walk);
    annotation(walk);
}

static void type_annotations(Walk *walk) {
    repeat(walk, number(walk), type_annotation);
}

static void constant_list(Walk *walk) {
    repeat(walk, number(walk), constant);
}

static void parameter(Walk *walk) {
    constant(walk);
    number(walk);
}

static void parameters(Walk *walk) {
    repeat(walk, byte(walk), parameter);
}

/* The table names every nested class that the file mentions. Only the class's own row declares anything. */
static void own_inner_class(Walk *walk) {
    for (uint32_t rows = cursor_u16(&walk->in); rows > 0 && !walk->in.failed; rows--) {
        Cursor row = cursor_take(&walk->in, 8);
        bool own = text_equal(pool_class_name(walk->class_file, cursor_u16(&row)), walk->class_file->name);
        cursor_u32(&row);
        if (own)
            emit(walk, PART_NUMBER, cursor_u16(&row));
    }
}

static void walk_attribute(Walk *walk, const Attribute *attribute);

static void component_attribute(Walk *walk) {
    Attributes one = {walk->in, 1};
    Attribute attribute;
    if (attributes_next(walk->class_file, &one, &attribute))
        walk_attribute(walk, &attribute);
    walk->in = one.rest;
}

static void record_component(Walk *walk) {
    constant(walk);
    type(walk);
    repeat(walk, number(walk), component_attribute);
}

static void record_components(Walk *walk) {
    repeat(walk, number(walk), record_component);
}

/* Pool indexes in it cannot be told from numbers, so a reordered pool counts as a change. */
static void unknown_attribute(Walk *walk) {
    while (walk->in.left > 0)
        byte(walk);
}

static const struct {
    const char *name;
    Step *step; /* NULL if no test can see it, or if it is hashed with the code */
} ATTRIBUTES[] = {
    {"Code", NULL},
    {"RuntimeVisibleAnnotations", annotation_list},
    {"Exceptions", constant_list},
    {"Signature", type},
    {"ConstantValue", constant},
    {"MethodParameters", parameters},
    {"RuntimeVisibleParameterAnnotations", parameter_annotations},
    {"RuntimeVisibleTypeAnnotations", type_annotations},
    {"AnnotationDefault", element_value},
    {"InnerClasses", own_inner_class},
    {"PermittedSubclasses", constant_list},
    {"Record", record_components},
    {"BootstrapMethods", NULL},
    {"Deprecated", NULL},
    {"EnclosingMethod", NULL},
    {"NestHost", NULL},
    {"NestMembers", NULL},
    {"RuntimeInvisibleAnnotations", NULL},
    {"RuntimeInvisibleParameterAnnotations", NULL},
    {"RuntimeInvisibleTypeAnnotations", NULL},
    {"SourceDebugExtension", NULL},
    {"SourceFile", NULL},
};

static Step *step_for(Text name) {
    for (size_t i = 0; i < sizeof ATTRIBUTES / sizeof *ATTRIBUTES; i++)
        if (text_is(name, ATTRIBUTES[i].name))
            return ATTRIBUTES[i].step;
    return unknown_attribute;
}

static void walk_attribute(Walk *walk, const Attribute *attribute) {
    Step *step = step_for(attribute->name);
    if (!step)
        return;
    Walk inside = *walk;
    inside.in = attribute->body;
    /* A top-level class gains this table with its first lambda, which must not show. */
    if (step != own_inner_class)
        emit(walk, PART_CONSTANT, attribute->name_index);
    step(&inside);
    if (inside.in.failed) {
        inside.in = attribute->body;
        unknown_attribute(&inside);
    }
}

void declaration_walk(const ClassFile *class_file, Attributes attributes, PartVisitor *visit, void *context) {
    Walk walk = {.class_file = class_file, .visit = visit, .context = context};
    Attribute attribute;
    while (attributes_next(class_file, &attributes, &attribute))
        walk_attribute(&walk, &attribute);
}

Annotations annotations_of(const ClassFile *class_file, Attributes attributes) {
    Annotations annotations = {.class_file = class_file};
    if (attributes_find(class_file, attributes, "RuntimeVisibleAnnotations", &annotations.rest))
        cursor_u16(&annotations.rest);
    return annotations;
}

static void ignore_part(PartKind kind, uint32_t value, void *context) {
    (void)kind, (void)value, (void)context;
}

bool annotations_next(Annotations *annotations, Text *type) {
    if (annotations->rest.left == 0)
        return false;
    Walk walk = {.class_file = annotations->class_file, .in = annotations->rest, .visit = ignore_part};
    *type = pool_utf8(annotations->class_file, cursor_u16(&annotations->rest));
    annotation(&walk);
    annotations->rest = walk.in;
    return true;
}
