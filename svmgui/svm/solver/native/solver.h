// The dual problem of problem.py:
//
//     min ½βᵀKβ − pᵀβ   with   low ≤ β ≤ high   and a fixed Σβ in each of one or two groups
//
// Variable v belongs to point v mod n. The scores are Kβ, and the residuals p − Kβ. A group's spread is its
// top residual that can rise less its bottom one that can fall, and is at most 0 at the optimum.
#pragma once

#include "vectors.h"

// Where the values of K come from. `Source` in calls.py has the same numbers.
enum { FROM_MATRIX, FROM_FEATURES, FROM_GAUSSIAN, FROM_CALLER };

// What the C may ask of its caller. `Request` in calls.py has the same numbers.
enum {
    ASK_TO_GO_ON,
    ASK_FOR_BLOCK,   // write the matrix of the points to `out`
    ASK_FOR_ROWS,    // write the points' rows of K to `out`, `padded(n)` apart
    ASK_FOR_SCORES,  // add K[:, points] @ weights to `out`
};

// All that one call is given and gives back. `Job` in calls.py has the same layout.
typedef struct {
    Index source, n, depth;
    // (depth, n): K itself; or φ; or for RBF the rows u, −½‖u‖² and 1, where u = √(2γ) x.
    const double *table;
    const Index *order;  // (n,) or null: for a narrow RBF, an order in which neighbours are near
    double *scores;      // (n,)
    char *workspace;
    Index workspace_bytes;
    void (*ask)(void *caller, Index request, const Index *points, Index count, const double *weights, double *out);
    void *caller;
    Index answered;  // set by `ask`, unless the work is to stop

    Index variables, groups;
    const double *p, *low, *high, *sides;  // (variables,); of two groups, the second has the negative sides
    const double *norms;                   // (n,), the roots of K's diagonal
    double *beta;                          // (variables,)
    double amplification;                  // the error of a value of K, in epsilons
    double unit;                           // the size of f that tolerances are relative to
    double rounding;                       // how far the scores may be from Kβ
    double spent;                          // nanoseconds, roughly, since the caller was last asked to go on
    Index hard;                            // whether β is unbounded
    Index stopped;
} Job;

static inline void ask(Job *job, Index request, const Index *points, Index count, const double *weights, double *out) {
    if (job->stopped) return;
    job->answered = false;
    job->ask(job->caller, request, points, count, weights, out);
    job->stopped = !job->answered;
}

// Count some work, so that the caller can cancel within a frame. False if it has.
static inline bool spend(Job *job, double nanoseconds) {
    job->spent += nanoseconds;
    if (job->spent > 5e6) {
        job->spent = 0;
        ask(job, ASK_TO_GO_ON, 0, 0, 0, 0);
    }
    return !job->stopped;
}

// The unused part of the workspace. A function that takes it by value gives its memory back on return.
typedef struct { char *next, *end; } Arena;

static inline Arena arena_of(const Job *job) { return (Arena){job->workspace, job->workspace + job->workspace_bytes}; }

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

// Room for so many doubles, indices or pointers, on a cache line of its own and with a gap after it.
static inline void *take(Arena *arena, Index count) {
    char *start = arena->next + (-(uintptr_t)arena->next & 63);
    if (arena->end - start < 8 * count + 64) __builtin_trap();  // the workspace's size was worked out wrongly
    ASAN_UNPOISON_MEMORY_REGION(start, 8 * count);
    ASAN_POISON_MEMORY_REGION(start + 8 * count, 64);
    arena->next = start + 8 * count + 64;
    return start;
}

// The distance between rows of n doubles that each begin a cache line.
static inline Index padded(Index n) { return (n + 7) / 8 * 8; }

// products.c
enum { PANEL = 16 };  // the most rows that `products` makes at once
void products(Index count, double **rows, Index depth, const double *left, const double *right, Index stride,
              Index width);
bool cholesky(Job *job, Index size, double *R, Index stride, Arena arena);

// kernel.c: the matrix of all the points, or of some, with each row computed when it is first needed.
typedef struct Kernel {
    Job *job;
    Index n;
    const double *table;   // as in `Job`, for these points
    double *diagonal;      // (n,)
    const double **rows;   // (n,), null until computed
    double *spare;         // room for the rows to come; null if there are too many to keep
    double *left;          // (depth, PANEL), scratch
    const Index *points;   // (n,), their places among all the points; null if these are all
} Kernel;

enum { MAX_KEPT = 2500 };  // points whose rows fit in 50 MB
Kernel whole_kernel(Job *job, Arena *arena);
Kernel kernel_of(const Kernel *whole, Index count, const Index *points, Arena *arena);
void compute_rows(Kernel *kernel, Index count, const Index *points);
void add_scores(Kernel *whole, Index count, const Index *points, const double *weights, double *scores,
                Arena arena);

static inline const double *row_of(Kernel *kernel, Index point) {
    if (!kernel->rows[point]) compute_rows(kernel, 1, &point);
    return kernel->rows[point];
}

// The problem over all the variables, or over some with the rest held still.
typedef struct {
    Kernel *kernel;
    Index variables, groups;
    const double *p, *low, *high;  // (variables,)
    const Index *group;            // (variables,), 0 or 1
    double *beta;                  // (variables,)
    double *scores;                // (kernel->n,)
} Problem;

// smo.c
typedef struct {
    bool reached;
    Index steps;
    double travelled;  // the sum of the steps' lengths
} Descent;

Descent descend(Problem *problem, double goal, double allowance, bool final, Arena arena);

// pivoting.c
void pivot(Problem *problem, double goal, Arena arena);
