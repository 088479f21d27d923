#include "formats/json.h"

#include "formats/json_lists.h"
#include "reading/solids.h"
#include "values/json.h"

#include <stdio.h>

/* Mathematica's lists and Geomview's objects begin with a brace too. */
static Fit recognise(Scanner scanner) {
    if (!scan_find_word(&scanner) || *scanner.at++ != '{')
        return FIT_NONE;
    return !scan_find_word(&scanner) || strchr("\"'}/", *scanner.at) ? FIT_CERTAIN : FIT_NONE;
}

static bool read_numbers(const cJSON *list, int count, double *numbers, Error *error) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count)
        return FAIL(error, "expected a list of %d numbers", count);
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!cJSON_IsNumber(item) || !isfinite(item->valuedouble))
            return FAIL(error, "expected only finite numbers");
        *numbers++ = item->valuedouble;
    }
    return true;
}

static bool is_whole(const cJSON *item, double highest) {
    const double value = cJSON_GetNumberValue(item);
    return value >= 0 && value <= highest && value == floor(value);
}

/* Reads the optional list `key`, of `size` numbers a vertex, into the paint from `offset` on. */
static bool read_paint(Lattice *lattice, const cJSON *root, const char *key, int offset, int size,
                       bool *present, Error *error) {
    const cJSON *list = cJSON_GetObjectItem(root, key);
    if (!list)
        return true;
    if (!cJSON_IsArray(list) || (size_t)cJSON_GetArraySize(list) != lattice->vertex_count)
        return FAIL(error, "expected an entry for each vertex in \"%s\"", key);
    if (!lattice->paint.count)
        TRY(FILL(&lattice->paint, lattice->vertex_count * PAINT_SIZE, 0));
    size_t vertex = 0;
    for (const cJSON *item = list->child; item; item = item->next, vertex++)
        if (!read_numbers(item, size, lattice->paint.items + vertex * PAINT_SIZE + offset, error))
            return FAIL_WITHIN(error, "%s[%zu]", key, vertex);
    *present = true;
    return true;
}

static bool read_colors(Reader *reader, const cJSON *colors) {
    Error *error = reader->scanner.error;
    int rank = 1;
    for (const cJSON *list = colors ? colors->child : NULL; list && rank <= MAX_DIMENSION;
         list = list->next, rank++) {
        const Indices *numbers = &reader->builder.numbers[rank];
        size_t place = 0;
        for (const cJSON *item = list->child; item; item = item->next, place++) {
            double rgba[4];
            const size_t element = place < numbers->count ? numbers->items[place] : place;
            if (cJSON_IsNull(item) || element >= lattice_count(reader->lattice, rank))
                continue;
            if (!read_numbers(item, 4, rgba, error))
                return FAIL_WITHIN(error, "colors[%d][%zu]", rank - 1, place);
            TRY(lattice_set_color(reader->lattice, rank, element, color_pack(rgba)));
        }
    }
    return true;
}

/* One unit for all axes, or a list. */
static bool read_rounding(Reader *reader, const cJSON *rounding) {
    Lattice *lattice = reader->lattice;
    if (!rounding)
        return true;
    reader->has_rounding = true;
    if (cJSON_IsArray(rounding) &&
        !read_numbers(rounding, lattice->dimension, lattice->rounding, reader->scanner.error))
        return FAIL_WITHIN(reader->scanner.error, "rounding");
    for (int axis = 0; axis < lattice->dimension; axis++) {
        const double unit =
            cJSON_IsArray(rounding) ? lattice->rounding[axis] : cJSON_GetNumberValue(rounding);
        lattice->rounding[axis] = unit > 0 && unit <= MAX_COORDINATE ? unit : 0;
    }
    return true;
}

/* A name may also be given as a number, or left out with null. */
static bool read_names(const cJSON *root, const char *key, size_t count, Strings *names,
                       Error *error) {
    const cJSON *list = cJSON_GetObjectItem(root, key);
    if (!list)
        return true;
    if (!cJSON_IsArray(list) || (size_t)cJSON_GetArraySize(list) != count)
        return FAIL(error, "expected a list of %zu names as \"%s\"", count, key);
    for (const cJSON *item = list->child; item; item = item->next) {
        char number[32] = "";
        if (cJSON_IsNumber(item))
            snprintf(number, sizeof number, "%.15g", item->valuedouble);
        else if (!cJSON_IsString(item) && !cJSON_IsNull(item))
            return FAIL(error, "expected text as %s[%zu]", key, strings_count(names));
        TRY(strings_add(names, slice_of(cJSON_IsString(item) ? item->valuestring : number)));
    }
    return true;
}

static bool read_fields(Lattice *lattice, const cJSON *fields, Error *error) {
    if (!fields)
        return true;
    if (!cJSON_IsObject(fields))
        return FAIL(error, "expected an object of lists as \"fields\"");
    for (const cJSON *list = fields->child; list; list = list->next) {
        if (!cJSON_IsArray(list) || (size_t)cJSON_GetArraySize(list) != lattice->vertex_count)
            return FAIL(error,
                        "expected a number for each of the %zu vertices in the field \"%.60s\"",
                        lattice->vertex_count, list->string);
        TRY(strings_add(&lattice->field_names, slice_of(list->string)));
    }
    const size_t count = strings_count(&lattice->field_names);
    TRY(RESIZE(&lattice->fields, count * lattice->vertex_count));
    size_t field = 0;
    for (const cJSON *list = fields->child; list; list = list->next, field++) {
        size_t vertex = 0;
        for (const cJSON *item = list->child; item; item = item->next, vertex++) {
            if (!cJSON_IsNumber(item) && !cJSON_IsNull(item))
                return FAIL(error, "expected a number or null at place %zu of the field \"%.60s\"",
                            vertex, list->string);
            lattice->fields.items[vertex * count + field] = cJSON_GetNumberValue(item);
        }
    }
    return true;
}

static bool check_keys(const cJSON *root, const Scanner lists[LIST_COUNT], Error *error) {
    TRY(json_check_version(root, "ndview-shape", JSON_SHAPE_VERSION, error));
    const cJSON *dimension = cJSON_GetObjectItem(root, "dimension");
    if (dimension && !is_whole(dimension, MAX_DIMENSION))
        return FAIL(error, "expected a whole number within the limit of %d as \"dimension\"",
                    MAX_DIMENSION);
    if (!lists[LIST_VERTICES].at)
        return FAIL(error, "expected a list as \"vertices\"");
    return true;
}

static bool read_extras(Reader *reader, const cJSON *root) {
    Lattice *lattice = reader->lattice;
    Error *error = reader->scanner.error;
    lattice->traits.is_from_star = cJSON_IsTrue(cJSON_GetObjectItem(root, "cut_from_star"));
    return read_rounding(reader, cJSON_GetObjectItem(root, "rounding")) &&
           read_colors(reader, cJSON_GetObjectItem(root, "colors")) &&
           read_paint(lattice, root, "vertex_colors", 0, 4, &lattice->has_vertex_colors, error) &&
           read_paint(lattice, root, "uv", PAINT_UV, 2, &lattice->has_uv, error) &&
           read_names(root, "names", lattice->vertex_count, &lattice->vertex_names, error) &&
           read_names(root, "axes", (size_t)lattice->dimension, &lattice->traits.axis_names,
                      error) &&
           read_fields(lattice, cJSON_GetObjectItem(root, "fields"), error);
}

static bool read_root(Reader *reader, const cJSON *root, const Scanner lists[LIST_COUNT]) {
    Scanner *scanner = &reader->scanner;
    if (!check_keys(root, lists, scanner->error))
        return FAIL_WITHIN(scanner->error, "%s", scanner->name);
    const cJSON *dimension = cJSON_GetObjectItem(root, "dimension");
    TRY(json_read_vertices(reader, lists[LIST_VERTICES], dimension ? dimension->valueint : -1));
    if (!lists[LIST_ELEMENTS].at + !lists[LIST_SIMPLICES].at + !lists[LIST_FACES].at != 2)
        return FAIL(scanner->error,
                    "%s: expected a list as one of \"elements\", \"simplices\" and \"faces\"; for "
                    "the hull of the vertices, save just their list",
                    scanner->name);
    if (lists[LIST_ELEMENTS].at)
        TRY(json_read_elements(reader, lists[LIST_ELEMENTS]));
    else if (lists[LIST_SIMPLICES].at)
        TRY(json_read_simplices(reader, lists[LIST_SIMPLICES]));
    else
        TRY(json_read_faces(reader, lists[LIST_FACES]));
    if (!read_extras(reader, root))
        return FAIL_WITHIN(scanner->error, "%s", scanner->name);
    return !lists[LIST_FACES].at || lattice_rank(reader->lattice) < 2 ||
           reader_close_solids(reader);
}

static bool read_json(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    Scanner lists[LIST_COUNT] = {0};
    Text rest = {0};
    json_lists_find(scanner, lists, &rest);
    cJSON *root =
        rest.failed ? NULL : json_parse(scanner->name, text_string(&rest), scanner->error);
    text_free(&rest);
    const bool ok = root && read_root(reader, root, lists);
    cJSON_Delete(root);
    return ok;
}

const Format JSON_FORMAT = {
    "json", {".json"}, .recognise = recognise, .read = read_json, .write = json_write};
