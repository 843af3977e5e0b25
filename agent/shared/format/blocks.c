#include "format/blocks.h"

#include "format/writer.h"

#include <stdlib.h>

void code_blocks_release(CodeBlocks *blocks) {
    free(blocks->blocks);
    free(blocks->exits);
    free(blocks->branches);
    *blocks = (CodeBlocks){0};
}

void code_blocks_encode(Buffer *out, const CodeBlocks *blocks) {
    buffer_varint(out, blocks->branch_count);
    buffer_varint(out, blocks->block_count);
    buffer_varint(out, blocks->exit_count);
    buffer_varint(out, blocks->entry_block);
    for (uint32_t i = 0; i < blocks->branch_count; i++) {
        buffer_varint(out, blocks->branches[i].kind);
        buffer_varint(out, blocks->branches[i].line);
        buffer_varint(out, blocks->branches[i].target_line);
    }
    for (uint32_t i = 0; i < blocks->block_count; i++) {
        buffer_u64(out, blocks->blocks[i].print);
        buffer_varint(out, blocks->blocks[i].exit_count);
    }
    for (uint32_t i = 0; i < blocks->exit_count; i++) {
        buffer_varint(out, blocks->exits[i].block);
        buffer_varint(out, blocks->exits[i].branch);
    }
}

static uint32_t read_below(Cursor *in, uint64_t limit) {
    uint32_t value = cursor_varint32(in);
    if (value < limit)
        return value;
    cursor_fail(in);
    return 0;
}

bool code_blocks_decode(Cursor encoded, CodeBlocks *blocks) {
    Cursor *in = &encoded;
    *blocks = (CodeBlocks){0};
    blocks->branch_count = read_below(in, in->left);
    blocks->block_count = read_below(in, in->left);
    blocks->exit_count = read_below(in, in->left);
    blocks->entry_block = read_below(in, blocks->block_count);
    blocks->branches = calloc(blocks->branch_count + 1U, sizeof *blocks->branches);
    blocks->blocks = calloc(blocks->block_count + 1U, sizeof *blocks->blocks);
    blocks->exits = calloc(blocks->exit_count + 1U, sizeof *blocks->exits);
    if (!blocks->branches || !blocks->blocks || !blocks->exits || blocks->branch_count == 0)
        return false;
    for (uint32_t i = 0; i < blocks->branch_count; i++) {
        Branch *branch = &blocks->branches[i];
        branch->kind = (BranchKind)read_below(in, BRANCH_KIND_COUNT);
        branch->line = cursor_varint32(in);
        branch->target_line = cursor_varint32(in);
        if ((branch->kind == BRANCH_ENTRY) != (i == ENTRY_BRANCH))
            cursor_fail(in);
    }
    uint32_t exits = 0;
    for (uint32_t i = 0; i < blocks->block_count; i++) {
        CodeBlock *block = &blocks->blocks[i];
        block->print = cursor_u64(in);
        block->first_exit = exits;
        exits += block->exit_count = read_below(in, blocks->exit_count - exits + 1ULL);
    }
    for (uint32_t i = 0; i < blocks->exit_count; i++) {
        blocks->exits[i].block = read_below(in, blocks->block_count);
        blocks->exits[i].branch = read_below(in, blocks->branch_count);
    }
    return !in->failed && exits == blocks->exit_count;
}

void write_blocks(Buffer *out, const BlocksRecord *record) {
    size_t start = write_record_open(out, RECORD_BLOCKS);
    buffer_varint(out, record->method);
    buffer_varint(out, record->first_id);
    buffer_append(out, record->encoded.at, record->encoded.left);
    write_record_seal(out, start);
}

bool read_blocks(Cursor payload, BlocksRecord *record) {
    record->method = cursor_varint32(&payload);
    record->first_id = cursor_varint32(&payload);
    record->encoded = payload;
    return !payload.failed && record->first_id > 0;
}
