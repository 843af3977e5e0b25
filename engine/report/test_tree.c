#include "report/test_tree.h"

#include "model/shortfalls.h"
#include "model/tree_order.h"
#include "support/human.h"
#include "support/terminal.h"

#include <stdlib.h>

static void print_nodes(FILE *out, const CallTree *tree, const TreeOrder *order, const Scope *scope) {
    IdSet nodes = scope_all_nodes(scope), stable = scope_stable_nodes(scope);
    tree_order_sort(order, nodes.ids, nodes.count);
    for (uint32_t i = 0; i < nodes.count; i++) {
        uint32_t node = nodes.ids[i];
        fprintf(out, "%*s%s%s\n", 2 * (int)order->depth[node], "",
                printable(tree->methods[tree->contexts.nodes[node].method].frame).text,
                id_set_has(stable, node) ? "" : "  (not in every run)");
    }
    id_set_release(&nodes);
    id_set_release(&stable);
}

static void print_back_edges(FILE *out, const CallTree *tree, const Scope *scope) {
    IdSet edges = {0};
    for (uint32_t i = 0; i < scope->execution_count; i++)
        id_set_add_all(&edges, scope->executions[i].used[USE_BACK_EDGES]);
    if (edges.count > 0)
        fputs("\nRecursive calls\n", out);
    for (uint32_t i = 0; i < edges.count; i++) {
        Node callee = tree->back_edges.nodes[edges.ids[i]];
        fprintf(out, "  %s -> %s\n",
                printable(tree->methods[tree->back_edges.nodes[callee.parent].method].frame).text,
                printable(tree->methods[callee.method].frame).text);
    }
    id_set_release(&edges);
}

static bool reached_code(const Scope *scope) {
    for (uint32_t i = 0; i < scope->execution_count; i++)
        if (scope->executions[i].used[USE_NODES].count > 0)
            return true;
    return false;
}

static void print_trees(FILE *out, const Input *input, uint32_t test) {
    const Recording *recording = &input->recording;
    const Scope *scope = &recording->tests.scopes[test];
    TreeOrder order = tree_order_of(recording->tree, &recording->tree->contexts);
    if (reached_code(scope))
        fputs("\nCalls\n", out);
    print_nodes(out, recording->tree, &order, scope);
    print_back_edges(out, recording->tree, scope);
    for (uint32_t at = input->suite.tests[test].class_index; at != NO_CLASS;
         at = input->suite.classes[at].parent) {
        const Scope *class = scope_named(&recording->classes, input->suite.classes[at].name);
        if (!class || !reached_code(class))
            continue;
        fprintf(out, "\nSet-up of %s, %s\n", printable(class->name).text,
                human_duration(class->cost_ns).text);
        print_nodes(out, recording->tree, &order, class);
    }
    tree_order_release(&order);
}

static void print_branches(FILE *out, Input *input, const Scope *scope) {
    Requirements *requirements = &input->requirements;
    IdSet ever = requirements_ever(requirements, scope), stable = requirements_stable(requirements, scope);
    IdList keys = requirements_in_order(requirements);
    uint32_t last_method = NO_METHOD;
    for (size_t i = 0; i < keys.count; i++) {
        Requirement branch = requirement_at(requirements, keys.ids[i]);
        if (branch.kind != CRITERION_BRANCH || !id_set_has(ever, keys.ids[i]))
            continue;
        if (branch.method != last_method)
            fprintf(out, "%s  %s\n", last_method == NO_METHOD ? "\nBranches\n" : "",
                    printable(requirements->tree->methods[branch.method].frame).text);
        last_method = branch.method;
        char *label = branch_key_label(requirements->tree, branch.id);
        fprintf(out, "    %s%s\n", label, id_set_has(stable, keys.ids[i]) ? "" : "  (not in every run)");
        free(label);
    }
    id_list_release(&keys);
    id_set_release(&ever);
    id_set_release(&stable);
}

static void print_needs(FILE *out, const Suite *suite, IdSet needs) {
    int64_t other_ns = 0;
    for (uint32_t i = 0; i < needs.count; i++) {
        const SharedCost *shared = &suite->shared[needs.ids[i]];
        if (shared->is_context)
            fprintf(out, "Needs      %s, %s\n", printable(shared->name).text,
                    human_duration(shared->cost_ns).text);
        else
            other_ns += shared->cost_ns;
    }
    if (other_ns > 0)
        fprintf(out, "Needs      classes that take %s to load and initialize\n",
                human_duration(other_ns).text);
}

static void print_history(FILE *out, const Scope *scope) {
    fprintf(out, "Outcome    %s%s\n", scope_outcome_name(scope), scope->flaky ? ", flaky" : "");
    if (scope->execution_count > 1)
        fputs("Runs       ", out);
    for (uint32_t i = 0; scope->execution_count > 1 && i < scope->execution_count; i++) {
        const Execution *run = &scope->executions[i];
        fprintf(out, "%s%s%s%s", human_duration(run->cost_ns).text, run->time_only ? " (time only)" : "",
                run->outcome == OUTCOME_FAILED ? " (failed)" : "",
                i + 1 < scope->execution_count ? ", " : "\n");
    }
    if (scope_incompleteness(scope))
        fprintf(out, "Missing    %s\n", scope_incompleteness(scope));
}

void test_tree_print(FILE *out, Input *input, uint32_t test) {
    const SuiteTest *row = &input->suite.tests[test];
    fprintf(out, "Test       %s\nTime       %s\n", printable(row->name).text,
            human_duration(row->cost_ns).text);
    if (!input->is_matrix)
        print_history(out, &input->recording.tests.scopes[test]);
    print_needs(out, &input->suite, row->needs);
    if (row->keep != KEEP_NOT_FORCED)
        fprintf(out, "Kept       always: it %s\n", keep_reason_phrase(row->keep));
    if (suite_ordered_class(&input->suite, test) != NO_CLASS)
        fputs("Ordered    its class is kept or dropped whole\n", out);
    if (!input->is_matrix) {
        if (input->requirements.call_count > 0)
            print_trees(out, input, test);
        if (criterion_has(input->requirements.criterion, CRITERION_BRANCH))
            print_branches(out, input, &input->recording.tests.scopes[test]);
        return;
    }
    fprintf(out, "Covers     %s\n", human_plural(row->covers.count, "requirement").text);
    for (uint32_t i = 0; i < row->covers.count; i++)
        fprintf(out, "  %s\n", printable(name_table_name(&input->words, row->covers.ids[i])).text);
}
