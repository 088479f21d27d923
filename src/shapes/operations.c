#include "shapes/operations.h"

#include "geometry/hull/hull.h"
#include "shapes/constructions.h"

static Census count_prism(const Operands *operands) {
    static const Census segment = {.dimension = 1, .rank = 1, .counts = {2, 1}};
    return product_census(&operands->operand->census, &segment, operands->top_rank);
}

static bool build_prism(Value *result, const Operands *operands, Error *error) {
    return prism_build(&result->shape.lattice, &operands->operand->shape.lattice,
                       operands->top_rank, error);
}

static Census count_pyramid(const Operands *operands) {
    return cone_census(&operands->operand->census, 1, operands->top_rank);
}

static bool build_pyramid(Value *result, const Operands *operands, Error *error) {
    return cone_build(&result->shape.lattice, &operands->operand->shape.lattice, 1,
                      operands->top_rank, error);
}

static Census count_bipyramid(const Operands *operands) {
    return cone_census(&operands->operand->census, 2, operands->top_rank);
}

static bool build_bipyramid(Value *result, const Operands *operands, Error *error) {
    return cone_build(&result->shape.lattice, &operands->operand->shape.lattice, 2,
                      operands->top_rank, error);
}

static Census count_at_least_a_point(const Operands *operands) {
    const Census *operand = &operands->operand->census;
    return (Census){.dimension = operand->dimension, .rank = operand->rank, .counts = {1}};
}

static Census count_dual(const Operands *operands) {
    const Census *operand = &operands->operand->census;
    Census census = count_at_least_a_point(operands);
    for (int rank = 0; rank < operand->rank && rank <= operands->top_rank; rank++)
        census.counts[rank] = operand->counts[operand->rank - 1 - rank];
    return census;
}

static void keep_coxeter_plane(Generated *result, const Generated *operand) {
    result->has_plane = operand->has_plane;
    memcpy(result->plane, operand->plane, sizeof result->plane);
}

static bool build_dual(Value *result, const Operands *operands, Error *error) {
    keep_coxeter_plane(&result->shape, &operands->operand->shape);
    TRY(dual_build(&result->shape.lattice, &operands->operand->shape.lattice, error));
    result->census = census_of(&result->shape.lattice);
    return true;
}

static bool build_hull(Value *result, const Operands *operands, Error *error) {
    const Generated *points = &operands->operand->shape;
    const HullOptions options = {.precision = points->from_files ? operands->options->precision.kind
                                                                 : PRECISION_AUTO,
                                 .observer = operands->options->observer};
    keep_coxeter_plane(&result->shape, points);
    result->shape.from_files = false;
    TRY(hull_of_points(&result->shape.lattice, &points->lattice, &options, error));
    result->census = census_of(&result->shape.lattice);
    return true;
}

const Operation OPERATIONS[] = {
    {"prism", "A", RANK_OF_RESULT, count_prism, build_prism},
    {"pyramid", "A", RANK_OF_RESULT, count_pyramid, build_pyramid},
    {"bipyramid", "A", MAX_DIMENSION, count_bipyramid, build_bipyramid},
    {"dual", "A", MAX_DIMENSION, count_dual, build_dual},
    {"hull", "A", 0, count_at_least_a_point, build_hull},
    {0},
};
