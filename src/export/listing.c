#include "export/listing.h"

#include "values/json.h"

typedef struct {
    Text *text;
    const CrossSection *section;
    bool json;
    Descent descent;
} Lister;

static void add_key(const Lister *lister, const char *key) {
    text_format(lister->text, lister->json ? ", \"%s\": " : "  %s ", key);
}

static void add_indices(const Lister *lister, const char *key, Span indices) {
    add_key(lister, key);
    text_add(lister->text, lister->json ? "[" : "");
    for (size_t i = 0; i < indices.count; i++)
        text_format(lister->text, "%s%s%u", i ? "," : "", i && lister->json ? " " : "",
                    indices.items[i]);
    text_add(lister->text, lister->json ? "]" : "");
}

/* In words, what is only the noise of arithmetic is printed as 0. */
static void add_center(const Lister *lister, const double *center) {
    const Shape *shape = lister->section->shape;
    add_key(lister, "center");
    text_add(lister->text, lister->json ? "[" : "");
    for (int axis = 0; axis < shape->lattice.dimension; axis++) {
        text_add(lister->text, axis ? "," : "");
        text_add(lister->text, axis && lister->json ? " " : "");
        const double noise =
            1e-5 * allowance_across(&shape->allowance, lister->section->turn.rows[axis].slope,
                                    shape->lattice.dimension, true);
        if (lister->json)
            text_add_number(lister->text, center[axis]);
        else
            text_format(lister->text, "%.9g", fabs(center[axis]) > noise ? center[axis] : 0);
    }
    text_add(lister->text, lister->json ? "]" : "");
}

static bool add_element(Lister *lister, int rank, uint32_t element) {
    const Shape *shape = lister->section->shape;
    Text *text = lister->text;
    Vector own, center;
    TRY(lattice_center(&shape->lattice, rank, element, &lister->descent, own));
    affine_apply(&lister->section->turn, own, center);
    indices_sort(&lister->descent.found);
    if (lister->json)
        text_format(text, "{\"rank\": %d, \"number\": %u", rank, element);
    else
        text_format(text, "%s %u", rank_name(rank, false).text, element);
    const char *name = rank == 0 ? strings_get(&shape->lattice.vertex_names, element) : "";
    if (name[0]) {
        add_key(lister, "name");
        (lister->json ? text_add_json_string : text_add)(text, name);
    }
    if (rank == shape->cell_rank && element < shape->types.type_of.count) {
        add_key(lister, "type");
        text_format(text, "%u", shape->types.type_of.items[element] + 1);
    }
    if (rank > 0 || lister->json)
        add_indices(lister, "vertices", SPAN(lister->descent.found));
    if (rank > 0 && lister->json)
        add_indices(lister, "facets", lattice_facets(&shape->lattice, rank, element));
    add_center(lister, center);
    text_add(text, lister->json ? "}\n" : "\n");
    return true;
}

static bool list_setting(Lister *lister, const Setting *setting, const ResolvedView *resolved,
                         ChosenSets *sets, Error *error) {
    const ElementsContext context = {lister->section->shape, &resolved->view, resolved->clock,
                                     sets};
    const ChosenSet *chosen = elements_resolve(setting, &context, NULL, error);
    if (!chosen)
        return settings_blame_value(&resolved->settings, setting, error);
    for (size_t i = 0; i < chosen->set.members.count; i++)
        TRY(add_element(lister, chosen->set.rank, chosen->set.members.items[i]));
    return true;
}

bool listing_write(Text *text, const ShotFrame *frame, bool json, Error *error) {
    const Settings *settings = &frame->resolved->settings;
    Lister lister = {text, frame->sections.items[0], .json = json};
    ChosenSets sets = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < settings->count; i++)
        if (settings->items[i].id == OPT_ELEMENTS)
            ok = list_setting(&lister, &settings->items[i], frame->resolved, &sets, error);
    chosen_sets_free(&sets);
    descent_free(&lister.descent);
    return ok && !text->failed;
}
