#include "record/branch_probes.h"

#include "record/branch_table.h"
#include "record/branches.h"

static void start_site(CodeEdit *edit, const BranchSite *site) {
    switch (site->how) {
    case TAKEN_AT_ENTRY:
        insert_at_entry(edit);
        break;
    case TAKEN_BY_FALLING_THROUGH:
        insert_after(edit, site->from);
        break;
    case TAKEN_BY_JUMPING:
        insert_on_jump(edit, site->from, site->to);
        break;
    case TAKEN_BY_CATCHING:
        insert_in_handler(edit, site->to);
        break;
    }
}

static uint32_t insert_page_fetch(CodeEdit *edit, uint32_t first_id) {
    uint32_t page = code_edit_add_local(
        edit, (FrameItem){ITEM_OBJECT, pool_add_class(edit->context.pool, text_of("[B"))});
    insert_at_entry(edit);
    probe_emit_page(edit, first_id / BRANCHES_PER_PAGE);
    emit_local(edit, OP_ASTORE, page);
    return page;
}

/* After one check of the highest index, the JIT drops that of every store, with the code for its failure. */
static void insert_bounds_check(CodeEdit *edit, const Flow *flow, const Implication *implications,
                                uint32_t page, uint32_t first_index) {
    uint32_t stores = 0;
    for (const BranchSite *site = flow->sites; site < flow->sites + flow->site_count; site++)
        stores += !implications[site->branch].is_implied;
    if (stores < 2)
        return;
    emit_local(edit, OP_ALOAD, page);
    emit_small_int(edit, first_index + flow->blocks.branch_count - 1);
    emit(edit, OP_BALOAD);
    emit(edit, OP_POP);
}

static void insert_stores(CodeEdit *edit, const Flow *flow, const Implication *implications,
                          uint32_t first_id) {
    uint32_t page = insert_page_fetch(edit, first_id);
    code_edit_need_stack(edit, 3);
    insert_bounds_check(edit, flow, implications, page, first_id % BRANCHES_PER_PAGE);
    for (const BranchSite *site = flow->sites; site < flow->sites + flow->site_count; site++) {
        if (implications[site->branch].is_implied)
            continue;
        start_site(edit, site);
        emit_local(edit, OP_ALOAD, page);
        emit_small_int(edit, first_id % BRANCHES_PER_PAGE + site->branch);
        emit(edit, OP_ICONST_1);
        emit(edit, OP_BASTORE);
    }
}

void insert_branch_probes(CodeEdit *edit, const Probe *probe, void *prober) {
    BranchProber *self = prober;
    const MethodContext *context = &edit->context;
    if (probe->kind == PROBE_NONE || !code_has_branches(&context->code))
        return;
    Flow flow;
    Implication *implications = flow_analyse(&flow, &self->constants, context->method)
                                    ? NULL
                                    : flow_find_implied(&flow, context->class_file, context->method);
    uint32_t first_id =
        implications ? recorder_add_branches(self->recorder, probe->id, &flow.blocks, implications) : 0;
    if (first_id)
        insert_stores(edit, &flow, implications, first_id);
    else
        recorder_miss_branches(self->recorder, probe->id);
    free(implications);
    flow_release(&flow);
}
