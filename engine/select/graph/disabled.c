#include "select/graph/disabled.h"

#include "fingerprint/declaration.h"
#include "format/fingerprint_records.h"
#include "model/suite.h"

bool annotation_disables(Text descriptor) {
    return text_is(descriptor, "Lorg/junit/Ignore;") ||
           text_is(descriptor, "Lorg/junit/jupiter/api/Disabled;");
}

static bool is_disabled(const ClassFile *file, Attributes attributes) {
    Annotations annotations = annotations_of(file, attributes);
    for (Text type; annotations_next(&annotations, &type);)
        if (annotation_disables(type))
            return true;
    return false;
}

static bool disables_namesakes(const ClassGraph *graph, uint32_t type, const char *name) {
    uint32_t count = 0, disabled = 0;
    IdList types = graph_supertypes(graph, type);
    for (size_t i = 0; i < types.count; i++) {
        const IdList *methods = &graph->classes[types.ids[i]].methods;
        for (size_t j = 0; j < methods->count; j++) {
            const GraphMethod *method = &graph->methods[methods->ids[j]];
            if (method->member && (method->flags & PRINT_ANNOTATED) && text_is(method->name, name)) {
                count++;
                disabled += is_disabled(method->file, method->member->attributes);
            }
        }
    }
    id_list_release(&types);
    return count > 0 && disabled == count;
}

bool graph_disables_test(const ClassGraph *graph, const char *test) {
    Text class_name = class_of_test(test);
    uint32_t type = graph_find_class(graph, class_name);
    const ClassFile *file = type == NOT_IN_GRAPH ? NULL : graph->classes[type].file;
    return file && (is_disabled(file, file->attributes) ||
                    (test[class_name.length] == '#' &&
                     disables_namesakes(graph, type, test + class_name.length + 1)));
}
