#pragma once

/* A night's calling context tree in a form small enough for a page; assets/call_tree.js reads it.
 *
 * The bytes are LEB128 numbers, compressed with zlib and written in base64. First comes the number of nodes,
 * the root included. Each node follows in preorder, with the children that hold most paths first: its
 * method, the size of its subtree, and the number of paths that end in that subtree. Then, for each test and
 * each class: how many paths it has, and their last nodes in ascending order, each as a difference. */

#include "model/recording.h"

#include <stdio.h>

void tree_data_write(FILE *out, const Recording *night);
