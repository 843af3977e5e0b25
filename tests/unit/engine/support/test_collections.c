#include "support/id_map.h"
#include "support/id_set.h"
#include "support/memory.h"
#include "support/name_table.h"
#include "support/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { UNIVERSE = 300, SPREAD = 14000000 };

/* Spread over all four bytes, and often too many for insertion sort. */
static IdSet random_set(Random *random, bool *members) {
    IdList list = {0};
    for (uint32_t left = random_below(random, 200); left > 0; left--) {
        uint32_t member = random_below(random, UNIVERSE);
        members[member] = true;
        id_list_push(&list, member * SPREAD);
    }
    IdSet set = id_list_take_set(&list);
    id_list_release(&list);
    return set;
}

Test(id_set, operations_agree_with_membership) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = {seed};
        bool in_a[UNIVERSE] = {0}, in_b[UNIVERSE] = {0};
        IdSet a = random_set(&random, in_a), b = random_set(&random, in_b);
        IdSet either = id_set_union(a, b), both = id_set_intersection(a, b), only = id_set_difference(a, b);
        uint32_t size = 0;
        for (uint32_t i = 0; i < UNIVERSE; i++) {
            size += in_a[i] || in_b[i];
            cr_assert(id_set_has(either, i * SPREAD) == (in_a[i] || in_b[i]) &&
                      id_set_has(both, i * SPREAD) == (in_a[i] && in_b[i]) &&
                      id_set_has(only, i * SPREAD) == (in_a[i] && !in_b[i]));
        }
        cr_assert(either.count == size && id_set_count_common(a, b) == both.count);
        cr_assert_eq(id_set_includes(b, a), only.count == 0);
        id_set_add_all(&only, both);
        cr_assert(id_set_equal(only, a));
        IdSet *sets[] = {&a, &b, &either, &both, &only};
        for (size_t i = 0; i < 5; i++)
            id_set_release(sets[i]);
    }
}

Test(name_table, indexes_follow_first_appearance_singly_or_in_batches) {
    enum { COUNT = 5000, DISTINCT = 3001 };
    NameTable single = {0}, batched = {0};
    Text names[COUNT];
    uint32_t indexes[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        char *name = format_string("%*u", i % DISTINCT == 7 ? 70000 : 1, i % DISTINCT);
        cr_assert_eq(name_table_add(&single, text_of(name)), i % DISTINCT);
        names[i] = text_of(name_table_name(&single, i % DISTINCT));
        cr_assert(text_is(names[i], name));
        free(name);
    }
    name_table_add_all(&batched, names, COUNT, indexes);
    for (uint32_t i = 0; i < COUNT; i++)
        cr_assert(indexes[i] == i % DISTINCT && name_table_find(&batched, names[i]) == indexes[i]);
    cr_assert_eq(name_table_find(&single, (Text){"1\0", 2}), NAME_NOT_FOUND);
    name_table_release(&single);
    name_table_release(&batched);
}

Test(seeded_random, gives_the_published_splitmix64_values) {
    Random random = {0};
    cr_assert_eq(random_next(&random), 0xe220a8397b1dcdaf);
    cr_assert_eq(random_next(&random), 0x6e789e6aa1b965f4);
}

Test(id_map, keeps_the_first_value_of_each_id) {
    IdMap map = {0};
    cr_assert_eq(id_map_find(&map, 0), ID_NOT_FOUND);
    for (uint32_t i = 0; i < UNIVERSE; i++)
        cr_assert(id_map_add(&map, i * SPREAD, i));
    cr_assert(id_map_add(&map, UINT32_MAX, ID_NOT_FOUND - 1));
    for (uint32_t i = 0; i < UNIVERSE; i++) {
        cr_assert_not(id_map_add(&map, i * SPREAD, 7));
        cr_assert_eq(id_map_find(&map, i * SPREAD), i);
        cr_assert_eq(id_map_find(&map, i * SPREAD + 1), ID_NOT_FOUND);
    }
    cr_assert_eq(id_map_find(&map, UINT32_MAX), ID_NOT_FOUND - 1);
    id_map_release(&map);
}

Test(name_table, an_extension_leaves_its_base_as_it_was) {
    NameTable base = {0};
    name_table_add(&base, text_of("old"));
    NameTable extension = name_table_extend(&base);
    for (uint32_t i = 1; i < UNIVERSE; i++)
        cr_assert_eq(name_table_add(&extension, NAME_OF_VALUE(i)), i);
    cr_assert_eq(name_table_find(&extension, text_of("old")), 0);
    name_table_release(&extension);
    cr_assert_eq(base.count, 1);
    cr_assert_str_eq(name_table_name(&base, 0), "old");
    name_table_release(&base);
}
