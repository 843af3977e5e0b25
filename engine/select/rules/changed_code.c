/* Whatever ran changed code is affected: a method that is gone or declared differently, or the edited part of
 * one. Assumes that code which takes none of the branches to an edit does what it did. */

#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

static EditedBranches find_edits(const Impact *impact, const Change *change, uint32_t index) {
    const GraphMethod *method = &impact->graph->methods[index];
    const CallTree *tree = impact->recording->tree;
    uint32_t recorded = call_tree_find_method(tree, change->class_name, method->name, method->descriptor);
    Code code;
    /* Of a class that lies in several parts, the graph has one version. */
    const IdList *parts = &impact->graph->classes[method->owner].parts;
    bool is_its_file = parts->count > 0 && parts->ids[parts->count - 1] == change->part;
    if (change->kind != CHANGE_CONTENTS || recorded == NO_METHOD || !is_its_file || !method->member ||
        !method_code(method->file, method->member, &code))
        return (EditedBranches){.whole_method = true};
    Edit *edit = &impact->effects->edits[index];
    bool *unmatched = NEW_ARRAY(bool, code.length);
    EditedBranches edited =
        branches_find_edited(&tree->branches, recorded, method->file, method->member, unmatched);
    if (edited.whole_method || edit->is_edited)
        free(unmatched);
    else
        edit->unmatched = unmatched;
    return edited;
}

static void mark_reached(Impact *impact, const Change *change, uint32_t method, uint32_t cause) {
    EditedBranches edited = find_edits(impact, change, method);
    if (edited.whole_method)
        impact_mark_method(impact, method, cause);
    for (uint32_t i = 0; i < impact->actors->count && !edited.whole_method; i++) {
        const Actor *actor = &impact->actors->all[i];
        if (id_set_has(actor->methods, method) && may_reach_edit(&edited, actor->used[USE_BRANCHES]))
            impact_mark_actor(impact, i, cause);
    }
    id_set_release(&edited.branches);
}

static void start(Impact *impact) {
    const Changes *changes = &impact->comparison->changes;
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->changes[i];
        if (change->print.kind != PRINT_METHOD)
            continue;
        uint32_t method = change_method(impact, change);
        if (change->kind != CHANGE_ADDED)
            mark_reached(impact, change, method, impact->change_causes[i]);
        impact->edit_causes[method] =
            cause_more_direct(impact->edit_causes[method], impact->change_causes[i]);
        impact->effects->edits[method].is_edited |=
            !change->old ||
            (change->now && (item_differences(change->old, change->now) & DIFFERENT_CONTENTS));
    }
}

const Rule rule_changed_code = {"changed-code", .start = start};
