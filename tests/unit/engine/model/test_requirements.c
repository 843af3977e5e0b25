#include "model/requirements.h"
#include "model/tree_order.h"
#include "support/memory.h"
#include "support/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(frames, are_written_with_java_parameter_types) {
    const char *const cases[][2] = {
        {"()V", "a.B$C.m()"},
        {"(Ljava/lang/String;I)J", "a.B$C.m(java.lang.String,int)"},
        {"([[Z[La/B$C;BCDFJS)V", "a.B$C.m(boolean[][],a.B$C[],byte,char,double,float,long,short)"},
        {"([", "a.B$C.m(?[])"},
        {"", "a.B$C`m"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *frame = frame_name(text_of("a.B$C"), text_of("m"), text_of(cases[i][0]));
        cr_assert_str_eq(frame, cases[i][1]);
        free(frame);
    }
}

static void grow_at_random(CallTree *tree, Random *random) {
    for (int i = 0; i < 40; i++) {
        char name[] = {(char)('a' + random_below(random, 5)), '\0'};
        MethodRecord method = {
            .class_name = text_of("C"), .name = text_of(name), .descriptor = text_of("()V")};
        uint32_t parent =
            tree->contexts.count - 1 - random_below(random, 1 + random_below(random, tree->contexts.count));
        path_table_child(&tree->contexts, parent, call_tree_add_method(tree, &method));
    }
}

static IdSet random_subtree(const CallTree *tree, Random *random) {
    IdList nodes = {0};
    for (int i = 0; i < 6; i++)
        for (uint32_t at = random_below(random, tree->contexts.count); at != ROOT_NODE;
             at = tree->contexts.nodes[at].parent)
            id_list_push(&nodes, at);
    IdSet set = id_list_take_set(&nodes);
    id_list_release(&nodes);
    return set;
}

/* The definition, on strings. */
static void add_plain_requirements(const CallTree *tree, IdSet nodes, Criterion criterion, NameTable *names) {
    uint32_t kept = criterion.kind == CRITERION_METHOD ? 1
                    : criterion.kind == CRITERION_EDGE ? 2
                                                       : criterion.depth;
    for (uint32_t i = 0; i < nodes.count; i++) {
        bool leaf = true;
        for (uint32_t j = 0; j < nodes.count; j++)
            leaf &= tree->contexts.nodes[nodes.ids[j]].parent != nodes.ids[i];
        char *path = call_tree_path_name(tree, &tree->contexts, nodes.ids[i]);
        size_t length = strlen(path), most = kept * strlen("C.a();") - 1;
        if (leaf || criterion.kind != CRITERION_PATH)
            name_table_add(names, text_of(kept && length > most ? path + length - most : path));
        free(path);
    }
}

static void assert_as_defined(Requirements *requirements, IdSet nodes) {
    NameTable expected = {0};
    add_plain_requirements(requirements->tree, nodes, requirements->criterion, &expected);
    IdSet keys = requirements_of(requirements, &(Execution){.used[USE_NODES] = nodes});
    cr_assert_eq(keys.count, expected.count);
    for (uint32_t i = 0; i < keys.count; i++) {
        char *name = requirement_name(requirements, keys.ids[i]);
        cr_assert_neq(name_table_find(&expected, text_of(name)), NAME_NOT_FOUND, "%s", name);
        free(name);
    }
    id_set_release(&keys);
    name_table_release(&expected);
}

Test(requirements, every_criterion_matches_its_definition_while_the_tree_grows) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        CriterionKind kind = (CriterionKind)(seed % CRITERION_BRANCH);
        CallTree tree;
        call_tree_init(&tree);
        Requirements requirements;
        requirements_init(
            &requirements, &tree,
            (Criterion){.kind = kind, .depth = kind < CRITERION_EDGE ? random_below(&random, 5) : 0});
        for (int night = 0; night < 3; night++) {
            grow_at_random(&tree, &random);
            IdSet nodes = random_subtree(&tree, &random);
            assert_as_defined(&requirements, nodes);
            id_set_release(&nodes);
        }
        requirements_release(&requirements);
        call_tree_release(&tree);
    }
}

Test(tree_order, is_the_order_of_the_paths_names) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        CallTree tree;
        call_tree_init(&tree);
        grow_at_random(&tree, &(Random){seed});
        TreeOrder order = tree_order_of(&tree, &tree.contexts);
        for (uint32_t rank = 1; rank < tree.contexts.count; rank++) {
            char *before = call_tree_path_name(&tree, &tree.contexts, order.node_at[rank - 1]);
            char *name = call_tree_path_name(&tree, &tree.contexts, order.node_at[rank]);
            cr_assert(strcmp(before, name) < 0 && order.rank[order.node_at[rank]] == rank);
            cr_assert_eq(order.depth[order.node_at[rank]] * strlen("C.a();") - 1, strlen(name));
            free(before);
            free(name);
        }
        tree_order_release(&order);
        call_tree_release(&tree);
    }
}
