#include "loading/use_probes.h"

#include "loading/use_marks.h"
#include "rewrite/class_rewriter.h"

#include <stdlib.h>

static void insert(CodeEdit *edit, const Probe *probe, void *mark) {
    (void)probe;
    insert_at_entry(edit);
    emit_small_int(edit, *(const uint32_t *)mark);
    emit_member(edit, OP_INVOKESTATIC, USES_CLASS, "use", "(I)V");
    code_edit_need_stack(edit, 1);
}

/* A private one is reached only through another method of its class. */
static bool shows_use(const Member *method) {
    if (method->access & (ACC_PRIVATE | ACC_SYNTHETIC))
        return false;
    return text_is(method->name, "<init>") ||
           ((method->access & ACC_STATIC) && !text_is(method->name, "<clinit>"));
}

UseProbes insert_use_probes(const ClassFile *class_file, uint32_t mark, Buffer *out) {
    MethodRewrite *rewrites = calloc(class_file->method_count + 1U, sizeof *rewrites);
    if (!rewrites)
        return USE_PROBES_FAILED;
    Observer observer = {insert, &mark};
    bool wanted = false;
    for (uint32_t i = 0; i < class_file->method_count; i++) {
        rewrites[i] =
            (MethodRewrite){.observers = &observer, .observer_count = shows_use(&class_file->methods[i])};
        wanted |= rewrites[i].observer_count > 0;
    }
    bool failed = wanted && rewrite_class(class_file, rewrites, out);
    for (uint32_t i = 0; i < class_file->method_count; i++)
        failed |= rewrites[i].left_out != 0;
    free(rewrites);
    return failed ? USE_PROBES_FAILED : wanted ? USE_PROBES_INSERTED : USE_PROBES_NEEDLESS;
}
