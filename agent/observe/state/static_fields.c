#include "observe/state/static_fields.h"

#include "base/hash.h"
#include "classfile/names.h"
#include "observe/common/project_classes.h"
#include "observe/common/word_map.h"
#include "observe/state/roots.h"

enum { MOST_SUPERTYPES = 1 << 10 };

static WordMap subjects; /* by class and field */

typedef struct {
    JNIEnv *jni;
    jclass type;
    Text name;
} Owner;

static uint64_t field_key(uint64_t class_key, Text name) {
    return hash_text(name, class_key);
}

uint32_t static_field_subject(Text owner, Text name) {
    Buffer both = {0};
    append_class_name(&both, owner);
    buffer_u8(&both, '.');
    append_java_text(&both, name);
    uint32_t subject =
        both.failed ? 0 : recorder_subject(agent.recorder, SUBJECT_FIELD, buffer_as_text(&both), 0);
    buffer_release(&both);
    return subject;
}

static bool add_field(ShapeField field, Text name, bool is_static, void *context) {
    const Owner *owner = context;
    if (!is_static || text_starts_with(name, "$jacoco"))
        return true;
    uint32_t subject = static_field_subject(owner->name, name);
    return subject && word_map_put(&subjects, field_key(hash_text(owner->name, 0), name), subject) &&
           ((field.is_final && field.type != 'L') || root_of_field(owner->jni, subject, owner->type, field));
}

bool static_fields_add_class(JNIEnv *jni, jclass type, Text class_name) {
    return visit_declared_fields(type, add_field, &(Owner){jni, type, class_name});
}

static bool settle_field(ShapeField field, Text name, bool is_static, void *context) {
    const Owner *owner = context;
    if (is_static && (field.type == 'L' || !field.is_final))
        roots_settle(owner->jni, static_field_find(owner->name, name), owner->type);
    return true;
}

void static_fields_settle_class(JNIEnv *jni, jclass type) {
    Buffer name = {0};
    if (!watch_append_class_name(type, &name) ||
        !visit_declared_fields(type, settle_field, &(Owner){jni, type, buffer_as_text(&name)}))
        watch_fail();
    buffer_release(&name);
}

/* Classes of one name from several loaders could make a circle, so the search counts its steps. */
static uint32_t find_inherited(uint64_t class_key, Text name, uint32_t *steps) {
    uint32_t subject = (uint32_t)word_map_get(&subjects, field_key(class_key, name));
    uint64_t supertype;
    for (uint32_t i = 0;
         !subject && ++*steps < MOST_SUPERTYPES && project_class_supertype(class_key, i, &supertype); i++)
        subject = find_inherited(supertype, name, steps);
    return subject;
}

uint32_t static_field_find(Text owner, Text name) {
    return find_inherited(hash_text(owner, 0), name, &(uint32_t){0});
}
