// What every file needs. The library links to nothing, not even to the C runtime.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

typedef int64_t Index;

#define EPSILON 2.220446049250313e-16
#define INFINITE __builtin_inf()

static inline double larger(double a, double b) { return a > b ? a : b; }
static inline double smaller(double a, double b) { return a < b ? a : b; }
static inline double magnitude(double a) { return __builtin_fabs(a); }
static inline double root(double a) { return __builtin_sqrt(a); }
static inline Index fewer(Index a, Index b) { return a < b ? a : b; }
static inline Index more(Index a, Index b) { return a > b ? a : b; }
