#pragma once

/* A method's blocks and branches, and the record that holds them. The README beside this file is the
 * specification. */

#include "base/buffer.h"
#include "base/cursor.h"

enum { RECORD_BLOCKS = 14 };

typedef enum { BRANCH_ENTRY, BRANCH_CONDITION, BRANCH_CASE, BRANCH_HANDLER, BRANCH_KIND_COUNT } BranchKind;

/* Branch 0 is the method's entry. No exit can be that, so in an exit 0 stands for none. */
enum { ENTRY_BRANCH = 0, NO_BRANCH = 0 };

typedef struct {
    BranchKind kind;
    uint32_t line;        /* of the decision, or of the entry or handler itself; 0 if unknown */
    uint32_t target_line; /* where it leads */
} Branch;

typedef struct {
    uint32_t block;
    uint32_t branch;
} BlockExit;

/* Two blocks with one print do the same, and leave by the exit of the same index. The exits are the
 * successors, then the handlers that cover the block. */
typedef struct {
    uint64_t print;
    uint32_t first_exit, exit_count;
} CodeBlock;

/* Starts zeroed. */
typedef struct {
    CodeBlock *blocks;
    BlockExit *exits;
    Branch *branches;
    uint32_t block_count, exit_count, branch_count;
    uint32_t entry_block;
} CodeBlocks;

void code_blocks_release(CodeBlocks *blocks);

void code_blocks_encode(Buffer *out, const CodeBlocks *blocks);

/* False if it is malformed or there is no memory. Release the blocks either way. */
bool code_blocks_decode(Cursor encoded, CodeBlocks *blocks);

typedef struct {
    uint32_t method;
    uint32_t first_id; /* in Used records, branch n has the id first_id + n */
    Cursor encoded;
} BlocksRecord;

void write_blocks(Buffer *out, const BlocksRecord *record);

/* False for a malformed payload. The record borrows from it. */
bool read_blocks(Cursor payload, BlocksRecord *record);
