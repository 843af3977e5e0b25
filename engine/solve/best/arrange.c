#include "solve/best/arrange.h"

#include "solve/best/blocks.h"
#include "solve/best/setups.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Leads double the memory of a search. Past this, groups keep their greedy order and only their contents are
 * searched. */
enum { MOST_ENTRIES_WITH_LEADS = 16000000 };

/* A row's part in the blocks being built. */
typedef struct {
    uint32_t number; /* plus one; 0 outside a build */
    uint32_t block;  /* the last that held it */
} RowMark;

typedef struct {
    const Lineup *lineup;
    ArrangeMethod method;
    uint32_t kicks_per_block;
    Effort *effort;
    bool *covered; /* by the tests that have their places */
    bool *started;
    bool *started_on_trial;
    RowMark *marks;
    uint32_t *child_numbers; /* by node, plus one */
} Pass;

/* Some children of one group, each with its tests in their present order. */
typedef struct {
    uint32_t group;
    Incidence tests;
    uint32_t *nodes;
} Children;

static bool searches(const Pass *pass) {
    return pass->method == ARRANGE_WITHIN_GROUPS || pass->method == ARRANGE_BY_SEARCH;
}

static uint32_t child_holding(const Lineup *lineup, uint32_t group, uint32_t test) {
    uint32_t node = test;
    while (lineup->parents[node] != group)
        node = lineup->parents[node];
    return node;
}

/* In the order of their first tests. */
static Children children_of(Pass *pass, uint32_t group, const uint32_t *tests, uint32_t count) {
    Children children = {.group = group, .nodes = NEW_ARRAY(uint32_t, count)};
    uint32_t *labels = NEW_ARRAY(uint32_t, count), child_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = child_holding(pass->lineup, group, tests[i]);
        if (pass->child_numbers[node] == 0) {
            children.nodes[child_count++] = node;
            pass->child_numbers[node] = child_count;
        }
        labels[i] = pass->child_numbers[node] - 1;
    }
    children.tests = lists_by_label(labels, count, child_count);
    for (uint32_t i = 0; i < count; i++)
        children.tests.ids[i] = tests[children.tests.ids[i]];
    free(labels);
    return children;
}

/* The innermost class whose set-up is not part of a child's own time. */
static uint32_t class_outside(const Lineup *lineup, uint32_t group, uint32_t test) {
    if (lineup->flat)
        return shared_class(lineup->suite, lineup->tests[test]);
    return group == NONE ? NO_CLASS : group - lineup->count;
}

/* Appends a child's column; `rows` collects the rows in the order of their numbers. */
static void add_block(Pass *pass, const Children *children, uint32_t child, Blocks *blocks, Cover *rows) {
    const Lineup *lineup = pass->lineup;
    Matrix *matrix = &blocks->matrix;
    IdSet tests = incidence_list(&children->tests, child);
    uint32_t outside = class_outside(lineup, children->group, tests.ids[0]);
    size_t size = matrix->columns.starts[child];
    int64_t now = 0;
    for (uint32_t i = 0; i < tests.count; i++) {
        const SuiteTest *test = lineup_test(lineup, tests.ids[i]);
        now +=
            test->cost_ns + start_classes(lineup->suite, test->class_index, outside, pass->started_on_trial);
        FOR_EACH_ID (row, &lineup->table.rows, tests.ids[i]) {
            RowMark *mark = &pass->marks[*row];
            if (pass->covered[*row] || (mark->number && mark->block == child))
                continue;
            if (!mark->number)
                cover_append(rows, *row);
            *mark = (RowMark){mark->number ? mark->number : rows->count, child};
            if (blocks->column_leads)
                blocks->column_leads[size] = (float)now;
            matrix->columns.ids[size++] = mark->number - 1;
        }
    }
    for (size_t entry = matrix->columns.starts[child]; blocks->column_leads && entry < size; entry++)
        blocks->column_leads[entry] = (float)now - blocks->column_leads[entry];
    matrix->columns.starts[child + 1] = size;
    matrix->costs[child] = now;
    matrix->setup_of[child] = lineup->flat ? outside : NONE;
}

static float *leads_by_row(const Blocks *blocks) {
    const Matrix *matrix = &blocks->matrix;
    float *leads = NEW_ARRAY(float, matrix_entries(matrix));
    uint32_t *filled = NEW_ARRAY(uint32_t, matrix->rows.count);
    for (size_t entry = 0; entry < matrix_entries(matrix); entry++) {
        uint32_t row = matrix->columns.ids[entry];
        leads[matrix->rows.starts[row] + filled[row]++] = blocks->column_leads[entry];
    }
    free(filled);
    return leads;
}

static size_t entries_in(const Lineup *lineup, const Children *children) {
    size_t entries = 0;
    for (size_t i = 0; i < children->tests.starts[children->tests.count]; i++)
        entries += list_size(&lineup->table.rows, children->tests.ids[i]);
    return entries;
}

static bool needs_leads(const Pass *pass, const Children *children) {
    return searches(pass) && children->tests.starts[children->tests.count] > children->tests.count;
}

static Blocks blocks_of(Pass *pass, const Children *children) {
    const Lineup *lineup = pass->lineup;
    uint32_t count = children->tests.count;
    size_t test_count = children->tests.starts[count], room = entries_in(lineup, children);
    Blocks blocks = {
        .matrix = {.columns = {NEW_ARRAY(size_t, (size_t)count + 1), NEW_ARRAY(uint32_t, room), count},
                   .costs = NEW_ARRAY(int64_t, count),
                   .setup_of = NEW_ARRAY(uint32_t, count)}};
    if (needs_leads(pass, children))
        blocks.column_leads = NEW_ARRAY(float, room);
    Cover rows = {0};
    for (uint32_t child = 0; child < count; child++)
        add_block(pass, children, child, &blocks, &rows);
    for (size_t i = 0; i < test_count; i++)
        for (uint32_t at = lineup_test(lineup, children->tests.ids[i])->class_index; at != NO_CLASS;
             at = lineup->suite->classes[at].parent)
            pass->started_on_trial[at] = false;
    blocks.weights = NEW_ARRAY(int64_t, rows.count);
    for (uint32_t i = 0; i < rows.count; i++) {
        blocks.weights[i] = lineup->table.weights[rows.columns[i]];
        pass->marks[rows.columns[i]].number = 0;
    }
    blocks.matrix.rows = incidence_transpose(&blocks.matrix.columns, rows.count);
    if (blocks.column_leads)
        blocks.row_leads = leads_by_row(&blocks);
    if (lineup->flat)
        attach_setups(&blocks.matrix, lineup->suite, pass->started);
    pass->effort->work += 1000 + 2 * room + 4 * matrix_entries(&blocks.matrix);
    cover_release(&rows);
    return blocks;
}

/* The children's numbers in their new order. */
static uint32_t *order_children(Pass *pass, const Children *children) {
    uint32_t count = children->tests.count;
    uint32_t *order = NEW_ARRAY(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    bool stays_inside = pass->method == ARRANGE_EACH_ALONE || pass->method == ARRANGE_WITHIN_GROUPS;
    if (count < 2 || pass->method == ARRANGE_GROUPS_ONLY || (stays_inside && children->group == NONE) ||
        (pass->method != ARRANGE_GREEDILY && effort_spent(pass->effort)))
        return order;
    if (needs_leads(pass, children) && entries_in(pass->lineup, children) > MOST_ENTRIES_WITH_LEADS)
        return order;
    Blocks blocks = blocks_of(pass, children);
    if (searches(pass))
        blocks_improve_order(&blocks, order, (uint64_t)pass->kicks_per_block * count, pass->effort);
    else
        blocks_order_greedily(&blocks, order, pass->effort);
    blocks_release(&blocks);
    return order;
}

static void set_covered(Pass *pass, const uint32_t *tests, uint32_t count, bool covered) {
    const Lineup *lineup = pass->lineup;
    for (uint32_t i = 0; i < count; i++) {
        FOR_EACH_ID (row, &lineup->table.rows, tests[i])
            pass->covered[*row] = covered;
        start_classes(lineup->suite, lineup_test(lineup, tests[i])->class_index, NO_CLASS, pass->started);
        pass->effort->work += 20 + list_size(&lineup->table.rows, tests[i]);
    }
}

static void arrange_group(Pass *pass, uint32_t group, uint32_t *tests, uint32_t count);

static void arrange_children(Pass *pass, uint32_t group, uint32_t *tests, uint32_t count) {
    Children children = children_of(pass, group, tests, count);
    uint32_t *order = order_children(pass, &children);
    for (uint32_t i = 0; i < children.tests.count; i++) {
        IdSet own = incidence_list(&children.tests, order[i]);
        uint32_t node = children.nodes[order[i]];
        memcpy(tests, own.ids, own.count * sizeof *tests);
        if (node < pass->lineup->count || lineup_is_fixed(pass->lineup, node))
            set_covered(pass, tests, own.count, true);
        else
            arrange_group(pass, node, tests, own.count);
        if (pass->method == ARRANGE_EACH_ALONE && group == NONE)
            set_covered(pass, tests, own.count, false);
        tests += own.count;
    }
    free(order);
    free(children.nodes);
    incidence_release(&children.tests);
}

static void arrange_group(Pass *pass, uint32_t group, uint32_t *tests, uint32_t count) {
    uint32_t *others = NEW_ARRAY(uint32_t, count), urgent_count = 0, other_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (pass->lineup->urgent[child_holding(pass->lineup, group, tests[i])])
            tests[urgent_count++] = tests[i];
        else
            others[other_count++] = tests[i];
    }
    memcpy(tests + urgent_count, others, other_count * sizeof *tests);
    free(others);
    arrange_children(pass, group, tests, urgent_count);
    arrange_children(pass, group, tests + urgent_count, other_count);
}

void arrange(const Lineup *lineup, uint32_t *order, ArrangeMethod method, uint32_t kicks_per_block,
             Effort *effort) {
    uint32_t class_count = lineup->suite->class_count;
    Pass pass = {.lineup = lineup,
                 .method = method,
                 .kicks_per_block = kicks_per_block,
                 .effort = effort,
                 .covered = NEW_ARRAY(bool, lineup->table.column_count),
                 .started = NEW_ARRAY(bool, class_count),
                 .started_on_trial = NEW_ARRAY(bool, class_count),
                 .marks = NEW_ARRAY(RowMark, lineup->table.column_count),
                 .child_numbers = NEW_ARRAY(uint32_t, (size_t)lineup->count + class_count)};
    arrange_group(&pass, NONE, order, lineup->count);
    free(pass.covered);
    free(pass.started);
    free(pass.started_on_trial);
    free(pass.marks);
    free(pass.child_numbers);
}
