#include "solve/best/set_cover.h"

#include "solve/best/branch.h"
#include "solve/best/components.h"
#include "solve/best/greedy.h"
#include "solve/best/presolve.h"
#include "solve/best/regions.h"
#include "solve/best/weighting.h"
#include "support/memory.h"

#include <stdlib.h>

enum {
    FIRST_ITERATIONS = 150,
    FIRST_QUOTA = 200000,
    QUOTA_PER_ENTRY = 10,
    LAST_DOUBLING = 24,
    FIRST_REGION_SIZE = 20,
    MOST_ENTRIES_TO_COPY = 8000000
};

typedef struct {
    Matrix matrix;
    Cover best;
    Dual dual;
    int64_t bound;
    double region_size;
} Part;

typedef struct {
    Part *parts;
    uint32_t count;
    int64_t cost, bound; /* of the whole, what presolve took included */
    Effort *effort;
} Solver;

static bool is_proved(const Part *part) {
    return part->bound >= part->best.cost;
}

static Part part_start(Matrix matrix, Effort *effort) {
    Part part = {.matrix = matrix,
                 .best.cost = NO_COVER,
                 .region_size = FIRST_REGION_SIZE,
                 .dual = dual_start(&matrix, NULL)};
    Choice choice = choice_start(&matrix, NULL, effort);
    greedy_complete(&choice, &part.best);
    choice_release(&choice);
    dual_ascend(&part.dual, &matrix, part.best.cost, 0, effort);
    part.bound = dual_bound(&part.dual);
    return part;
}

static void raise_bound(Part *part, uint32_t round, Effort *effort) {
    dual_ascend(&part->dual, &part->matrix, part->best.cost,
                (uint32_t)FIRST_ITERATIONS << (round < 4 ? round : 4), effort);
    int64_t bound = dual_bound(&part->dual);
    part->bound = bound > part->bound ? bound : part->bound;
    if (!is_proved(part))
        dual_round(&part->dual, &part->matrix, &part->best, effort);
}

/* The best cover's columns, and for each row those that the bound finds most promising. */
static Matrix cut_core(const Part *part, uint32_t per_row, Cover *best_in_core) {
    const Matrix *matrix = &part->matrix;
    bool *promising = NEW_ARRAY(bool, matrix->columns.count);
    bool *in_best = NEW_ARRAY(bool, matrix->columns.count);
    uint32_t *columns = NEW_ARRAY(uint32_t, matrix->columns.count);
    dual_mark_core(&part->dual, matrix, per_row, promising);
    for (uint32_t i = 0; i < part->best.count; i++)
        in_best[part->best.columns[i]] = true;
    MatrixCut cut = {.columns = columns};
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (in_best[column])
            cover_append(best_in_core, cut.column_count);
        if (in_best[column] || (promising[column] && !dual_rules_out(&part->dual, column, part->best.cost)))
            columns[cut.column_count++] = column;
    }
    best_in_core->cost = part->best.cost;
    Matrix core = matrix_cut(matrix, &cut);
    free(promising);
    free(in_best);
    free(columns);
    return core;
}

static void search_locally(Part *part, uint32_t round, Effort *effort) {
    if (matrix_entries(&part->matrix) > MOST_ENTRIES_TO_COPY) {
        weighting_search(&part->matrix, part->bound, &part->best, effort);
        return;
    }
    Cover best = {0};
    Matrix core = cut_core(part, round % 2 ? 5 : 10, &best);
    weighting_search(&core, part->bound, &best, effort);
    cover_assign(&part->best, &best, core.column_origins);
    cover_release(&best);
    matrix_release(&core);
}

static void search_regions(Part *part, uint32_t round, Effort *effort) {
    (void)round;
    regions_search(&part->matrix, &part->dual, part->bound, &part->region_size, &part->best, effort);
}

static void search_exactly(Part *part, uint32_t round, Effort *effort) {
    (void)round;
    if (branch_and_bound(&part->matrix, &part->dual, &part->best, effort))
        part->bound = part->best.cost;
}

/* What a round does to each part, and with how many quotas of work. */
static const struct {
    void (*run)(Part *part, uint32_t round, Effort *effort);
    uint32_t quotas;
} STAGES[] = {{raise_bound, 16}, {search_locally, 2}, {search_exactly, 2}, {search_regions, 3}};

static void run_stage(Solver *solver, size_t stage, uint32_t round) {
    Effort *effort = solver->effort;
    for (Part *part = solver->parts; part < solver->parts + solver->count; part++) {
        if (is_proved(part) || effort_spent(effort))
            continue;
        uint64_t quota = FIRST_QUOTA + QUOTA_PER_ENTRY * matrix_entries(&part->matrix);
        quota <<= round < LAST_DOUBLING ? round : LAST_DOUBLING;
        uint64_t outer_limit = effort_narrow(effort, quota * STAGES[stage].quotas);
        int64_t cost = part->best.cost, bound = part->bound;
        STAGES[stage].run(part, round, effort);
        effort_restore(effort, outer_limit);
        solver->cost += part->best.cost - cost;
        solver->bound += part->bound - bound;
        effort_report(effort, "searching: within %.2f%% of the least possible",
                      100.0 * (double)(solver->cost - solver->bound) / (double)solver->cost);
    }
}

/* Releases the kernel's lists as early as it can, since this is where memory peaks. */
static Solver solver_start(Presolved *presolved, Effort *effort) {
    Components components = components_find(&presolved->kernel);
    incidence_release(&presolved->kernel.rows);
    Solver solver = {.parts = NEW_ARRAY(Part, components.count),
                     .count = components.count,
                     .cost = presolved->taken.cost,
                     .bound = presolved->taken.cost,
                     .effort = effort};
    for (uint32_t i = 0; i < solver.count; i++)
        solver.parts[i].matrix = components_cut(&components, &presolved->kernel, i);
    incidence_release(&presolved->kernel.columns);
    for (uint32_t i = 0; i < solver.count; i++) {
        matrix_index_rows(&solver.parts[i].matrix);
        solver.parts[i] = part_start(solver.parts[i].matrix, effort);
        solver.cost += solver.parts[i].best.cost;
        solver.bound += solver.parts[i].bound;
    }
    components_release(&components);
    return solver;
}

uint64_t set_cover_default_work(const Matrix *matrix) {
    return 2000000000 + 400 * matrix_entries(matrix);
}

CoverResult set_cover_solve(const Matrix *matrix, Effort *effort) {
    uint64_t outer_limit = effort_narrow(effort, set_cover_default_work(matrix) / 2);
    Presolved presolved = presolve(matrix, NULL, effort);
    effort_restore(effort, outer_limit);
    if (!effort->deadline_ns)
        effort_narrow(effort, set_cover_default_work(&presolved.kernel) / (effort->options->quick ? 20 : 1));
    Solver solver = solver_start(&presolved, effort);
    for (uint32_t round = 0; solver.bound < solver.cost && !effort_spent(effort); round++)
        for (size_t stage = 0; stage < sizeof STAGES / sizeof *STAGES; stage++)
            run_stage(&solver, stage, round);

    effort_restore(effort, outer_limit);

    CoverResult result = {.cover.cost = solver.cost, .lower_bound = solver.bound};
    for (Part *part = solver.parts; part < solver.parts + solver.count; part++) {
        for (uint32_t i = 0; i < part->best.count; i++)
            cover_append(&result.cover,
                         presolved.kernel.column_origins[part->matrix.column_origins[part->best.columns[i]]]);
        matrix_release(&part->matrix);
        cover_release(&part->best);
        dual_release(&part->dual);
    }
    cover_extend(&result.cover, &presolved.taken, NULL);
    free(solver.parts);
    presolved_release(&presolved);
    return result;
}
