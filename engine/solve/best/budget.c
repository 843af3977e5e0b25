#include "solve/best/budget.h"

#include "solve/best/greedy.h"
#include "solve/best/set_cover.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FINES = 16, FIRST_QUOTA = 1000000, LAST_DOUBLING = 24, MOST_COLUMNS_TO_ENUMERATE = 1000 };

typedef struct {
    const Problem *problem;
    Allowance allowance;
    Choice choice;
    Cover best;
    int64_t best_uncovered;
    int64_t least_uncovered; /* a bound */
    Effort *effort;
} Packing;

static bool is_settled(Packing *packing) {
    return packing->best_uncovered <= packing->least_uncovered || effort_spent(packing->effort);
}

static void record(Packing *packing) {
    const Choice *choice = &packing->choice;
    if (choice->uncovered_weight < packing->best_uncovered ||
        (choice->uncovered_weight == packing->best_uncovered && choice->chosen.cost < packing->best.cost)) {
        cover_assign(&packing->best, &choice->chosen, NULL);
        packing->best_uncovered = choice->uncovered_weight;
    }
}

static void fit_and_record(Packing *packing) {
    greedy_shed(&packing->choice, packing->allowance);
    greedy_fill(&packing->choice, packing->allowance, NULL);
    record(packing);
}

/* The matrix with one more column for each row, which stands for leaving the row out. */
static Matrix with_waivers(const Matrix *matrix) {
    uint32_t count = matrix->columns.count, total = count + matrix->rows.count;
    size_t entries = matrix_entries(matrix);
    Matrix wider = {.columns = {NEW_ARRAY(size_t, (size_t)total + 1),
                                NEW_ARRAY(uint32_t, entries + matrix->rows.count), total},
                    .costs = NEW_ARRAY(int64_t, total),
                    .setup_of = NEW_ARRAY(uint32_t, total),
                    .setups = NEW_ARRAY(Setup, matrix->setup_count),
                    .setup_count = matrix->setup_count};
    memcpy(wider.columns.starts, matrix->columns.starts, (count + 1U) * sizeof(size_t));
    memcpy(wider.columns.ids, matrix->columns.ids, entries * sizeof(uint32_t));
    memcpy(wider.costs, matrix->costs, count * sizeof(int64_t));
    memcpy(wider.setup_of, matrix->setup_of, count * sizeof(uint32_t));
    memcpy(wider.setups, matrix->setups, matrix->setup_count * sizeof(Setup));
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        wider.columns.ids[entries + row] = row;
        wider.columns.starts[count + row + 1] = entries + row + 1;
        wider.setup_of[count + row] = NONE;
    }
    wider.rows = incidence_transpose(&wider.columns, matrix->rows.count);
    return wider;
}

/* Makes the choice the one that is cheapest when each requirement left out costs `fine`. No choice beats its
 * bound, which limits what any can cover within the budget. */
static void choose_under_fine(Packing *packing, Matrix *wider, int64_t fine) {
    const Matrix *matrix = &packing->problem->matrix;
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        /* A waiver dearer than a column is never used, so capping it there only avoids overflow. */
        int64_t cap = matrix_full_cost(matrix, matrix->rows.ids[matrix->rows.starts[row]]) + 1;
        int64_t weight = packing->problem->weights[row];
        wider->costs[matrix->columns.count + row] = fine > cap / weight ? cap : fine * weight;
    }
    uint64_t outer_limit = effort_narrow(packing->effort, 30000000 + 100 * matrix_entries(wider));
    CoverResult result = set_cover_solve(wider, packing->effort);
    effort_restore(packing->effort, outer_limit);

    int64_t least = (result.lower_bound - packing->allowance.cost + fine - 1) / fine;
    packing->least_uncovered = least > packing->least_uncovered ? least : packing->least_uncovered;
    uint32_t count = 0;
    for (uint32_t i = 0; i < result.cover.count; i++)
        if (result.cover.columns[i] < matrix->columns.count)
            result.cover.columns[count++] = result.cover.columns[i];
    result.cover.count = count;
    choice_set(&packing->choice, &result.cover);
    cover_release(&result.cover);
}

typedef struct {
    int64_t cost, uncovered;
} Point;

/* Closes in on the budget from both sides, along the convex hull of the trade-off. Unlike a greedy pass, this
 * sees when a class's set-up pays off over several tests. */
static void follow_fines(Packing *packing, Point under, Point over) {
    Matrix wider = with_waivers(&packing->problem->matrix);
    for (int i = 0; i < MOST_FINES && under.uncovered > over.uncovered && !is_settled(packing); i++) {
        choose_under_fine(packing, &wider, 1 + (over.cost - under.cost) / (under.uncovered - over.uncovered));
        Point found = {packing->choice.chosen.cost, packing->choice.uncovered_weight};
        fit_and_record(packing);
        if (found.uncovered >= under.uncovered || found.uncovered <= over.uncovered)
            break;
        *(found.cost > packing->allowance.cost ? &over : &under) = found;
    }
    matrix_release(&wider);
}

static void remove_least_useful(Choice *choice, uint32_t spared) {
    uint32_t worst = NONE;
    double least = 0;
    for (uint32_t i = 0; i < choice->chosen.count; i++) {
        uint32_t column = choice->chosen.columns[i];
        double merit = choice_merit(choice, column);
        if (column != spared && (worst == NONE || merit < least)) {
            worst = column;
            least = merit;
        }
    }
    choice->effort->work += 3 * (uint64_t)choice->chosen.count;
    choice_remove(choice, worst);
}

/* Forces in a column of a random uncovered row, makes room for it, and refills. */
static void kick(Packing *packing) {
    Choice *choice = &packing->choice;
    const Matrix *matrix = choice->matrix;
    Effort *effort = packing->effort;
    IdSet row =
        incidence_list(&matrix->rows, choice->uncovered[effort_random(effort, choice->uncovered_count)]);
    uint32_t column = row.ids[effort_random(effort, row.count)];
    effort->work += 20;
    if (matrix_full_cost(matrix, column) > packing->allowance.cost)
        return;
    choice_add(choice, column);
    if (choice->chosen.count > 1 && effort_random(effort, 2)) {
        uint32_t other = choice->chosen.columns[effort_random(effort, choice->chosen.count - 1)];
        choice_remove(choice, other);
    }
    while (choice->chosen.cost > packing->allowance.cost)
        remove_least_useful(choice, column);
    fit_and_record(packing);
}

static void search_locally(Packing *packing) {
    Choice *choice = &packing->choice;
    while (!is_settled(packing)) {
        if (choice->uncovered_weight > packing->best_uncovered)
            choice_set(choice, &packing->best);
        kick(packing);
    }
}

typedef struct {
    double gain, cost;
} Item;

static int compare_items(const void *left, const void *right) {
    const Item *a = left, *b = right;
    double lead = a->gain * b->cost - b->gain * a->cost;
    return lead != 0 ? (lead < 0) - (lead > 0) : (a->cost > b->cost) - (a->cost < b->cost);
}

/* The open column of most merit, or NONE if even a fractional knapsack of them all cannot beat the best. */
static uint32_t promising_column(Packing *packing, const bool *barred, Item *items) {
    const Choice *choice = &packing->choice;
    int64_t room = packing->allowance.cost - choice->chosen.cost;
    uint32_t count = 0, top = NONE;
    for (uint32_t column = 0; column < choice->matrix->columns.count; column++) {
        if (barred[column] || choice->scores[column] == 0 || choice_price(choice, column) > room)
            continue;
        items[count++] = (Item){(double)choice->scores[column], (double)choice->matrix->costs[column]};
        if (top == NONE || choice_merit(choice, column) > choice_merit(choice, top))
            top = column;
    }
    qsort(items, count, sizeof *items, compare_items);
    packing->effort->work += 2 * (uint64_t)choice->matrix->columns.count + 80 * (uint64_t)count;
    double gain = 0, left = (double)room;
    for (uint32_t i = 0; i < count && left >= 0; left -= items[i++].cost)
        gain += items[i].cost <= left ? items[i].gain : items[i].gain * left / items[i].cost;
    return gain * (1 + 1e-9) >= (double)(choice->uncovered_weight - packing->best_uncovered + 1) ? top : NONE;
}

/* Tries each way to extend the choice. False if the effort was spent first. */
static bool enumerate(Packing *packing, bool *barred, Item *items) {
    record(packing);
    uint32_t column = promising_column(packing, barred, items);
    if (column == NONE)
        return true;
    barred[column] = true;
    choice_add(&packing->choice, column);
    bool complete = !effort_spent(packing->effort) && enumerate(packing, barred, items);
    choice_remove(&packing->choice, column);
    complete = complete && enumerate(packing, barred, items);
    barred[column] = false;
    return complete;
}

static void search_exactly(Packing *packing) {
    uint32_t count = packing->problem->matrix.columns.count;
    if (count > MOST_COLUMNS_TO_ENUMERATE || is_settled(packing))
        return;
    bool *barred = NEW_ARRAY(bool, count);
    Item *items = NEW_ARRAY(Item, count);
    choice_set(&packing->choice, &(Cover){0});
    if (enumerate(packing, barred, items))
        packing->least_uncovered = packing->best_uncovered;
    free(barred);
    free(items);
}

bool budget_solve(const Problem *problem, int64_t budget, Cover *cover, Effort *effort) {
    Packing packing = {.problem = problem,
                       .allowance = {.cost = budget},
                       .choice = choice_start(&problem->matrix, problem->weights, effort),
                       .best_uncovered = INT64_MAX,
                       .effort = effort};
    Point nothing = {0, packing.choice.uncovered_weight};
    fit_and_record(&packing);
    choice_set(&packing.choice, cover);
    fit_and_record(&packing);
    if (!is_settled(&packing))
        follow_fines(&packing, nothing, (Point){cover->cost, 0});
    for (uint32_t round = 0; !is_settled(&packing); round++) {
        uint64_t quota = (uint64_t)FIRST_QUOTA << (round / 2 < LAST_DOUBLING ? round / 2 : LAST_DOUBLING);
        uint64_t outer_limit = effort_narrow(effort, quota);
        (round % 2 ? search_locally : search_exactly)(&packing);
        effort_restore(effort, outer_limit);
        effort_report(effort, "searching: %lld requirements are left out", (long long)packing.best_uncovered);
    }
    choice_set(&packing.choice, &packing.best);
    greedy_shed(&packing.choice, packing.allowance);
    cover_assign(cover, &packing.choice.chosen, NULL);
    choice_release(&packing.choice);
    cover_release(&packing.best);
    return packing.best_uncovered <= packing.least_uncovered;
}
