#include "baseline/coverage.h"

#include "base/hash.h"
#include "baseline/jacoco.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/output_file.h"

#include <stdlib.h>

#define STORE_FILE "%s/coverage.json"
#define ENTRY_SHAPE "[I, o, o]" /* a hash of the class's bytes, its reach, and JaCoCo's data */

typedef struct {
    IdList all, own; /* hashes of methods and branches: by any test, and in one recording */
    json_int_t bytes;
} Reach;

/* By JaCoCo's names of the classes. */
typedef struct {
    NameTable names;
    Reach *classes;
    size_t capacity;
} Reaches;

/* Gives the index of the method's class, or NAME_NOT_FOUND unless that is production code on disk. */
static uint32_t class_of(Reaches *reaches, const Analysis *analysis, uint32_t index) {
    const GraphMethod *method = &analysis->graph.methods[index];
    const GraphClass *owner = &analysis->graph.classes[method->owner];
    if (!method->file || owner->is_test_code)
        return NAME_NOT_FOUND;
    uint32_t count = reaches->names.count, found = name_table_add(&reaches->names, method->file->name);
    if (found == count) {
        RESERVE(reaches->classes, reaches->capacity, (size_t)count + 1);
        reaches->classes[found] =
            (Reach){.bytes = (json_int_t)(hash_bytes(method->file->bytes, method->file->size, 0) >> 1)};
    }
    return found;
}

static void add_item(Reaches *reaches, const Analysis *analysis, uint32_t index, uint64_t part, bool is_own) {
    uint32_t found = class_of(reaches, analysis, index);
    if (found == NAME_NOT_FOUND)
        return;
    const GraphMethod *method = &analysis->graph.methods[index];
    uint32_t item = (uint32_t)hash_text(method->name, hash_text(method->descriptor, part));
    id_list_push(&reaches->classes[found].all, item);
    if (is_own)
        id_list_push(&reaches->classes[found].own, item);
}

/* Any test may set off an initializer, or what runs outside them all. */
static bool still_runs(const Analysis *analysis, uint32_t actor) {
    return analysis->actors.all[actor].kind >= ACTOR_INITIALIZER ||
           analysis_test_for(analysis, actor) != NO_ACTOR;
}

static void add_analysis(Reaches *reaches, const Analysis *analysis, bool is_own) {
    IdSet methods = {0}, branches = {0};
    for (uint32_t i = 0; i < analysis->actors.count; i++) {
        if (still_runs(analysis, i)) {
            id_set_add_all(&methods, analysis->actors.all[i].methods);
            id_set_add_all(&branches, analysis->actors.all[i].used[USE_BRANCHES]);
        }
    }
    for (uint32_t i = 0; i < methods.count; i++)
        add_item(reaches, analysis, methods.ids[i], 0, is_own);
    for (uint32_t i = 0; i < branches.count; i++) {
        const KnownBranch *branch = &analysis->evidence.recording->tree->branches.all[branches.ids[i]];
        add_item(reaches, analysis, analysis->actors.method_of[branch->method], 1 + (uint64_t)branch->number,
                 is_own);
    }
    id_set_release(&methods);
    id_set_release(&branches);
}

static Reaches reaches_of(const Analyses *analyses, const Recording *own) {
    Reaches reaches = {0};
    for (const Analysis *at = analyses->all; at < analyses->all + analyses->count; at++)
        add_analysis(&reaches, at, at->evidence.recording == own);
    return reaches;
}

static void reaches_release(Reaches *reaches) {
    for (uint32_t i = 0; i < reaches->names.count; i++) {
        id_list_release(&reaches->classes[i].all);
        id_list_release(&reaches->classes[i].own);
    }
    free(reaches->classes);
    name_table_release(&reaches->names);
}

/* A damaged store is an empty one. */
static json_t *store_read(const char *slot) {
    char *path = format_string(STORE_FILE, slot);
    json_t *store = json_load_file(path, 0, NULL);
    free(path);
    return store;
}

/* Takes over the store. An older one that stays after a failure is checked as any is. */
static void store_write(const char *slot, json_t *store) {
    char *path = format_string(STORE_FILE, slot), *text = json_dumps(store, JSON_COMPACT);
    Error ignored;
    output_write(path, text_of(text ? text : ""), &ignored);
    free(text);
    free(path);
    json_decref(store);
}

/* Empty unless the entry is for these bytes. */
static IdSet stored_reach(const json_t *entry, const Reach *now) {
    const json_t *items = json_array_get(entry, 1);
    IdList list = {0};
    for (size_t i = 0;
         json_integer_value(json_array_get(entry, 0)) == now->bytes && i < json_array_size(items); i++)
        id_list_push(&list, (uint32_t)json_integer_value(json_array_get(items, i)));
    IdSet set = id_list_take_set(&list);
    id_list_release(&list);
    return set;
}

static void demand_tests(Analysis *analysis, Reaches *reaches, const json_t *carried) {
    uint32_t *causes = NEW_ARRAY(uint32_t, analysis->graph.method_names.count), none = UINT32_MAX;
    analysis->impact.rule = "coverage";
    for (uint32_t i = 0; i < analysis->actors.count; i++) {
        IdSet methods = analysis->actors.all[i].methods;
        uint32_t test = analysis_test_for(analysis, i);
        for (uint32_t j = 0; test != NO_ACTOR && j < methods.count; j++) {
            uint32_t *cause = &causes[methods.ids[j]];
            if (*cause == NO_CAUSE) {
                uint32_t found = class_of(reaches, analysis, methods.ids[j]);
                const char *name = found == NAME_NOT_FOUND ? NULL : name_table_name(&reaches->names, found);
                *cause = !name || json_object_get(carried, name)
                             ? none
                             : impact_add_cause(&analysis->impact,
                                                format_string("JaCoCo needs new data for %s", name));
            }
            if (*cause != none && analysis->impact.findings[test].demand == NO_CAUSE)
                analysis->impact.findings[test].demand = *cause;
        }
    }
    free(causes);
}

static bool append_to(const char *file, json_t *carried) {
    Buffer bytes = {0};
    const char *name;
    json_t *entry;
    jacoco_encode_header(&bytes);
    json_object_foreach (carried, name, entry)
        jacoco_encode_class(&bytes, name, json_array_get(entry, 2));
    FILE *out = bytes.failed ? NULL : fopen(file, "ae");
    bool appended = out && fwrite(bytes.bytes, bytes.length, 1, out) == 1;
    appended = out && fclose(out) == 0 && appended;
    buffer_release(&bytes);
    return appended;
}

void coverage_carry(const char *slot, Analyses *analyses, const char *file) {
    json_t *store = file ? store_read(slot) : NULL, *carried = json_object();
    Reaches reaches = file ? reaches_of(analyses, NULL) : (Reaches){0};
    for (uint32_t i = 0; i < reaches.names.count; i++) {
        json_t *entry = json_object_get(store, name_table_name(&reaches.names, i));
        IdSet then = stored_reach(entry, &reaches.classes[i]),
              now = id_list_take_set(&reaches.classes[i].all);
        if (id_set_equal(then, now))
            json_object_set(carried, name_table_name(&reaches.names, i), entry);
        id_set_release(&then);
        id_set_release(&now);
    }
    if (file && !append_to(file, carried))
        json_object_clear(carried);
    for (size_t i = 0; file && i < analyses->count; i++)
        demand_tests(&analyses->all[i], &reaches, carried);
    store_write(slot, carried);
    json_decref(store);
    reaches_release(&reaches);
}

static json_t *entry_of(const Reach *reach, IdSet items, json_t *data) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < items.count; i++)
        json_push(array, json_integer(items.ids[i]));
    return json_pack(ENTRY_SHAPE, reach->bytes, array, data ? json_incref(data) : json_object());
}

bool coverage_update(const char *slot, const Analyses *analyses, const Recording *own, Text data) {
    json_t *carried = store_read(slot), *store = json_object(), *classes = json_object();
    bool is_whole = jacoco_decode(data, classes) >= own->jvm_count, has_lost = false;
    Reaches reaches = reaches_of(analyses, own);
    size_t still_reached = 0;
    for (uint32_t i = 0; i < reaches.names.count; i++) {
        const char *name = name_table_name(&reaches.names, i);
        Reach *reach = &reaches.classes[i];
        IdSet probed = stored_reach(json_object_get(carried, name), reach),
              fresh = id_list_take_set(&reach->own), all = id_list_take_set(&reach->all);
        still_reached += json_object_get(carried, name) != NULL;
        has_lost |= !id_set_includes(all, probed);
        id_set_add_all(&probed, fresh);
        if (is_whole && id_set_equal(probed, all))
            json_object_set_new(store, name, entry_of(reach, all, json_object_get(classes, name)));
        id_set_release(&probed);
        id_set_release(&fresh);
        id_set_release(&all);
    }
    has_lost |= still_reached < json_object_size(carried);
    store_write(slot, store);
    json_decref(classes);
    json_decref(carried);
    reaches_release(&reaches);
    return has_lost;
}
