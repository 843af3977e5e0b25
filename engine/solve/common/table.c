#include "solve/common/table.h"

#include "solve/common/merge.h"
#include "support/memory.h"

#include <stdlib.h>

/* Gathers the sets that running a unit covers: its tests' own, and those of the classes around them. */
typedef struct {
    const Suite *suite;
    const Units *units;
    uint32_t *class_stamps;
    uint32_t stamp;
    IdSet *sets;
    uint32_t set_count;
} Gatherer;

static void gather(Gatherer *gatherer, uint32_t unit) {
    const Suite *suite = gatherer->suite;
    IdSet tests = incidence_list(&gatherer->units->tests, unit);
    gatherer->set_count = 0;
    for (uint32_t i = 0; i < tests.count; i++) {
        const SuiteTest *test = &suite->tests[tests.ids[i]];
        gatherer->sets[gatherer->set_count++] = test->covers;
        uint32_t c = test->class_index;
        for (; c != NO_CLASS && gatherer->class_stamps[c] != gatherer->stamp; c = suite->classes[c].parent) {
            gatherer->class_stamps[c] = gatherer->stamp;
            if (suite->classes[c].covers.count > 0)
                gatherer->sets[gatherer->set_count++] = suite->classes[c].covers;
        }
    }
}

/* All units share one stamp here, so a class's paths are read once, not once for each of its tests. */
static Merged merge_requirements(Gatherer *gatherer, bool settle_kept) {
    uint32_t count = gatherer->suite->requirement_count;
    uint32_t *weights = NEW_ARRAY(uint32_t, count);
    for (uint32_t id = 0; id < count; id++)
        weights[id] = gatherer->suite->weights ? gatherer->suite->weights[id] : 1;
    gatherer->stamp++;
    for (uint32_t unit = 0; settle_kept && unit < gatherer->units->count; unit++) {
        if (!gatherer->units->kept[unit])
            continue;
        gather(gatherer, unit);
        for (uint32_t s = 0; s < gatherer->set_count; s++) {
            for (uint32_t i = 0; i < gatherer->sets[s].count; i++)
                weights[gatherer->sets[s].ids[i]] = 0;
        }
    }

    Merger merger = merger_begin(count);
    for (uint32_t unit = 0; unit < gatherer->units->count; unit++) {
        gather(gatherer, unit);
        for (uint32_t s = 0; s < gatherer->set_count; s++)
            merger_add_set(&merger, gatherer->sets[s]);
    }
    Merged merged = merger_finish(&merger, weights);
    free(weights);
    return merged;
}

static void append_row(Incidence *rows, size_t *capacity, const Gatherer *gatherer, const Merged *merged) {
    size_t start = rows->starts[rows->count], end = start;
    for (uint32_t s = 0; s < gatherer->set_count; s++) {
        RESERVE(rows->ids, *capacity, end + gatherer->sets[s].count);
        end += merged_renumber(merged, gatherer->sets[s], rows->ids + end);
    }
    if (gatherer->set_count > 1)
        end = start + ids_sort_unique(rows->ids + start, end - start);
    rows->starts[++rows->count] = end;
}

Table table_of(const Suite *suite, const Units *units, bool settle_kept) {
    Gatherer gatherer = {.suite = suite,
                         .units = units,
                         .class_stamps = NEW_ARRAY(uint32_t, suite->class_count),
                         .sets = NEW_ARRAY(IdSet, (size_t)suite->test_count + suite->class_count)};
    Merged merged = merge_requirements(&gatherer, settle_kept);
    Table table = {.rows = {NEW_ARRAY(size_t, (size_t)units->count + 1), NEW_ARRAY(uint32_t, 1), 0},
                   .units = NEW_ARRAY(uint32_t, units->count),
                   .costs = NEW_ARRAY(int64_t, units->count),
                   .weights = merged.weights,
                   .column_count = merged.count};
    size_t capacity = 1;
    for (uint32_t unit = 0; unit < units->count; unit++) {
        if (settle_kept && units->kept[unit])
            continue;
        table.units[table.rows.count] = unit;
        table.costs[table.rows.count] = units->costs[unit];
        gatherer.stamp++;
        gather(&gatherer, unit);
        append_row(&table.rows, &capacity, &gatherer, &merged);
    }
    free(merged.new_ids);
    free(gatherer.class_stamps);
    free(gatherer.sets);
    return table;
}

void table_remove_rows(Table *table, const uint32_t *rows, uint32_t count) {
    bool *removed = NEW_ARRAY(bool, table->rows.count);
    for (uint32_t i = 0; i < count; i++)
        removed[rows[i]] = true;
    Merger merger = merger_begin(table->column_count);
    for (uint32_t row = 0; row < table->rows.count; row++) {
        if (!removed[row])
            merger_add_set(&merger, incidence_list(&table->rows, row));
    }
    Merged merged = merger_finish(&merger, table->weights);

    uint32_t left = 0;
    size_t end = 0;
    for (uint32_t row = 0; row < table->rows.count; row++) {
        if (removed[row])
            continue;
        IdSet columns = incidence_list(&table->rows, row);
        table->rows.starts[left] = end;
        end += merged_renumber(&merged, columns, table->rows.ids + end);
        table->units[left] = table->units[row];
        table->costs[left++] = table->costs[row];
    }
    table->rows.starts[left] = end;
    table->rows.count = left;
    free(table->weights);
    table->weights = merged.weights;
    table->column_count = merged.count;
    free(merged.new_ids);
    free(removed);
}

void table_release(Table *table) {
    incidence_release(&table->rows);
    free(table->units);
    free(table->costs);
    free(table->weights);
    *table = (Table){0};
}

uint32_t table_gain(const Table *table, uint32_t row, const bool *covered) {
    IdSet columns = incidence_list(&table->rows, row);
    uint32_t gain = 0;
    for (uint32_t i = 0; i < columns.count; i++) {
        if (!covered || !covered[columns.ids[i]])
            gain += table->weights[columns.ids[i]];
    }
    return gain;
}
