#pragma once

/* Shrinks a matrix by rules that keep at least one optimal cover, until none applies. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

typedef enum __attribute__((packed)) { UNDECIDED, TAKE, DROP } Decision;

/* `taken` and a cover of `kernel` make a cover of the input, and their costs add up. */
typedef struct {
    bool feasible;
    Cover taken;
    Matrix kernel; /* its origins refer to the input */
} Presolved;

/* `decisions`, one a column, are carried out first; they may be NULL. */
Presolved presolve(const Matrix *matrix, const Decision *decisions, Effort *effort);

/* Makes `inner`, which came from the kernel of `outer`, refer to the input of `outer`. */
void presolved_rebase(Presolved *inner, const Presolved *outer);

void presolved_release(Presolved *presolved);
