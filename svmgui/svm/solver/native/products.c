// Products of matrices, a few rows at a time, and the Cholesky factor that is made of them.
#include "solver.h"

#if defined(__AVX512F__)
enum { LANES = 8 };
#elif defined(__AVX__)
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif
enum { STRIP = 2 * LANES };

typedef double Lanes __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

// One strip of four rows, whose eight sums stay in registers.
static inline void four_rows(double **rows, Index at, Index depth, const double *left, const double *right,
                             Index stride) {
    const Lanes zero = {0};
    Lanes first[4] = {zero, zero, zero, zero}, second[4] = {zero, zero, zero, zero};
    for (Index k = 0; k < depth; k++) {
        const Lanes *strip = (const Lanes *)(right + k * stride + at);
        for (int i = 0; i < 4; i++) {
            first[i] += left[k * PANEL + i] * strip[0];
            second[i] += left[k * PANEL + i] * strip[1];
        }
    }
    for (int i = 0; i < 4; i++) {
        *(Lanes *)(rows[i] + at) = first[i];
        *(Lanes *)(rows[i] + at + LANES) = second[i];
    }
}

static inline void one_row(double *row, Index at, Index depth, const double *left, const double *right,
                           Index stride) {
    Lanes first = {0}, second = {0};
    for (Index k = 0; k < depth; k++) {
        const Lanes *strip = (const Lanes *)(right + k * stride + at);
        first += left[k * PANEL] * strip[0];
        second += left[k * PANEL] * strip[1];
    }
    *(Lanes *)(row + at) = first;
    *(Lanes *)(row + at + LANES) = second;
}

// rows[i][j] = Σₖ left[k][i] · right[k][j], for i < count and j < width. The rows of `left` are PANEL apart.
void products(Index count, double **rows, Index depth, const double *left, const double *right, Index stride,
              Index width) {
    if (width < STRIP) {
        for (Index i = 0; i < count; i++) {
            fill(width, rows[i], 0);
            for (Index k = 0; k < depth; k++) add_scaled(width, rows[i], left[k * PANEL + i], right + k * stride);
        }
        return;
    }
    for (Index j = 0; j < width; j += STRIP) {
        Index at = fewer(j, width - STRIP), i = 0;  // the last strip overlaps the one before
        for (; i + 4 <= count; i += 4) four_rows(rows + i, at, depth, left + i, right, stride);
        for (; i < count; i++) one_row(rows[i], at, depth, left + i, right, stride);
    }
}

// Replace the upper triangle of a matrix by R, where RᵀR is that matrix. False if it is not positive definite.
bool cholesky(Job *job, Index size, double *R, Index stride, Arena arena) {
    double *left = take(&arena, size * PANEL), *above[PANEL];
    for (Index i = 0; i < PANEL; i++) above[i] = take(&arena, size);
    for (Index top = 0; top < size; top += PANEL) {
        Index count = fewer(PANEL, size - top), width = size - top;
        if (!spend(job, top * width)) return false;
        for (Index k = 0; k < top; k++) copy(count, left + k * PANEL, R + k * stride + top);
        products(count, above, top, left, R + top, stride, width);
        double *corner = R + top * stride + top;
        for (Index i = 0; i < count; i++) {
            double *row = corner + i * stride;
            add_scaled(width, row, -1, above[i]);  // from the panel's edge, so that the loops stay aligned
            for (Index k = 0; k < i; k++) add_scaled(width, row, -corner[k * stride + i], corner + k * stride);
            if (!(row[i] > 0)) return false;
            double scale = 1 / root(row[i]);
            for (Index j = 0; j < width; j++) row[j] *= scale;
            fill(i, row, 0);
        }
    }
    return true;
}
