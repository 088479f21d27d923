#include "expression/operations.h"

#include "expression/bounders.h"
#include "expression/combinations.h"
#include "expression/constructions.h"
#include "expression/families.h"
#include "expression/parts.h"
#include "geometry/builder.h"

static bool count_product(Census *census, const Operands *operands, Error *error) {
    (void)error;
    *census = product_census(&operands->shapes[0].census, &operands->shapes[1].census,
                             operands->top_rank);
    return true;
}

static bool make_product(Generated *result, const Operands *operands, Error *error) {
    return product_build(&result->lattice, operand_lattice(operands, 0),
                         operand_lattice(operands, 1), operands->top_rank, error);
}

static bool count_prism(Census *census, const Operands *operands, Error *error) {
    static const Census segment = {.dimension = 1, .rank = 1, .counts = {2, 1}};
    (void)error;
    *census = product_census(&operands->shapes->census, &segment, operands->top_rank);
    return true;
}

static bool make_prism(Generated *result, const Operands *operands, Error *error) {
    return prism_build(&result->lattice, operand_lattice(operands, 0), operands->top_rank, error);
}

static bool count_pyramid(Census *census, const Operands *operands, Error *error) {
    (void)error;
    *census = cone_census(&operands->shapes->census, 1, operands->top_rank);
    return true;
}

static bool make_pyramid(Generated *result, const Operands *operands, Error *error) {
    return cone_build(&result->lattice, operand_lattice(operands, 0), 1, operands->top_rank, error);
}

static bool count_bipyramid(Census *census, const Operands *operands, Error *error) {
    (void)error;
    *census = cone_census(&operands->shapes->census, 2, operands->top_rank);
    return true;
}

static bool make_bipyramid(Generated *result, const Operands *operands, Error *error) {
    return cone_build(&result->lattice, operand_lattice(operands, 0), 2, operands->top_rank, error);
}

static bool count_a_point(Census *census, const Operands *operands, Error *error) {
    (void)operands;
    (void)error;
    *census = (Census){.counts = {1}};
    return true;
}

static bool count_the_same(Census *census, const Operands *operands, Error *error) {
    (void)error;
    *census = operands->shapes->census;
    census->dimension =
        MAX(census->dimension, operands->number_count > 1 ? operands->number_count : 0);
    return true;
}

static bool count_reciprocal(Census *census, const Operands *operands, Error *error) {
    const Census *operand = &operands->shapes->census;
    (void)error;
    *census = (Census){.dimension = operand->dimension, .rank = operand->rank, .counts = {1}};
    for (int rank = 0; rank < operand->rank && rank <= operands->top_rank; rank++)
        census->counts[rank] = operand->counts[operand->rank - 1 - rank];
    return true;
}

static bool make_dual(Generated *result, const Operands *operands, Error *error) {
    keep_coxeter_plane(result, operands);
    return dual_build(&result->lattice, operand_lattice(operands, 0), error);
}

static bool make_polar(Generated *result, const Operands *operands, Error *error) {
    keep_coxeter_plane(result, operands);
    TRY(operands_check_convex(operands, error) &&
        polar_dual_build(&result->lattice, operand_lattice(operands, 0), error));
    result->lattice.convex = true;
    return true;
}

static bool make_image(Generated *result, const Operands *operands, const Affine *map,
                       Error *error) {
    const Generated *operand = &operands->shapes->shape;
    Lattice *lattice = &result->lattice;
    TRY(lattice_transform(lattice, &operand->lattice, map));
    for (size_t i = 0; i < lattice->coordinates.count; i++)
        if (!(fabs(lattice->coordinates.items[i]) <= MAX_COORDINATE))
            return FAIL(error, "a coordinate would be past the limit of %g", MAX_COORDINATE);
    return true;
}

static bool make_scaled(Generated *result, const Operands *operands, Error *error) {
    const int n = operand_lattice(operands, 0)->dimension, count = operands->number_count;
    if (count != 1 && count != n)
        return FAIL(error, "scale() takes one factor, or one for each of the %d axes", n);
    Affine map;
    affine_identity(&map, n);
    for (int axis = 0; axis < n; axis++) {
        map.rows[axis].slope[axis] = operands->numbers[count == 1 ? 0 : axis];
        if (fabs(map.rows[axis].slope[axis]) < 1e-100)
            return FAIL(error, "a factor of 0 would flatten it; shadow() gives a projection");
    }
    return make_image(result, operands, &map, error);
}

static bool make_moved(Generated *result, const Operands *operands, Error *error) {
    Affine map =
        affine_embedding(operand_lattice(operands, 0)->dimension,
                         MAX(operand_lattice(operands, 0)->dimension, operands->number_count));
    for (int axis = 0; axis < operands->number_count; axis++)
        map.rows[axis].offset = operands->numbers[axis];
    return make_image(result, operands, &map, error);
}

enum { WHOLE = MAX_DIMENSION };

// clang-format off
const Operation OPERATIONS[] = {
    {"prism", "A", count_prism, make_prism, ONE_SHAPE, RANK_OF_RESULT, .stops_short = true,
        .bound = bound_prism},
    {"pyramid", "A", count_pyramid, make_pyramid, ONE_SHAPE, RANK_OF_RESULT, .stops_short = true},
    {"bipyramid", "A", count_bipyramid, make_bipyramid, ONE_SHAPE, WHOLE, .stops_short = true},
    {"dual", "A", count_reciprocal, make_dual, ONE_SHAPE, WHOLE, .bound = bound_dual},
    {"polar", "A", count_reciprocal, make_polar, ONE_SHAPE, WHOLE, .bound = bound_polar},
    {"scale", "A,F", count_the_same, make_scaled, ONE_SHAPE, RANK_OF_RESULT, .stops_short = true,
        .least_numbers = 1, .most_numbers = MAX_DIMENSION, .bound = bound_scaled},
    {"move", "A,X,Y,...", count_the_same, make_moved, ONE_SHAPE, RANK_OF_RESULT, .stops_short = true,
        .least_numbers = 1, .most_numbers = MAX_DIMENSION, .bound = bound_moved},
    {"hull", "A,B,...", count_a_point, make_hull, MANY_SHAPES, .needed_rank = 0},
    {"compound", "A,B,...", count_compound, make_compound, MANY_SHAPES, .needed_rank = WHOLE},
    {"shadow", "A,x,y,...", count_a_point, make_shadow, ONE_SHAPE, 0, .takes_text = true},
    {"truncate", "A[,SHARE]", count_truncation, make_truncation, ONE_SHAPE, WHOLE,
        .most_numbers = 1},
    {"rectify", "A", count_truncation, make_rectification, ONE_SHAPE, .needed_rank = WHOLE},
    {"verf", "A[,VERTEX]", count_a_point, make_vertex_figure, ONE_SHAPE, WHOLE, .takes_text = true},
    {"element", "A,ELEMENTS", count_a_point, make_element, ONE_SHAPE, WHOLE, .takes_text = true},
    {"net", "A", count_net, make_net, ONE_SHAPE, .needed_rank = WHOLE},
    {"polygon", "P[/Q]", count_polygon, make_polygon, NO_SHAPE, .takes_text = true},
    {"cyclic", "N,D", count_cyclic, make_cyclic, NO_SHAPE, .least_numbers = 2, .most_numbers = 2},
    {"associahedron", "D", count_associahedron, make_associahedron, NO_SHAPE,
        .least_numbers = 1, .most_numbers = 1},
    {"birkhoff", "N", count_birkhoff, make_birkhoff, NO_SHAPE,
        .least_numbers = 1, .most_numbers = 1},
    {"grand-antiprism", "", count_a_point, make_grand_antiprism, .shapes = NO_SHAPE},
    {0},
};

const Operation INTERSECTION =
    {"&", "A & B", count_a_point, make_intersection, MANY_SHAPES, .needed_rank = WHOLE};

const Operation SIGNS[2] = {
    {"+", "A + B", count_sum, make_sum, MANY_SHAPES, .needed_rank = WHOLE},
    {"*", "A * B", count_product, make_product, MANY_SHAPES, RANK_OF_RESULT, .stops_short = true,
        .bound = bound_product},
};
// clang-format on
