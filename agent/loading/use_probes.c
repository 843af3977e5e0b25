#include "loading/use_probes.h"

#include "loading/batches.h"
#include "rewrite/class_rewriter.h"

#include <stdlib.h>

static void insert(CodeEdit *edit, const Probe *probe, void *batch) {
    (void)probe;
    insert_at_entry(edit);
    emit_small_int(edit, *(const uint32_t *)batch);
    emit_member(edit, OP_INVOKESTATIC, BATCHES_CLASS, "use", "(I)V");
    code_edit_need_stack(edit, 1);
}

/* A private one is reached only through another method of its class. */
static bool shows_use(const Member *method) {
    if (method->access & (ACC_PRIVATE | ACC_SYNTHETIC))
        return false;
    return text_is(method->name, "<init>") ||
           ((method->access & ACC_STATIC) && !text_is(method->name, "<clinit>"));
}

bool insert_use_probes(Cursor bytes, uint32_t batch, Buffer *out) {
    ClassFile class_file;
    Error ignored;
    MethodRewrite *rewrites = classfile_parse(&class_file, bytes.at, bytes.left, &ignored)
                                  ? calloc(class_file.method_count + 1U, sizeof *rewrites)
                                  : NULL;
    Observer observer = {insert, &batch};
    bool wanted = false;
    for (uint32_t i = 0; rewrites && i < class_file.method_count; i++) {
        rewrites[i] =
            (MethodRewrite){.observers = &observer, .observer_count = shows_use(&class_file.methods[i])};
        wanted |= rewrites[i].observer_count > 0;
    }
    bool rewritten = wanted && !rewrite_class(&class_file, rewrites, out);
    free(rewrites);
    classfile_release(&class_file);
    return rewritten;
}
