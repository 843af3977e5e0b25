#pragma once

/* Writes a method with its insertions, and moves everything that names an offset. */

#include "rewrite/code_edit.h"

/* Appends the body of the new Code attribute. Gives NULL, or the reason why it cannot be done. */
const char *write_edited_code(CodeEdit *edit, Buffer *out);
