/* Points and halfspaces in rows: as spreadsheets save them, people type them and programs print
 * them. */
#include "tables/lists.h"
#include "tables/table.h"

static Fit recognise_points(Scanner scanner) {
    return lists_recognise(scanner) ? FIT_CERTAIN : FIT_POSSIBLE;
}

static bool read_rows(Reader *reader, bool are_halfspaces) {
    Sheet sheet = {0};
    const bool ok =
        (lists_recognise(reader->scanner) ? lists_split(&sheet, &reader->scanner)
                                          : sheet_split_table(&sheet, &reader->scanner)) &&
        table_read(reader, &sheet, are_halfspaces);
    sheet_free(&sheet);
    return ok;
}

static bool read_points(Reader *reader) {
    return read_rows(reader, false);
}

static bool read_halfspaces(Reader *reader) {
    return read_rows(reader, true);
}

const Format POINTS_FORMAT = {
    "points", {".csv", ".tsv", ".npy"}, .recognise = recognise_points, .read = read_points};
const Format HALFSPACES_FORMAT = {"halfspaces", .read = read_halfspaces};
