#include "format/writer.h"
#include "import/load_recording.h"
#include "model/metrics.h"
#include "model/verify.h"
#include "report/export.h"
#include "report/summary.h"
#include "report/test_tree.h"
#include "support/memory.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A fuzzer cannot guess checksums. So input that is no recording as it stands is read as record bodies, each
 * after a length byte, and framed here. A length of 0 ends the file. */
static Buffer next_file(Cursor *input) {
    Buffer file = {0};
    if (text_starts_with((Text){(const char *)input->at, input->left}, RECORDING_MAGIC)) {
        buffer_append_text(&file, cursor_text(input, input->left));
        return file;
    }
    write_file_header(&file);
    for (Cursor body; (body = cursor_take(input, cursor_u8(input))).left > 0;) {
        size_t start = write_record_open(&file, cursor_u8(&body));
        buffer_append(&file, body.at, body.left);
        write_record_seal(&file, start);
    }
    return file;
}

static void use(Input *input, FILE *sink) {
    for (int kind = 0; kind < CRITERION_KIND_COUNT; kind++) {
        input_apply_criterion(
            input, (Criterion){.kind = (CriterionKind)kind, .depth = kind == CRITERION_CONTEXT ? 3 : 0});
        uint32_t *order = order_original(&input->suite);
        order_regroup(&input->suite, order, input->suite.test_count);
        Error error;
        if (!verify_cover(&input->suite, order, input->suite.test_count, &error))
            abort();
        free(order);
        export_csv(sink, input);
        export_jsonl(sink, input);
        export_folded(sink, input);
    }
    summary_print(sink, input, true);
    json_print(sink, summary_json(input));
    test_tree_print(sink, input, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { FILES = 2 };
    Cursor rest = cursor_over(data, size);
    int descriptors[FILES];
    char *paths[FILES];
    for (int i = 0; i < FILES; i++) {
        Buffer file = next_file(&rest);
        descriptors[i] = memfd_create("recording", 0);
        if (write(descriptors[i], file.bytes, file.length) != (ssize_t)file.length)
            abort();
        paths[i] = format_string("/proc/self/fd/%d", descriptors[i]);
        buffer_release(&file);
    }
    Input input = {.label = copy_string("fuzz")};
    Error error;
    FILE *sink = fopen("/dev/null", "we");
    if (!sink)
        abort();
    if (recording_load(&input.recording, (const char *const *)paths, FILES, (LoadOptions){0}, &error))
        use(&input, sink);
    fclose(sink);
    input_release(&input);
    for (int i = 0; i < FILES; i++) {
        close(descriptors[i]);
        free(paths[i]);
    }
    return 0;
}
