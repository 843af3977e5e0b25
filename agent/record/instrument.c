#include "record/instrument.h"

#include "classfile/instructions.h"
#include "classfile/names.h"
#include "record/branch_probes.h"
#include "record/branches.h"
#include "record/method_table.h"

typedef struct {
    Recorder *recorder;
    MethodKind kind;
    bool again;
    const Observer *watcher;
    BranchProber prober;
    Observer observers[2]; /* the watcher first: without it a test is incomplete */
    uint32_t observer_count;
    ClassFile class_file;
    Buffer class_name;
    Buffer names;
    Buffer callees;
} Instrumenter;

static void collect_callees(Instrumenter *self, const Code *code) {
    buffer_clear(&self->callees);
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(code, at, &instruction); at += instruction.length) {
        if (!opcode_is_invoke(instruction.opcode))
            continue;
        MemberRef callee = pool_member(&self->class_file, instruction_constant(&instruction));
        uint32_t signature = call_signature(callee.owner, callee.name, callee.descriptor);
        buffer_append(&self->callees, &signature, sizeof signature);
    }
}

/* The name and the descriptor lie side by side in `names`. */
static MethodRecord describe(Instrumenter *self, const Member *method) {
    buffer_clear(&self->names);
    append_java_text(&self->names, method->label);
    size_t split = self->names.length;
    append_java_text(&self->names, method->descriptor);
    Text both = buffer_as_text(&self->names);
    return (MethodRecord){0,
                          self->kind,
                          buffer_as_text(&self->class_name),
                          {both.chars, split},
                          {both.chars + split, both.length - split}};
}

static bool choose_probe(Instrumenter *self, const Member *method, Probe *probe) {
    Code code;
    if ((method->access & (ACC_ABSTRACT | ACC_NATIVE)) || method_is_transparent(method))
        return true;
    if (!method_code(&self->class_file, method, &code))
        code = (Code){0};
    collect_callees(self, &code);
    MethodRecord record = describe(self, method);
    if (self->names.failed || self->callees.failed)
        return false;
    probe->kind = text_is(method->name, "<clinit>") ? PROBE_INITIALIZER : PROBE_CALL;
    probe->id = recorder_add_method(self->recorder, &record, (const uint32_t *)(void *)self->callees.bytes,
                                    (uint32_t)(self->callees.length / sizeof(uint32_t)));
    return probe->id != 0;
}

/* Test code is in no path, and nothing calls an initializer. A lambda body has no call site to go by. */
static Gap gap_for(Instrumenter *self, const Member *method, const MethodRewrite *rewrite) {
    Gap gap = {.record.class_name = buffer_as_text(&self->class_name), .listed_already = self->again};
    if (self->kind == METHOD_TEST_CODE || rewrite->probe.kind == PROBE_INITIALIZER) {
        gap.reach = GAP_HARMLESS;
    } else if (rewrite->entry_probed) {
        gap.reach = GAP_WHEN_ENTERED;
        gap.key = rewrite->probe.id;
    } else if (method->label.chars != method->name.chars) {
        gap.reach = GAP_ANY_TIME;
    } else {
        gap.reach = GAP_WHEN_CALLED;
        gap.key = call_signature(self->class_file.name, method->name, method->descriptor);
    }
    return gap;
}

static void report_method_gaps(Instrumenter *self, const MethodRewrite *rewrites, bool whole_class) {
    for (uint32_t i = 0; i < self->class_file.method_count; i++) {
        MethodRewrite rewrite = rewrites[i];
        bool only_unwatched = !whole_class && !rewrite.problem && self->watcher && (rewrite.left_out & 1);
        if (rewrite.probe.kind == PROBE_NONE || !(whole_class || rewrite.problem || only_unwatched))
            continue;
        rewrite.entry_probed &= !whole_class;
        Gap gap = gap_for(self, &self->class_file.methods[i], &rewrite);
        if (only_unwatched) {
            gap.reach = GAP_WHEN_ENTERED;
            gap.key = rewrite.probe.id;
            rewrite.problem = "no room for the probes at static fields";
        }
        describe(self, &self->class_file.methods[i]);
        gap.record.method = buffer_as_text(&self->names);
        gap.record.reason = text_of(rewrite.problem ? rewrite.problem : "");
        gap.listed_already |= whole_class;
        recorder_add_gap(self->recorder, &gap);
    }
}

static void report_class_gap(Instrumenter *self, const char *reason, bool methods_known) {
    bool harmless = methods_known || self->kind == METHOD_TEST_CODE;
    Gap gap = {{buffer_as_text(&self->class_name), text_of(""), text_of(reason)},
               harmless ? GAP_HARMLESS : GAP_ANY_TIME,
               0,
               self->again};
    recorder_add_gap(self->recorder, &gap);
}

static bool choose_observers(Instrumenter *self) {
    if (self->watcher)
        self->observers[self->observer_count++] = *self->watcher;
    if (!recorder_follows_branches(self->recorder))
        return true;
    self->prober.recorder = self->recorder;
    self->observers[self->observer_count++] = (Observer){insert_branch_probes, &self->prober};
    return constants_init(&self->prober.constants, &self->class_file);
}

static void report_missed_branches(Instrumenter *self, const MethodRewrite *rewrites) {
    for (uint32_t i = 0; self->prober.recorder && i < self->class_file.method_count; i++)
        if (rewrites[i].left_out >> (self->observer_count - 1))
            recorder_miss_branches(self->recorder, rewrites[i].probe.id);
}

static bool instrument_parsed(Instrumenter *self, Buffer *out) {
    ClassFile *class_file = &self->class_file;
    MethodRewrite *rewrites = calloc(class_file->method_count + 1U, sizeof *rewrites);
    bool ready =
        rewrites && !self->class_name.failed && classfile_label_lambdas(class_file) && choose_observers(self);
    bool any_probe = false;
    for (uint32_t i = 0; ready && i < class_file->method_count; i++) {
        ready = choose_probe(self, &class_file->methods[i], &rewrites[i].probe);
        rewrites[i].observers = self->observers;
        rewrites[i].observer_count = self->observer_count;
        any_probe |= rewrites[i].probe.kind != PROBE_NONE;
    }
    const char *problem = ready ? NULL : "the agent is out of memory (raise memory=)";
    if (ready && any_probe)
        problem = rewrite_class(class_file, rewrites, out);
    if (problem)
        report_class_gap(self, problem, ready);
    if (ready) {
        report_method_gaps(self, rewrites, problem != NULL);
        report_missed_branches(self, rewrites);
    }
    free(rewrites);
    return any_probe && !problem;
}

bool instrument_class(Recorder *recorder, Text class_name, Cursor bytes, MethodKind kind, bool again,
                      const Observer *watcher, Buffer *out) {
    Instrumenter self = {.recorder = recorder, .kind = kind, .again = again, .watcher = watcher};
    append_class_name(&self.class_name, class_name);
    Error error;
    bool changed = false;
    if (classfile_parse(&self.class_file, bytes.at, bytes.left, &error))
        changed = instrument_parsed(&self, out);
    else
        report_class_gap(&self, error.message, false);
    constants_release(&self.prober.constants);
    classfile_release(&self.class_file);
    buffer_release(&self.class_name);
    buffer_release(&self.names);
    buffer_release(&self.callees);
    return changed;
}
