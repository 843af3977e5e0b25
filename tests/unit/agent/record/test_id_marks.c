#include "record/id_marks.h"
#include "record/pair_table.h"

#include <criterion/criterion.h>

Test(id_marks, sort_and_empty_whether_dense_or_sparse) {
    for (uint32_t spread = 1; spread <= 100000; spread *= 10) {
        Allowance allowance = {.cap = 1 << 24};
        IdMarks marks = {0};
        for (uint32_t i = 0; i < 200; i++)
            cr_assert(id_marks_add(&marks, i * 37 % 100 * spread, &allowance));
        id_marks_sort(&marks);
        cr_assert_eq(marks.count, 100);
        for (uint32_t i = 0; i < 100; i++)
            cr_assert_eq(marks.ids[i], i * spread);
        id_marks_truncate(&marks, 0);
        cr_expect_not(id_marks_has(&marks, 50 * spread));
        id_marks_release(&marks, &allowance);
        cr_expect_eq(allowance.used, 0);
    }
}

Test(pair_table, keeps_every_pair_up_to_its_share_of_the_budget) {
    Allowance allowance = {.cap = 1 << 20};
    PairTable table = {0};
    uint32_t count = 0;
    while (pair_table_add(&table, (NodeEntry){count / 7, count % 7}, &allowance))
        count++;
    cr_expect_gt(count, allowance.cap / 24);
    cr_expect_leq(allowance.used, allowance.cap / 8 * 7);
    for (uint32_t i = 0; i < count; i++)
        cr_assert_eq(pair_table_find(&table, (NodeEntry){i / 7, i % 7}), i + 1);
    cr_expect_eq(pair_table_find(&table, (NodeEntry){0, 7}), 0);
    pair_table_release(&table, &allowance);
}
