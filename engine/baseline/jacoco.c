#include "baseline/jacoco.h"

#include "base/cursor.h"
#include "base/path.h"
#include "support/json.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* As in JaCoCo's ExecutionDataWriter, since its release 0.7.5. */
enum { BLOCK_HEADER = 0x01, BLOCK_SESSION = 0x10, BLOCK_CLASS = 0x11, MAGIC = 0xC0C0, VERSION = 0x1007 };

/* The part of the agent's option after its jar; false if there is no such option. */
static bool find_settings(const char *options, Text *settings) {
    for (const char *at = options; (at = strstr(at, "-javaagent:")); at++) {
        const char *end = strstr(at, " -");
        Text rest = {at, end ? (size_t)(end - at) : strlen(at)}, jar;
        if (text_split(&rest, '=', &jar) && text_contains(path_last_name(jar), "jacoco")) {
            *settings = rest;
            return true;
        }
    }
    return false;
}

JacocoAgent jacoco_agent_of(const char *jvm_options) {
    Text rest = {0}, value, key, file = text_of("jacoco.exec");
    JacocoAgent agent = {.is_attached = find_settings(jvm_options, &rest)};
    agent.appends = agent.is_attached;
    while (text_split(&rest, ',', &value) && text_split(&value, '=', &key)) {
        if (text_is(key, "destfile"))
            file = value;
        else if (text_is(key, "append") || text_is(key, "dumponexit"))
            agent.appends &= text_is(value, "true");
        else if (text_is(key, "output"))
            agent.appends &= text_is(value, "file");
    }
    char *given = copy_text(file);
    struct stat status;
    agent.file = agent.appends ? path_absolute(given) : NULL;
    agent.appends = agent.file && stat(agent.file, &status) == 0;
    agent.start = agent.appends ? status.st_size : 0;
    free(given);
    return agent;
}

static void decode_class(Cursor *in, json_t *classes) {
    char *id = format_string("%" PRIx64, cursor_u64(in)), *name = copy_text(cursor_text(in, cursor_u16(in)));
    size_t count = cursor_varint32(in);
    Cursor bits = cursor_take(in, (count + 7) / 8);
    if (!json_object_get(classes, name))
        json_object_set_new_nocheck(classes, name, json_object());
    json_t *data = json_object_get(classes, name), *earlier = json_object_get(data, id);
    if (!in->failed) {
        char *probes = NEW_ARRAY(char, count + 1);
        for (size_t i = 0; i < count; i++) {
            bool was_hit = i < json_string_length(earlier) && json_string_value(earlier)[i] == '1';
            probes[i] = was_hit || (bits.at[i / 8] >> i % 8 & 1) ? '1' : '0';
        }
        json_put(data, id, json_string(probes));
        free(probes);
    }
    free(name);
    free(id);
}

uint32_t jacoco_decode(Text bytes, json_t *classes) {
    Cursor in = cursor_over(bytes.chars, bytes.length);
    uint32_t sessions = 0;
    while (in.left > 0) {
        uint8_t block = cursor_u8(&in);
        if (block == BLOCK_CLASS) {
            decode_class(&in, classes);
        } else if (block == BLOCK_SESSION) {
            cursor_take(&in, cursor_u16(&in) + 2 * sizeof(int64_t));
            sessions++;
        } else if (block != BLOCK_HEADER || cursor_u16(&in) != MAGIC || cursor_u16(&in) != VERSION) {
            cursor_fail(&in);
        }
    }
    return in.failed ? 0 : sessions;
}

void jacoco_encode_header(Buffer *out) {
    buffer_u8(out, BLOCK_HEADER);
    buffer_u16(out, MAGIC);
    buffer_u16(out, VERSION);
}

void jacoco_encode_class(Buffer *out, const char *name, json_t *data) {
    const char *id;
    json_t *probes;
    json_object_foreach (data, id, probes) {
        size_t count = json_string_length(probes);
        buffer_u8(out, BLOCK_CLASS);
        buffer_u64(out, strtoull(id, NULL, 16));
        buffer_u16(out, (uint32_t)strlen(name));
        buffer_append_text(out, text_of(name));
        buffer_varint(out, count);
        for (size_t first = 0; first < count; first += 8) {
            uint32_t byte = 0;
            for (size_t i = first; i < first + 8 && i < count; i++)
                byte |= (uint32_t)(json_string_value(probes)[i] == '1') << i % 8;
            buffer_u8(out, byte);
        }
    }
}
