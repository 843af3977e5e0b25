#pragma once

/* A night's calling context tree in a form small enough for a page; assets/call_tree.js reads it.
 *
 * The bytes are LEB128 numbers and counted texts, compressed with zlib and written in base64:
 *  - a count and the methods' names, then a count and the groups' names, which are numbered on from those;
 *  - the number of nodes, then each in preorder, with the children that hold most paths first: its name's
 *    number, the size of its subtree, and how many paths end in that subtree;
 *  - for each test and each class: how many paths it has, and their last nodes, ascending, as differences.
 *
 * Tests call thousands of methods directly, which side by side would be too narrow to see. So those hang
 * under groups: a node for their package, and one for their class. */

#include "model/recording.h"

#include <stdio.h>

void tree_data_write(FILE *out, const Recording *night);
