#pragma once

/* The requirements of the criterion `branch`: each way out of a decision in production code, each exception
 * handler, and each method's entry, so that code without decisions counts too. */

#include "model/recording.h"

/* Keys are below this, and stay the same while the tree grows. */
uint32_t branch_key_count(const CallTree *tree);

/* Appends those that the execution covered, some of them more than once. */
void branch_keys_list(const CallTree *tree, const Execution *execution, IdList *list);

/* Appends all, by their methods' frames and then as they stand in the code. */
void branch_keys_list_in_order(const CallTree *tree, IdList *list);

uint32_t branch_key_method(const CallTree *tree, uint32_t key);

/* Such as "entry" or "line 12 to 14 (branch 3)". The caller frees it. */
char *branch_key_label(const CallTree *tree, uint32_t key);

/* Whether all of its branches were recorded; in some execution; whether any JVM recorded any. */
bool execution_has_branches(const Execution *execution);
bool scope_has_branches(const Scope *scope);
bool recording_has_branches(const Recording *recording);
