#include "observe/state/shapes.h"

#include "classfile/classfile.h"
#include "jvm/java.h"
#include "observe/common/project_classes.h"

/* Values that only fill caches of their own, and parts of the JVM, from which all the heap can be reached.
 * A class is opaque if its name, or a superclass's, starts with one of these. */
static const char *const OPAQUE[] = {
    "java/lang/String;",
    "java/lang/Class;",
    "java/lang/ClassLoader;",
    "java/lang/Module",
    "java/lang/Package;",
    "java/lang/Thread;",
    "java/lang/ThreadGroup;",
    "java/lang/Throwable;",
    "java/lang/Runtime;",
    "java/lang/invoke/",
    "java/lang/reflect/AccessibleObject;",
    "java/lang/ref/ReferenceQueue",
    "java/lang/ref/Cleaner;",
    "java/lang/ref/PhantomReference;",
    "java/io/File;",
    "java/io/ObjectStreamClass;",
    "java/math/",
    "java/net/URI;",
    "java/net/URL;",
    "java/nio/charset/Charset;",
    "java/nio/file/FileSystem;",
    "java/security/Provider;",
    "java/text/DecimalFormatSymbols;",
    "java/time/",
    "java/util/Currency;",
    "java/util/Locale;",
    "java/util/regex/Pattern;",
    "sun/nio/fs/UnixPath;",
    "sun/reflect/generics/",
    "sun/reflect/annotation/",
    /* Every line that is logged changes a logger, and no result should depend on that. */
    "java/util/logging/Logger;",
    "ch/qos/logback/classic/Logger;",
    "org/slf4j/",
    "org/apache/log4j/Category;",
    "org/apache/logging/",
    "org/apache/commons/logging/",
    "org/jboss/logging/",
};

/* The JDK's classes fill these when they are first asked for. */
static const char *const LAZY_FIELDS[] = {
    "keySet", "entrySet", "values", "navigableKeySet", "descendingMap", "hash", "hashCode", "toStringCache",
};

static const Shape OPAQUE_SHAPE = {.kind = SHAPE_OPAQUE};

typedef struct {
    Shape shape;
    Shape project_part; /* what the project's own thread or exception adds is state like any other */
    Buffer fields;
    Text owner; /* the class whose fields are being added, ending in ';' */
} ShapeBuilder;

static bool visit_field(jclass type, jfieldID id, FieldVisitor *visit, void *context) {
    jvmtiEnv *jvmti = agent.jvmti;
    char *name = NULL, *descriptor = NULL;
    jint access;
    bool done = (*jvmti)->GetFieldModifiers(jvmti, type, id, &access) == JVMTI_ERROR_NONE &&
                (*jvmti)->GetFieldName(jvmti, type, id, &name, &descriptor, NULL) == JVMTI_ERROR_NONE &&
                visit((ShapeField){id, (char)(*descriptor == '[' ? 'L' : *descriptor), access & ACC_FINAL},
                      text_of(name), access & ACC_STATIC, context);
    agent_deallocate(name);
    agent_deallocate(descriptor);
    return done;
}

bool visit_declared_fields(jclass type, FieldVisitor *visit, void *context) {
    jint count;
    jfieldID *ids;
    if ((*agent.jvmti)->GetClassFields(agent.jvmti, type, &count, &ids) != JVMTI_ERROR_NONE)
        return false;
    bool done = true;
    for (jint i = 0; done && i < count; i++)
        done = visit_field(type, ids[i], visit, context);
    agent_deallocate(ids);
    return done;
}

static bool is_lazy(Text owner, Text name) {
    for (size_t i = 0; i < sizeof LAZY_FIELDS / sizeof *LAZY_FIELDS; i++)
        if (text_is(name, LAZY_FIELDS[i]))
            return text_starts_with(owner, "java/");
    return false;
}

static bool add_field(ShapeField field, Text name, bool is_static, void *context) {
    ShapeBuilder *builder = context;
    if (is_static || is_lazy(builder->owner, name) || (field.is_final && field.type != 'L'))
        return true;
    /* The other fields of a reference are the collector's. */
    if (text_starts_with(builder->owner, "java/lang/ref/")) {
        if (text_is(name, "referent")) {
            builder->shape.kind = SHAPE_REFERENCE;
            builder->shape.referent = field.id;
        }
        return true;
    }
    builder->shape.may_change |= !field.is_final;
    builder->shape.field_count++;
    buffer_append(&builder->fields, &field, sizeof field);
    return !builder->fields.failed;
}

static bool is_opaque(Text name) {
    for (size_t i = 0; i < sizeof OPAQUE / sizeof *OPAQUE; i++)
        if (text_starts_with(name, OPAQUE[i]))
            return !project_classes_have((Text){name.chars, name.length - 1});
    return false;
}

static void describe_array(Shape *shape, char element) {
    shape->kind = element == 'L' || element == '[' ? SHAPE_OBJECT_ARRAY : SHAPE_PRIMITIVE_ARRAY;
    shape->element_size = strchr("JD", element)   ? 8
                          : strchr("IF", element) ? 4
                          : strchr("CS", element) ? 2
                                                  : 1;
    shape->may_change = true;
}

/* Sets `done` if no superclass has more to add. */
static bool add_class(ShapeBuilder *builder, jclass type, bool *done) {
    char *signature;
    if ((*agent.jvmti)->GetClassSignature(agent.jvmti, type, &signature, NULL) != JVMTI_ERROR_NONE)
        return false;
    builder->owner = text_of(signature + 1);
    bool added = true;
    *done = true;
    if (*signature == '[') {
        describe_array(&builder->shape, signature[1]);
    } else if (text_is(builder->owner, "java/lang/ThreadLocal;")) {
        builder->shape.kind = SHAPE_THREAD_LOCAL;
        builder->shape.may_change = true;
    } else if (is_opaque(builder->owner)) {
        builder->shape = builder->project_part;
    } else {
        added = visit_declared_fields(type, add_field, builder);
        if (project_classes_have((Text){builder->owner.chars, builder->owner.length - 1}))
            builder->project_part = builder->shape;
        *done = false;
    }
    agent_deallocate(signature);
    return added;
}

static const Shape *finish(const ShapeBuilder *builder) {
    if (builder->shape.kind == SHAPE_OPAQUE ||
        (builder->shape.kind == SHAPE_FIELDS && builder->shape.field_count == 0))
        return &OPAQUE_SHAPE;
    size_t size = builder->shape.field_count * sizeof(ShapeField);
    Shape *shape = watch_allocate(sizeof *shape + size);
    if (!shape)
        return NULL;
    *shape = builder->shape;
    if (size > 0)
        shape->fields = memcpy(shape + 1, builder->fields.bytes, size);
    return shape;
}

static const Shape *new_shape(JNIEnv *jni, jclass type) {
    ShapeBuilder builder = {.shape.kind = SHAPE_FIELDS};
    bool added = true, done = false;
    for (jclass at = type, above; at; at = above) {
        added = add_class(&builder, at, &done);
        above = added && !done ? (*jni)->GetSuperclass(jni, at) : NULL;
        if (at != type)
            java_forget(jni, at);
    }
    const Shape *shape = added ? finish(&builder) : NULL;
    buffer_release(&builder.fields);
    return shape;
}

const Shape *shape_of(JNIEnv *jni, jobject object) {
    jclass type = (*jni)->GetObjectClass(jni, object);
    jlong tag = 0;
    if (type && (*watch.jvmti)->GetTag(watch.jvmti, type, &tag) == JVMTI_ERROR_NONE && !tag) {
        tag = (jlong)(uintptr_t)new_shape(jni, type);
        if ((*watch.jvmti)->SetTag(watch.jvmti, type, tag) != JVMTI_ERROR_NONE)
            tag = 0;
    }
    java_forget(jni, type);
    return (const Shape *)(uintptr_t)tag; /* NOLINT(performance-no-int-to-ptr): a tag is an integer */
}
