#include "record/id_marks.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64, WORDS_WORTH_ONE_SORTED_ID = 32 };

static bool make_room(IdMarks *marks, uint32_t id, Allowance *allowance) {
    if (id / 64 >= marks->word_count) {
        uint32_t count = id / 64 + id / 128 + FIRST_CAPACITY;
        uint64_t *bits = allowance_grow(allowance, marks->bits, marks->word_count * sizeof *bits,
                                        count * sizeof *bits, FOR_BOOKKEEPING);
        if (!bits)
            return false;
        marks->bits = bits;
        marks->word_count = count;
    }
    if (marks->count == marks->capacity) {
        uint32_t capacity = marks->capacity + marks->capacity / 2 + FIRST_CAPACITY;
        uint32_t *ids = allowance_grow(allowance, marks->ids, marks->capacity * sizeof *ids,
                                       capacity * sizeof *ids, FOR_BOOKKEEPING);
        if (!ids)
            return false;
        marks->ids = ids;
        marks->capacity = capacity;
    }
    return true;
}

bool id_marks_add(IdMarks *marks, uint32_t id, Allowance *allowance) {
    if (id_marks_has(marks, id))
        return true;
    if (!make_room(marks, id, allowance))
        return false;
    marks->bits[id / 64] |= UINT64_C(1) << (id % 64);
    marks->ids[marks->count++] = id;
    return true;
}

void id_marks_truncate(IdMarks *marks, uint32_t count) {
    while (marks->count > count) {
        uint32_t id = marks->ids[--marks->count];
        marks->bits[id / 64] &= ~(UINT64_C(1) << (id % 64));
    }
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void id_marks_sort(IdMarks *marks) {
    if (marks->count < 2)
        return;
    if (marks->word_count / WORDS_WORTH_ONE_SORTED_ID > marks->count) {
        qsort(marks->ids, marks->count, sizeof *marks->ids, compare_ids);
        return;
    }
    uint32_t count = 0;
    for (uint32_t word = 0; count < marks->count; word++)
        for (uint64_t bits = marks->bits[word]; bits; bits &= bits - 1)
            marks->ids[count++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
}

void id_marks_release(IdMarks *marks, Allowance *allowance) {
    allowance_free(allowance, marks->bits, marks->word_count * sizeof *marks->bits);
    allowance_free(allowance, marks->ids, marks->capacity * sizeof *marks->ids);
    *marks = (IdMarks){0};
}
