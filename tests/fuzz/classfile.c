/* Whatever the rewriter takes in, it must not crash, and what it gives out must parse. Every method must
 * match its own blocks. */

#include "classfile/names.h"
#include "fingerprint/class_prints.h"
#include "flow/matching.h"
#include "record/branches.h"
#include "record/instrument.h"
#include "rewrite/class_rewriter.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_parses(const Buffer *bytes) {
    ClassFile class_file;
    Error error;
    if (!classfile_parse(&class_file, bytes->bytes, bytes->length, &error))
        abort();
    classfile_release(&class_file);
}

static void put_hooks_everywhere(const ClassFile *class_file, Buffer *out) {
    MethodRewrite *rewrites = calloc(class_file->method_count + 1U, sizeof *rewrites);
    for (uint32_t i = 0; rewrites && i < class_file->method_count; i++)
        rewrites[i].probe = (Probe){PROBE_HOOK, i << 14, true, true};
    if (rewrites && !rewrite_class(class_file, rewrites, out))
        check_parses(out);
    free(rewrites);
}

static void check_matches(const CodeBlocks *blocks, const ClassFile *class_file, const Member *method) {
    Buffer encoded = {0};
    code_blocks_encode(&encoded, blocks);
    CodeBlocks decoded;
    bool *changed = calloc(blocks->branch_count, sizeof *changed);
    if (!code_blocks_decode(cursor_over(encoded.bytes, encoded.length), &decoded) || !changed ||
        !blocks_find_changed(&decoded, class_file, method, changed, NULL) ||
        memchr(changed, true, blocks->branch_count))
        abort();
    free(changed);
    code_blocks_release(&decoded);
    buffer_release(&encoded);
}

static void match_each_method_with_itself(const ClassFile *class_file) {
    for (uint32_t i = 0; i < class_file->method_count; i++) {
        Constants constants;
        Flow flow = {0};
        if (constants_init(&constants, class_file) &&
            !flow_analyse(&flow, &constants, &class_file->methods[i]))
            check_matches(&flow.blocks, class_file, &class_file->methods[i]);
        flow_release(&flow);
        constants_release(&constants);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Buffer out = {0};
    Recorder *recorder = recorder_new(16 << 20);
    if (recorder) {
        recorder_follow_branches(recorder);
        if (instrument_class(recorder, text_of("app/Sample"), cursor_over(bytes, size), METHOD_PRODUCTION,
                             true, NULL, &out))
            check_parses(&out);
        recorder_free(recorder);
    }
    ClassFile class_file;
    Error error;
    if (classfile_parse(&class_file, bytes, size, &error)) {
        put_hooks_everywhere(&class_file, &out);
        match_each_method_with_itself(&class_file);
        if (classfile_label_lambdas(&class_file))
            write_class_prints(&out, &class_file);
    }
    classfile_release(&class_file);
    buffer_release(&out);
    return 0;
}
