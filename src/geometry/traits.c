#include "geometry/traits.h"

void traits_clear(Traits *traits) {
    strings_clear(&traits->axis_names);
    traits->tabs.count = traits->openings.count = 0;
    *traits = (Traits){
        .axis_names = traits->axis_names, .tabs = traits->tabs, .openings = traits->openings};
}

void traits_free(Traits *traits) {
    strings_free(&traits->axis_names);
    RELEASE(&traits->tabs);
    RELEASE(&traits->openings);
    *traits = (Traits){0};
}

void traits_add_part(Traits *whole, const Traits *part) {
    whole->keeps_letters |= part->keeps_letters;
    whole->origin = MAX(whole->origin, part->origin);
    whole->is_from_star |= part->is_from_star;
    whole->has_open_part |= part->has_open_part;
}

bool traits_take_for_part(Traits *part, const Traits *whole) {
    traits_clear(part);
    traits_add_part(part, whole);
    return strings_copy(&part->axis_names, &whole->axis_names);
}

void traits_take_plane(Traits *traits, const Traits *source) {
    traits->has_plane = source->has_plane;
    memcpy(traits->plane, source->plane, sizeof traits->plane);
}

/* The plane turns with the shape, whatever lengths the map gives to the axes. */
static void carry_plane(Traits *image, const Traits *traits, const Affine *map) {
    image->has_plane = true;
    for (int axis = 0; axis < map->inputs; axis++) {
        Vector column;
        for (int i = 0; i < map->outputs; i++)
            column[i] = map->rows[i].slope[axis];
        if (vector_normalize(column, map->outputs) == 0)
            column[axis] = 1;
        for (int k = 0; k < 2; k++)
            vector_add_scaled(image->plane[k], column, traits->plane[k][axis], map->outputs);
    }
}

static bool carry_tabs(Traits *image, const Traits *traits, const Affine *map) {
    image->is_paper_net = true;
    TRY(RESIZE(&image->tabs, traits->tabs.count));
    for (size_t at = 0; at < traits->tabs.count; at += 2)
        affine_apply(map, traits->tabs.items + at, image->tabs.items + at);
    return true;
}

bool traits_carry(Traits *image, const Traits *traits, const Affine *map) {
    const bool keeps_all_axes = map->outputs >= map->inputs;
    traits_clear(image);
    traits_add_part(image, traits);
    image->is_compound = traits->is_compound;
    image->is_complex_curve = traits->is_complex_curve && keeps_all_axes;
    image->is_clipped = traits->is_clipped;
    if (traits->has_plane && keeps_all_axes)
        carry_plane(image, traits, map);
    if (traits->is_paper_net && map->outputs == 2)
        TRY(carry_tabs(image, traits, map));
    return COPY(&image->openings, &traits->openings) &&
           axes_carry(&image->axis_names, &traits->axis_names, map);
}
